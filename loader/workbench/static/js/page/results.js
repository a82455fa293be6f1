// Under the page: its objects by class, the chosen table's records, its rejects and its warnings.

import { latest } from "../api.js";
import { swatch } from "../colours.js";
import { button, empty, note, tabs } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { grid, pager, value, withTabStop } from "../grid.js";
import { state } from "../session.js";
import { recordButton } from "./inspector.js";
import { partName } from "./sidebar.js";

const TONES = { loaded: "good", rejected: "bad", discarded: "warn", skipped: "" };

export class Results {
  #bar = h(".bar");
  #body = h(".scroll", { role: "tabpanel" }, h("p.empty.faint", "Building the objects…"));
  #ask = latest();
  #turn = 0;
  #tab = null;
  #offset = 0;
  element = h("section.results", { "aria-label": "Results" }, this.#bar, this.#body);

  /** `choose` selects a table, a record or a spot. */
  constructor(choose) {
    this.choose = choose;
  }

  /** `page.findings` is a promise, since a long table's objects come well after its columns. */
  async draw(page, place, around) {
    const mine = ++this.#turn;
    this.element.ariaBusy = true;
    const { objects, rejects, warnings } = await page.findings;
    if (mine !== this.#turn) return;
    const table = page.tables.find((one) => one.number === place.table);
    const classes = Object.entries(objects).map(([name, count]) => [`class ${name}`, `${name} objects`, count]);
    const items = [
      ...(classes.length || !state.classes ? classes : [["none", "Objects", 0]]),
      ...(table ? [["records", `Records of ${table.number}`]] : []),
      ...(state.classes ? [["rejects", "Rejects", rejects]] : []),
      ["warnings", "Warnings", warnings.length],
    ];
    const tab = [this.#tab, `class ${table?.class}`, items[0][0]].find((id) => items.some(([other]) => other === id));
    const turn = (id, offset) => {
      [this.#tab, this.#offset, this.#body.scrollTop] = [id, offset, 0];
      this.draw(page, place);
    };
    const said = { page: page.name, offset: this.#offset };
    let found, body;
    try {
      if (tab === "records") {
        found = await this.#ask("records", { ...said, table: table.number, around });
        body = this.#records(found, page, table, place);
      } else if (tab === "rejects") {
        found = await this.#ask("rejects", said);
        body = this.#rejects(found);
      } else if (tab.startsWith("class ")) {
        found = await this.#ask("objects", { ...said, name: tab.slice(6) });
        body = this.#objects(found, tab.slice(6));
      } else if (tab === "warnings") body = this.#warnings(warnings);
      else
        body = empty(
          "This page gives no objects",
          "Click a value in the page, and say what it is. Of a table, say on the right what its columns are.",
        );
    } catch (error) {
      body = note("bad", error.message);
    }
    if (mine !== this.#turn) return;
    this.element.ariaBusy = false;
    this.#offset = found?.offset ?? 0;
    fill(
      this.#bar,
      tabs("Results", items, tab, (id) => turn(id, 0)),
      h(".grow"),
      found && pager(found, (offset) => turn(tab, offset)),
    );
    fill(this.#body, body);
    if (around !== undefined) this.#body.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  }

  #objects({ columns, rows, tables }, name) {
    const numeric = columns.map((_, at) => rows.some((row) => row[at][0]?.number));
    const fact = (one, at) => [
      at > 0 && ", ",
      value(one.text, `“${one.spot.raw}”, by ${one.evidence}`, () =>
        this.choose({ table: one.spot.table, spot: one.spot }),
      ),
    ];
    return withTabStop(
      grid(
        `${name} objects`,
        [
          h("th.narrow", "Table"),
          columns.map((column, at) => h(numeric[at] ? "th.number" : "th", swatch(name, column), column)),
        ],
        rows.map((row, number) =>
          h(
            "tr",
            h("td.narrow", tables[number]),
            row.map((facts, at) => h(numeric[at] ? "td.number" : "td", facts.map(fact))),
          ),
        ),
      ),
    );
  }

  #records({ rows }, page, table, place) {
    if (!rows.length) return empty("No records", `${partName(table.number)} shows no text of its own.`);
    const width = Math.max(...rows.map((row) => row.texts.length));
    const heads = Array.from(
      { length: width },
      (_, at) => (table.columns.length === width && table.columns[at].header) || "",
    );
    const correctable = table.class && !table.read_with;
    const entry = (row) => {
      const spot =
        /^\d/.test(table.number) && table.shape !== "columns" ? { table: table.number, row: row.number } : undefined;
      const show = () => this.choose({ table: table.number, record: row.number, spot });
      return h(
        `tr.${table.class ? row.state : ""}`,
        { "aria-current": row.number === place.record },
        h("td.narrow", value(row.number, "Show it in the page", show)),
        correctable && [
          h("td.narrow", h(`span.badge.${TONES[row.state]}`, row.state)),
          h("td.narrow", recordButton(page, table, row)),
        ],
        heads.map((_, at) => h("td.text", h("bdi", row.texts[at]))),
      );
    };
    return withTabStop(
      grid(
        "Records",
        [h("th.narrow", "#"), correctable && [h("th", "State"), h("th")], heads.map((text) => h("th", text))],
        rows.map(entry),
      ),
    );
  }

  #rejects({ rows }) {
    if (!rows.length) return empty("No rejects", "No cell or record of this page was refused.");
    const entry = ({ table, row, column, raw, attribute, reason, whole }) =>
      h(
        "tr",
        h("td.narrow", row === null ? table : `${table}, row ${row}`),
        h(
          "td",
          value(raw || "(empty)", "Show it in the page", () => this.choose({ table, spot: { table, row, column } })),
        ),
        h("td", whole ? "the record" : attribute),
        h("td.long", sentence(reason)),
      );
    return withTabStop(
      grid(
        "Rejects",
        ["Table", "Text", "Refused as", "Reason"].map((text) => h("th", text)),
        rows.map(entry),
      ),
    );
  }

  #warnings(warnings) {
    if (!warnings.length) return empty("No warnings", "Nothing about this page is in doubt.");
    const entry = ({ code, message, table }) =>
      h(
        "li",
        h("span.badge.warn", code),
        " ",
        table && [button(partName(table), () => this.choose({ table }), "link"), ": "],
        message,
      );
    return h("ul.findings", warnings.map(entry));
  }
}
