// The Data view: loading, the stored tables, and SQL.

import { latest } from "../api.js";
import { note } from "../controls.js";
import { figure, fill, h } from "../dom.js";
import { go, remember } from "../route.js";
import { state } from "../session.js";
import { loadPanel } from "./load.js";
import { sqlPanel } from "./sql.js";
import { tablePanel } from "./table.js";

export function dataView(root, place) {
  const ask = latest();
  const list = h(".list.scroll", { role: "group", "aria-label": "Data", "data-arrows": "" });
  const side = h("aside.side", h("header", h("h3", "Database"), h("p.clip", { title: state.db }, state.db)), list);
  let tables = [];
  let panel;

  async function drawTables() {
    let problem;
    ({ tables } = await ask("tables").catch((error) => ((problem = error), { tables: [] })));
    const entry = (text, to, count, look = "") =>
      h(
        "button",
        {
          "aria-current": to.table === place.table && to.tab === place.tab,
          "data-key": text,
          title: text,
          onclick: () => go("data", to),
        },
        h(`span.clip.grow.${look}`, text),
        count !== null && h("span.count.faint", figure(count)),
      );
    const group = (title, members) =>
      members.length > 0 && [
        h("h3.group", title),
        members.map((one) => entry(one.name, { table: one.name }, one.rows, one.rows === 0 ? "faint" : "")),
      ];
    fill(
      list,
      entry("Load and export", {}, null),
      entry("SQL", { tab: "sql" }, null),
      group(
        "Tables",
        tables.filter((one) => one.rows !== null).sort((one, other) => !one.rows - !other.rows),
      ),
      group(
        "Bookkeeping",
        tables.filter((one) => one.rows === null),
      ),
      problem ? note("bad", problem.message) : !tables.length && h("p.note.faint", "Nothing is loaded yet."),
    );
  }

  remember("data", place);
  fill(root, side);
  drawTables().then(() => {
    const table = tables.find((one) => one.name === place.table);
    panel = table ? tablePanel(table) : place.tab === "sql" ? sqlPanel(tables) : loadPanel(drawTables);
    root.append(...panel.elements);
  });
  return { changed: () => panel?.changed?.() };
}
