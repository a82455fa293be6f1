// The small box at a click, which asks what the value is.

import { swatch } from "../colours.js";
import { button } from "../controls.js";
import { h } from "../dom.js";

const KINDS = { text: "Text", link: "Link", picture: "Picture", moment: "Stated date" };
const MARGIN = 8; // pixels

let open = null;

export function closePicker() {
  open?.remove();
  open = null;
}

/** `box` is where it points, in the window. `say` hears the attribute and the text. */
export function showPicker({ choices, box }, className, attributes, say) {
  closePicker();
  let chosen = null; // until the user picks one, an attribute takes the likeliest for its kind
  const likeliest = ({ is_link }) =>
    choices.find(({ kind }) => ["link", "picture"].includes(kind) === is_link) ?? choices[0];
  const choice = (one, place) =>
    h(
      "label.row.small",
      choices.length > 1 &&
        h("input", {
          type: "radio",
          name: "pointed",
          checked: place === 0,
          onclick: () => {
            chosen = one;
          },
        }),
      h("span.faint", KINDS[one.kind]),
      h("bdi.clip", { title: one.text }, one.text),
    );
  const answer = (attribute) => {
    const fits = chosen && (!attribute.is_link || chosen.kind !== "text" || likeliest(attribute).kind === "text");
    closePicker();
    say(attribute, (fits ? chosen : likeliest(attribute)).text);
  };
  const offer = (one) =>
    button([swatch(className, one.name), one.name], () => answer(one), "small", { "aria-label": one.name });
  open = h(
    ".picker",
    { role: "dialog", "aria-label": "What is this?", onkeydown: ({ key }) => key === "Escape" && closePicker() },
    h(
      ".row",
      h("b.grow", `Which attribute of ${className} is this?`),
      button("✕", closePicker, "plain.small", { "aria-label": "Cancel" }),
    ),
    choices.map(choice),
    h(".row.wrap", attributes.map(offer)),
  );
  document.querySelector("main").append(open);
  place(open, box);
  open.querySelector(".wrap button")?.focus({ preventScroll: true });
}

function place(element, { left, top, bottom }) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const hasRoomBelow = bottom + MARGIN + height <= innerHeight;
  element.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  element.style.top = `${Math.max(MARGIN, hasRoomBelow ? bottom + MARGIN : top - height - MARGIN)}px`;
}
