// Tables, a page of rows at a time.

import { button } from "./controls.js";
import { figure, h } from "./dom.js";

export const grid = (label, heads, rows) =>
  h("table.grid", { "aria-label": label, onkeydown: moveByArrows }, h("thead", h("tr", heads)), h("tbody", rows));

/** A value that leads somewhere. Only the first of a grid is a stop for Tab; the arrow keys reach the rest. */
export const value = (text, title, onclick) =>
  h("button.value", { type: "button", tabIndex: -1, title, onclick }, h("bdi", text));

export function withTabStop(table) {
  table.querySelector("button.value")?.setAttribute("tabindex", 0);
  return table;
}

/** `total` may be unknown, and `more` then says whether rows follow. */
export function pager({ offset, size, total, more, rows }, turn) {
  const follows = more ?? offset + size < total;
  if (!offset && !follows) return null;
  const step = (text, label, to, disabled) =>
    button(text, () => turn(to), "small", { "aria-label": label, title: label, disabled });
  return h(
    ".pager",
    h("span", `${figure(offset + 1)}–${figure(offset + rows.length)}${total ? ` of ${figure(total)}` : ""}`),
    step("«", "First rows", 0, !offset),
    step("‹", "Previous rows", offset - size, !offset),
    step("›", "Next rows", offset + size, !follows),
    total > 0 && step("»", "Last rows", Math.floor((total - 1) / size) * size, !follows),
  );
}

function moveByArrows(event) {
  const [down, right] =
    { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  const cell = event.target.matches("button") && event.target.closest("td");
  if (down === undefined || !cell) return;
  event.preventDefault();
  for (let steps = 1; ; steps++) {
    const row = cell.parentNode.rowIndex + steps * down;
    const next = row > 0 && event.currentTarget.rows[row]?.cells[cell.cellIndex + steps * right];
    if (!next) return;
    if (next.querySelector("button")) return next.querySelector("button").focus();
  }
}
