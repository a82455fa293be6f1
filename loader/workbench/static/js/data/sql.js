// The read-only SQL box.

import { download, latest } from "../api.js";
import { button, empty, form, note } from "../controls.js";
import { counted, fill, h } from "../dom.js";
import { grid } from "../grid.js";
import { go } from "../route.js";

let typed = "";

export function editSql(sql) {
  typed = sql.replace(/ (FROM|WHERE|ORDER BY) /g, "\n$1 ");
  go("data", { tab: "sql" });
}

export function sqlPanel(tables) {
  const ask = latest();
  const readable = tables.filter((one) => !one.fault);
  const largest = readable.toSorted(
    (one, other) => Boolean(one.owner) - Boolean(other.owner) || other.rows - one.rows,
  )[0];
  const box = h("textarea", {
    "aria-label": "SQL",
    spellcheck: false,
    value: typed || (largest ? `SELECT *\nFROM "${largest.name}"\nLIMIT 100` : ""),
    oninput: () => {
      typed = box.value;
    },
    onkeydown: (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
    },
  });
  const status = h("span.grow.faint", { role: "status" });
  const body = h(
    ".rows.scroll",
    empty("Ask the database", "One SELECT at a time. It cannot write, and is stopped if it takes long."),
  );

  async function run() {
    status.textContent = "Running…";
    try {
      const { columns, numeric, rows, more } = await ask("sql", { sql: box.value });
      const cell = (text, at) =>
        h(numeric[at] ? "td.number" : "td", { title: text }, text === null ? h("span.null", "null") : h("bdi", text));
      status.textContent = more
        ? `The first ${counted(rows.length, "row")}; a download has them all`
        : counted(rows.length, "row");
      fill(
        body,
        grid(
          "Result",
          columns.map((name, at) => h(numeric[at] ? "th.number" : "th", name)),
          rows.map((row) => h("tr", row.map(cell))),
        ),
      );
    } catch (error) {
      status.textContent = "";
      fill(body, note("bad", error.message));
    }
  }

  const save = (format) =>
    button(
      `↓ ${format.toUpperCase()}`,
      () => download("export_query", { sql: box.value, format }, `query.${format}`),
      "small",
    );
  const controls = h(".row", h("button.primary", { title: "Ctrl+Enter" }, "Run"), status, save("csv"), save("json"));
  return { elements: [h(".pane", form(".sql.stack", run, box, controls), body)] };
}
