// A page that was saved with its cookie banner or pop-up open has no script left to close it.

const COVERING = 0.5; // of the window's area

/** Nothing stays fixed over the page. What has no text goes, and the rest takes its place in the flow. */
export function unveil(inside) {
  const view = inside.defaultView;
  const force = (element, styles) => {
    for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
  };
  const windowArea = view.innerWidth * view.innerHeight;
  const layers = [...inside.querySelectorAll("body :not(tr, td, th, a, b, i, li, p, br, option)")].filter((element) => {
    const { position, zIndex } = view.getComputedStyle(element);
    const isRaised = position === "absolute" && Number(zIndex) > 0;
    return position === "fixed" || (isRaised && element.offsetWidth * element.offsetHeight > COVERING * windowArea);
  });
  for (const layer of layers) {
    // biome-ignore lint/performance/useDomNodeTextContent: text that is hidden, or a style sheet, is no content
    const hasContent = layer.innerText?.trim() || layer.querySelector("img");
    if (hasContent) force(layer, { position: "static", height: "auto", "min-height": "0", transform: "none" });
    else force(layer, { display: "none" });
  }
  // What the banner's script had done to the page under it.
  for (const root of [inside.documentElement, inside.body])
    force(root, { overflow: "visible", height: "auto", opacity: "1", visibility: "visible" });
  for (const part of [inside.body, ...inside.body.children]) force(part, { filter: "none", "pointer-events": "auto" });
}
