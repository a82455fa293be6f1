// The safe copy of a page. Its sandbox allows no script, so all that moves in it is done from here.

import { busy } from "./api.js";
import { classHue, hue } from "./colours.js";
import { h } from "./dom.js";
import { unveil } from "./unveiling.js";

const DESIGN_WIDTH = 960; // pages are made for at least this, so a narrower frame shows them smaller
const SMALLEST_ZOOM = 0.65;
const TITLE_ROOM = 60; // pixels left above a table

export class Frame {
  element = h(".frame");
  #shown = null;
  #page = null;

  /** `pick` hears of each click: the table, field and record that it lands on, if any, and the event. */
  constructor(pick = () => {}) {
    this.pick = pick;
  }

  /** A box of the copy, as a box of the window. */
  toWindow({ x, y, width, height }) {
    const { left, top } = this.#shown.getBoundingClientRect();
    return new DOMRect(left + x, top + y, width, height);
  }

  /** The new copy loads behind the old one and takes its scroll position, so that a correction does not flicker. */
  show(page, spot) {
    const query = new URLSearchParams({ page, spot: spot ? JSON.stringify(spot) : "" });
    const next = h("iframe.next", { title: "The page", sandbox: "allow-same-origin", src: `frame?${query}` });
    return busy(
      new Promise((resolve) => {
        // A frame that is taken out, by a later one or with its view, never loads.
        const watch = setInterval(() => next.isConnected || finish(false), 100);
        const finish = (shown) => {
          clearInterval(watch);
          resolve(shown);
        };
        this.element.querySelector(".next")?.remove();
        next.onload = () => {
          this.#prepare(next.contentDocument);
          const before = page === this.#page && this.#shown?.contentWindow;
          if (before) next.contentWindow.scrollTo(before.scrollX, before.scrollY);
          this.#shown?.remove();
          [this.#shown, this.#page, next.className] = [next, page, ""];
          this.#reveal(next.contentDocument.querySelector("[data-ol-spot]"));
          finish(true);
        };
        this.element.append(next);
      }),
    );
  }

  /** Outline a table, and a field or a record of it. */
  choose({ table, field, record }, scroll) {
    const inside = this.#shown?.contentDocument;
    if (!inside) return;
    for (const one of inside.querySelectorAll("[data-ol-chosen]")) delete one.dataset.olChosen;
    const all = (name) => [
      ...inside.querySelectorAll(`[data-ol-${name}="${CSS.escape(table ?? "")}"]:not([data-ol-title])`),
    ];
    const ofRecord = all("of").filter((one) => one.dataset.olRecord === String(record));
    const ofField = all("of").filter((one) => one.dataset.olField === field);
    // A list with no class has no records or fields to tell apart.
    const unread = [...inside.querySelectorAll(`[${CSS.escape(`data-ol-in-${table}`)}]`)];
    for (const one of [...all("table"), ...ofRecord, ...ofField, ...unread]) one.dataset.olChosen = "";
    if (scroll) this.#reveal(ofRecord[0] ?? ofField[0] ?? all("table")[0] ?? all("of")[0] ?? unread[0]);
  }

  #prepare(inside) {
    for (const one of inside.querySelectorAll("[data-ol-class]")) {
      const { olClass, olAttribute } = one.dataset;
      one.style.setProperty("--hue", olAttribute ? hue(olClass, olAttribute) : classHue(olClass));
    }
    if (inside.body) unveil(inside);
    const root = inside.documentElement;
    const width = inside.defaultView.innerWidth;
    if (width)
      root.style.zoom = Math.min(1, Math.max(SMALLEST_ZOOM, width / Math.max(DESIGN_WIDTH, root.scrollWidth + 40)));
    inside.addEventListener("auxclick", (event) => event.preventDefault());
    inside.addEventListener("click", (event) => {
      event.preventDefault();
      const said = event.target.closest("[data-ol-of], [data-ol-table]")?.dataset;
      const place = said && {
        table: said.olOf ?? said.olTable,
        field: said.olField ?? fieldUnder(event),
        record: said.olRecord && Number(said.olRecord),
      };
      this.pick(place, event);
    });
    // A disabled control would swallow a click on its text. None can act, since the sandbox allows no form.
    for (const one of inside.querySelectorAll("input, button")) Object.assign(one, { disabled: false, readOnly: true });
    // So that a drag over a link selects its text.
    for (const one of inside.querySelectorAll("a, img")) one.draggable = false;
    inside.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
      const pressed = { key, ctrlKey, metaKey, altKey, shiftKey };
      const copy = new KeyboardEvent("keydown", { ...pressed, bubbles: true, cancelable: true });
      if (!document.body.dispatchEvent(copy)) event.preventDefault();
    });
  }

  #reveal(element) {
    if (!element) return;
    const view = element.ownerDocument.defaultView;
    // It may be in a tab or a fold that one of the page's scripts would have opened.
    for (let one = element; one && !element.getClientRects().length; one = one.parentElement) {
      if (view.getComputedStyle(one).display !== "none") continue;
      one.hidden = false;
      one.style.setProperty("display", "revert", "important");
    }
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const [height, width] = [view.innerHeight, view.innerWidth];
    if (
      top >= 0 &&
      Math.min(bottom, top + height / 2) <= height &&
      left >= 0 &&
      Math.min(right, left + width / 2) <= width
    )
      return;
    element.scrollIntoView({
      block: bottom - top > height - TITLE_ROOM ? "start" : "center",
      inline: "nearest",
      behavior: "instant",
    });
    if (element.getBoundingClientRect().top < TITLE_ROOM)
      view.scrollBy({ top: element.getBoundingClientRect().top - TITLE_ROOM, behavior: "instant" });
  }
}

/** A click on a header means the column under it. */
function fieldUnder({ target, clientX }) {
  const table = target.closest("[data-ol-table]");
  if (!table || !target.closest("th, td") || target.closest("[data-ol-title]")) return undefined;
  const cells = table.querySelectorAll(`tr > [data-ol-field][data-ol-of="${CSS.escape(table.dataset.olTable)}"]`);
  const spans = ({ left, right }) => left <= clientX && clientX <= right;
  return [...cells].find((one) => spans(one.getBoundingClientRect()))?.dataset.olField;
}
