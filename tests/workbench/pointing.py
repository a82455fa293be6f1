"""Pointing at a page's values with the mouse, as a user does."""

from playwright.sync_api import expect

# The box of a text in the copy, from its first character to its last. Marks may have cut it into several nodes.
_ENDS = """(body, [sought, place]) => {
  const walker = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_TEXT), characters = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.parentElement.checkVisibility()) continue;
    for (let at = 0; at < node.data.length; at++) {
      if (/\\s/.test(node.data[at])) continue;
      text += node.data[at];
      characters.push([node, at]);
    }
  }
  const wanted = sought.replace(/\\s/g, "");
  let start = -1;
  for (let count = 0; count <= place; count++) start = text.indexOf(wanted, start + 1);
  if (start < 0) return null;
  const box = ([node, at]) => {
    const range = body.ownerDocument.createRange();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const view = body.ownerDocument.defaultView;
  characters[start][0].parentElement.scrollIntoView({ block: "center", behavior: "instant" });
  view.scrollBy({ top: box(characters[start]).top - 80, behavior: "instant" });
  const [first, last] = [box(characters[start]), box(characters[start + wanted.length - 1])];
  const frame = view.frameElement.getBoundingClientRect();
  return [[first.left + 1, first], [last.right - 1, last]].map(([x, { top, height }]) => [
    frame.left + x, frame.top + top + height / 2,
  ]);
}"""


def shown(tab):
    return tab.frame_locator("iframe:not(.next)")


def settled(tab):
    expect(tab.locator("iframe:not(.next)")).to_be_visible()
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")


def point(tab, text, *, select=False, place=0):
    """Click a text, or drag over it. `place` counts among equal texts."""
    settled(tab)
    ends = shown(tab).locator("body").evaluate(_ENDS, [text, place])
    assert ends, f"the page does not show {text!r}"
    if not select:
        tab.mouse.click(*ends[0])
        return
    # Playwright's own drag waits for a timer in every frame, and the copy's sandbox runs none.
    mouse = tab.context.new_cdp_session(tab)
    for kind, (x, y) in (("mousePressed", ends[0]), ("mouseMoved", ends[1]), ("mouseReleased", ends[1])):
        mouse.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
    mouse.detach()


def picker(tab):
    return tab.get_by_role("dialog", name="What is this?")


def say(tab, attribute):
    picker(tab).get_by_role("button", name=attribute, exact=True).click()
    settled(tab)


def teach(tab):
    tab.get_by_role("button", name="Find the others").or_(tab.get_by_role("button", name="Teach again")).click()
    settled(tab)
