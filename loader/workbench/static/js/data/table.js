// One stored table: search, sort, page and download it. Click a value for its source, and an id for its row's history.

import { download, latest } from "../api.js";
import { button, empty, note } from "../controls.js";
import { counted, debounced, figure, fill, h, sentence } from "../dom.js";
import { grid, pager, value, withTabStop } from "../grid.js";
import { editSql } from "./sql.js";
import { Trace } from "./trace.js";

const PROSE = new Set(["reason", "message"]); // the bookkeeping's columns that are shown whole

export function tablePanel({ name: table, rows, owner }) {
  const ask = latest();
  const wanted = { table, search: "", order: null, descending: false };
  const [body, paging, count, trace] = [h(".rows.scroll"), h("div"), h("span.faint.grow.clip"), new Trace()];
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search rows",
    size: 14,
    oninput: debounced(() => read(0, { search: search.value })),
  });
  const isBookkeeping = rows === null;
  let total = rows;
  let found;

  async function read(offset, more) {
    try {
      found = await ask("rows", { ...Object.assign(wanted, more), offset });
    } catch (error) {
      fill(paging);
      return fill(body, note("bad", sentence(error.message)));
    }
    // Its last page tells how many rows there are now, whatever has been loaded since they were counted.
    const seen = offset + found.rows.length;
    if (!isBookkeeping && !wanted.search && !found.more && (found.rows.length || !offset)) total = seen;
    const matches = wanted.search && `${figure(seen)}${found.more ? "+" : ""} of `;
    fill(count, !isBookkeeping && [matches, counted(total, "row")]);
    fill(paging, pager({ ...found, total: wanted.search || total < seen ? undefined : total }, read));
    const line = (row) =>
      h(
        "tr",
        row.map((text, at) => cell(row, text, at)),
      );
    fill(
      body,
      found.rows.length
        ? withTabStop(grid(table, found.columns.map(head), found.rows.map(line)))
        : empty("No rows", wanted.search ? "No row has that text." : "This table is empty."),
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

  function look(at) {
    const column = found.columns[at];
    if (column === "id") return "narrow";
    if (isBookkeeping && PROSE.has(column)) return "long.prose";
    const isReference = Object.keys(found.labels[column] ?? {}).length > 0;
    return found.numeric[at] && !isReference ? "number" : "";
  }

  function cell(row, text, at) {
    const [column, id] = [found.columns[at], Number(row[0])];
    const place = h(`td.${look(at)}`);
    if (text === null) return fill(place, h("span.null", "null"));
    if (isBookkeeping || (owner && column === "position")) return fill(place, h("bdi", { title: text }, text));
    const label = found.labels[column]?.[text];
    const history = () => trace.showHistory(place, owner ?? table, id, label ?? "History");
    const source = () => trace.show(place, { table, row: id, column }, owner ? text : null, label ?? text);
    const link =
      at === 0
        ? value(label ?? text, "Show this row's history", history)
        : value(label ?? text, "Show where this came from", source);
    if (at === 0) link.ariaLabel = `History of row ${text}`;
    return fill(place, link, label && h("span.faint.small", ` ${text}`));
  }

  function loaded(now) {
    total = now?.rows ?? total;
    read(0);
  }

  const save = (format) =>
    button(
      `↓ ${format.toUpperCase()}`,
      () => download("export_table", { ...wanted, format }, `${table}.${format}`),
      "small",
    );
  const toSql = () => found && editSql(found.statement);
  const hint = total > 0 && "Click a value to see its cell in its page, or an id for the row's history.";
  read(0);
  const pane = h(
    ".pane",
    h(
      ".bar",
      h("h2.clip", table),
      count,
      search,
      button("SQL", toSql, "small", { title: "Open this query in the SQL box" }),
      save("csv"),
      save("json"),
    ),
    body,
    h(".bar.foot", h("span.grow.faint.clip", hint), paging),
  );
  return { elements: [pane, trace.element], loaded };
}
