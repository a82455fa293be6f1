// The open pages, and the tree of one page's tables.

import { classHue } from "../colours.js";
import { button } from "../controls.js";
import { counted, figure, fileName, fill, h } from "../dom.js";
import { go } from "../route.js";
import { state } from "../session.js";
import { showOpening } from "./opening.js";

const MOST_LISTED = 300;
const FILTER_FROM = 9;
// A new sidebar is made for each page, and goes on where the last one was.
let wanted = "";
let scrolled = 0;

export const partName = (number) =>
  number === "page"
    ? "The page's record"
    : /^\d/.test(number)
      ? `Table ${number}`
      : number.replace(/^./, (first) => first.toUpperCase()).replace("-", " ");

export class Sidebar {
  #pages = h(".list.scroll.pages", {
    "aria-label": "Pages",
    role: "group",
    "data-arrows": "",
    onscroll: () => (scrolled = this.#pages.scrollTop),
  });
  #tree = h(".list.scroll.tree", { "aria-label": "Tables", role: "group", "data-arrows": "" });
  #filter = h("input", { type: "search", placeholder: "Filter pages", "aria-label": "Filter pages", value: wanted });
  #count = h("h3.grow");
  element = h(
    "aside.side",
    h("header.row", this.#count, button("Open…", showOpening, "small")),
    this.#filter,
    this.#pages,
    h("header", h("h3", "Tables")),
    this.#tree,
  );

  drawPages(name) {
    this.#filter.hidden = state.pages.length < FILTER_FROM;
    this.#filter.oninput = () => {
      wanted = this.#filter.value;
      this.drawPages(name);
    };
    const found = state.pages.filter(
      (one) => this.#filter.hidden || one.shown.toLowerCase().includes(wanted.toLowerCase()),
    );
    const entry = (one) =>
      h(
        "button",
        {
          "aria-current": one.name === name,
          "data-key": one.name,
          title: one.shown,
          onclick: () => go("page", { page: one.name }),
        },
        h("span.clip", fileName(one.shown)),
      );
    fill(this.#count, "Pages", h("span.count", figure(state.pages.length)));
    fill(
      this.#pages,
      found.slice(0, MOST_LISTED).map(entry),
      found.length > MOST_LISTED &&
        h("p.note.faint", `and ${counted(found.length - MOST_LISTED, "other")}; filter to find them`),
    );
    this.#pages.scrollTop = scrolled;
    this.#pages.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  drawTables(tables, chosen, choose) {
    const entry = (table) => {
      const read = table.class && !table.read_with;
      const place = {
        "aria-current": table.number === chosen,
        "data-key": table.number,
        "--depth": table.number.split(".").length - 1,
      };
      return h(
        "button",
        {
          ...place,
          title: `${partName(table.number)}: ${table.reason ?? table.class}`,
          onclick: () => choose({ table: table.number }),
        },
        h("span.label.clip", { "--hue": read ? classHue(table.class) : null }, table.number),
        h(`span.clip.grow.${read ? "" : "faint"}.${table.passed_over ? "discarded" : ""}`, verdict(table)),
        table.records > 0 && h("span.count.faint", figure(table.records)),
      );
    };
    fill(this.#tree, tables.map(entry), !tables.length && h("p.note.faint", "No tables or lists were found."));
    this.#tree.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }
}

function verdict(table) {
  if (table.read_with) return `part of ${table.read_with}`;
  if (table.class) return table.rule ? `${table.class} · rule` : table.class;
  if (table.passed_over) return table.passed_over.split(" ")[0];
  return state.classes && ["data", "cards", "record"].includes(table.kind) ? "no class" : table.kind;
}
