// One stored table: search, sort, page, download, and click a value for its source.

import { download, latest } from "../api.js";
import { button, empty, note } from "../controls.js";
import { counted, debounced, fill, h } from "../dom.js";
import { grid, pager, value, withTabStop } from "../grid.js";
import { editSql } from "./sql.js";
import { Trace } from "./trace.js";

export function tablePanel({ name: table, rows: total, owner }) {
  const ask = latest();
  const wanted = { table, search: "", order: null, descending: false };
  const [body, paging, trace] = [h(".rows.scroll"), h("div"), new Trace()];
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search rows",
    size: 14,
    oninput: debounced(() => read(0, { search: search.value })),
  });
  let found;

  async function read(offset, more) {
    try {
      found = await ask("rows", { ...Object.assign(wanted, more), offset });
    } catch (error) {
      return fill(body, note("bad", error.message));
    }
    fill(paging, pager({ ...found, total: wanted.search ? undefined : total }, read));
    fill(
      body,
      found.rows.length
        ? withTabStop(
            grid(
              table,
              found.columns.map(head),
              found.rows.map((row) =>
                h(
                  "tr",
                  row.map((text, at) => cell(row, text, at)),
                ),
              ),
            ),
          )
        : empty("No rows", wanted.search ? "No row has that text." : "Nothing has been loaded into this table."),
    );
    body.scrollTop = 0;
  }

  function head(column, at) {
    const sorted = wanted.order === column && (wanted.descending ? "descending" : "ascending");
    const sort = () => read(0, { order: column, descending: sorted === "ascending" });
    return h(
      `th.${look(at)}`,
      { "aria-sort": sorted || null },
      button(column + (sorted ? (wanted.descending ? " ↓" : " ↑") : ""), sort, "link", { "data-key": column }),
    );
  }

  const isReference = (at) => Object.keys(found.labels[found.columns[at]] ?? {}).length > 0;
  const look = (at) => (found.columns[at] === "id" ? "narrow" : found.numeric[at] && !isReference(at) ? "number" : "");

  function cell(row, text, at) {
    const column = found.columns[at];
    if (text === null) return h(`td.${look(at)}`, h("span.null", "null"));
    if (total === null || at === 0 || (owner && column === "position"))
      return h(`td.${look(at)}`, { title: text }, h("bdi", text));
    const label = found.labels[column]?.[text];
    const show = () =>
      trace.show(place, { table, row: Number(row[0]), column, item: owner ? text : null }, label ?? text);
    const place = h(
      `td.${look(at)}`,
      value(label ?? text, "Show where this came from", show),
      label && h("span.faint.small", ` ${text}`),
    );
    return place;
  }

  const save = (format) =>
    button(
      `↓ ${format.toUpperCase()}`,
      () => download("export_table", { ...wanted, format }, `${table}.${format}`),
      "small",
    );
  read(0);
  const pane = h(
    ".pane",
    h(
      ".bar",
      h("h2.clip", table),
      h("span.faint.grow.clip", total !== null && counted(total, "row")),
      search,
      button("SQL", () => editSql(found.statement), "small", { title: "Open this query in the SQL box" }),
      save("csv"),
      save("json"),
    ),
    body,
    h(".bar.foot", h("span.grow.faint.clip", total > 0 && "Click a value to see its cell in its page."), paging),
  );
  return { elements: [pane, trace.element] };
}
