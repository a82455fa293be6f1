// The handle that makes the results taller or shorter.

import { h } from "../dom.js";

const STEP = 40;
let height = null;

export function splitter(below) {
  const resize = (pixels) => {
    height = `${pixels}px`;
    below.style.setProperty("--height", height);
  };
  if (height) below.style.setProperty("--height", height);
  return h(".splitter", {
    role: "separator",
    "aria-label": "Height of the results",
    tabIndex: 0,
    onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
    onpointermove: (event) =>
      event.target.hasPointerCapture(event.pointerId) && resize(below.getBoundingClientRect().bottom - event.clientY),
    onkeydown: ({ key }) =>
      void (/^Arrow(Up|Down)$/.test(key) && resize(below.offsetHeight + (key === "ArrowUp" ? STEP : -STEP))),
  });
}
