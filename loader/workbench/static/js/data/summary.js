// What a load did, or would do.

import { button, note } from "../controls.js";
import { figure, fileName, h } from "../dom.js";
import { grid } from "../grid.js";
import { href } from "../route.js";

const CHANGES = ["added", "changed", "withdrawn"];

export function summary({ summary: counts, warnings }, withdraw) {
  const { sources, rows, cells, failures, conflicts, empty, dry_run } = counts;
  const changes = Object.entries(counts.changes);
  const tile = (title, number, detail) =>
    h(".card.padded.tile", h("h3", title), h("b", figure(number)), h("p.faint.small", detail));
  const rejects = rows.rejected + cells.rejected;
  const headline = dry_run
    ? "Preview: nothing was stored."
    : failures.length
      ? "Loaded, except for the pages below."
      : "Loaded.";
  const failure = ({ source, reason }) =>
    note(
      "bad",
      h("b", `${fileName(source)} failed: `),
      reason,
      reason.includes("--allow-withdrawal") && [" ", button("Allow the withdrawal", withdraw, "link")],
    );
  const change = ([table, numbers]) =>
    h(
      "tr",
      h("td", dry_run ? table : h("a", { href: href("data", { table }) }, table)),
      CHANGES.map((name) => h("td.number", figure(numbers[name]))),
    );
  const warning = ({ source, code, message, table }) =>
    h("li", h("span.badge.warn", code), " ", h("b", fileName(source), table && `, table ${table}`), ": ", message);
  return [
    note(
      dry_run ? "info" : failures.length ? "warn" : "good",
      h("b", headline),
      !changes.length && ` No row ${dry_run ? "would change" : "changed"}.`,
    ),
    failures.map(failure),
    counts.nearest.map((text) => note("warn", `Nothing matched. Nearest: ${text}`)),
    rows.loaded > 0 &&
      empty.sources > 0 &&
      note(
        "warn",
        `No object came from ${empty.first.map(fileName).join(", ")}${empty.sources > empty.first.length ? " and more" : ""}.`,
      ),
    h(
      ".tiles",
      tile("Pages read", sources.loaded, `${figure(sources.unchanged)} unchanged, ${figure(sources.failed)} failed`),
      tile("Records", rows.loaded, `${figure(rows.skipped)} other rows skipped`),
      tile(
        "Rejects",
        rejects,
        rejects ? h("a", { href: "#review?kind=reject" }, "Review them") : "nothing was refused",
      ),
      tile(
        "Conflicts",
        conflicts,
        conflicts && !dry_run
          ? h("a", { href: "#review?kind=conflict" }, "Review them")
          : "values on which records disagree",
      ),
    ),
    changes.length > 0 &&
      h(
        ".card",
        grid("Changes", [h("th", "Table"), CHANGES.map((name) => h("th.number", `Rows ${name}`))], changes.map(change)),
      ),
    warnings.length > 0 && h("ul.card.findings", { "aria-label": "Warnings" }, warnings.map(warning)),
  ];
}
