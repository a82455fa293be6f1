// What a load did, or would do.

import { button, note } from "../controls.js";
import { counted, figure, h, sentence } from "../dom.js";
import { grid } from "../grid.js";
import { href } from "../route.js";

const CHANGES = ["added", "changed", "withdrawn"];

/** `withdraw` hears which sources may lose what was held back. */
export function summary({ summary: counts, troubles, allowed, lapsed = [], warnings, more_warnings }, withdraw) {
  const { dry_run, empty } = counts;
  const more = empty.sources > empty.first.length ? ` and ${figure(empty.sources - empty.first.length)} more` : "";
  return [
    headline(counts),
    allowed.length > 0 &&
      note("info", `The withdrawal ${dry_run ? "is previewed" : "was allowed"} for ${allowed.join(", ")}, this once.`),
    lapsed.length > 0 &&
      note("warn", `No withdrawal was allowed for ${lapsed.join(", ")}: what it would lose is not what was shown.`),
    troubled(troubles, dry_run, withdraw),
    counts.nearest.map((text) => note("warn", `Nothing matched. Nearest: ${text}`)),
    empty.sources > 0 && note("warn", `No object came from ${empty.first.join(", ")}${more}.`),
    tiles(counts),
    changes(counts),
    warnings.length > 0 &&
      h(
        "ul.card.findings",
        { "aria-label": "Warnings" },
        warnings.map(warning),
        more_warnings > 0 && h("li.faint", `${counted(more_warnings, "more warning")} not shown.`),
      ),
  ];
}

function headline({ sources, changes, degraded, empty, dry_run }) {
  const still = !Object.keys(changes).length && ` No row ${dry_run ? "would change" : "changed"}.`;
  const said = (tone, text) => note(tone, h("b", text), still);
  if (dry_run) return said("info", "Preview: nothing was stored.");
  if (sources.failed && !sources.loaded)
    return said("bad", `Nothing was loaded: ${counted(sources.failed, "page")} failed.`);
  if (sources.failed) return said("warn", `Loaded, except for ${counted(sources.failed, "page")}.`);
  if (degraded.length) return said("warn", `Loaded, with ${counted(degraded.length, "page")} degraded.`);
  if (!sources.loaded) return said("info", "Every page is as it was last loaded.");
  if (sources.loaded === empty.sources && still) return said("warn", "No record was found.");
  return said("good", "Loaded.");
}

function troubled(troubles, dry_run, withdraw) {
  const allow = (text, some) => button(text, () => withdraw(some.map((one) => one.source)), "link");
  const verb = dry_run ? "Preview" : "Allow";
  const states = dry_run
    ? { failed: "would fail", degraded: "would be degraded" }
    : { failed: "failed", degraded: "is degraded" };
  const trouble = (one) =>
    note(
      one.state === "failed" ? "bad" : "warn",
      h("b", `${one.shown} ${states[one.state]}. `),
      sentence(one.reason),
      one.allowable && [" ", allow(`${verb} the withdrawal`, [one])],
    );
  const allowable = troubles.filter((one) => one.allowable);
  return [
    troubles.map(trouble),
    allowable.length > 1 && h("p", allow(`${verb} all ${figure(allowable.length)} withdrawals above`, allowable)),
  ];
}

function tiles({ sources, rows, cells, conflicts, objects, dry_run }) {
  const tile = (title, number, detail) =>
    h(".card.padded.tile", h("h3", title), h("b", figure(number)), h("p.faint.small", detail));
  const review = (kind) => h("a", { href: href("review", { kind }) }, "Review them");
  const rejects = rows.rejected + cells.rejected;
  const records = Object.values(objects).reduce((sum, count) => sum + count, 0);
  return h(
    ".tiles",
    tile("Pages read", sources.loaded, `${figure(sources.unchanged)} unchanged, ${figure(sources.failed)} failed`),
    tile("Records", records, `${counted(rows.skipped, "other row")} skipped`),
    tile("Rejects", rejects, rejects ? review("reject") : "in the pages that were read"),
    tile("Conflicts", conflicts, conflicts && !dry_run ? review("conflict") : "values on which records disagree"),
  );
}

function changes({ changes, dry_run }) {
  const change = ([table, numbers]) =>
    h(
      "tr",
      h("td", dry_run ? table : h("a", { href: href("data", { table }) }, table)),
      CHANGES.map((name) => h("td.number", figure(numbers[name]))),
    );
  const heads = [h("th", "Table"), CHANGES.map((name) => h("th.number", `Rows ${name}`))];
  return (
    Object.keys(changes).length > 0 && [
      h(".card", grid("Changes", heads, Object.entries(changes).map(change))),
      !dry_run && h("p", h("a", { href: href("data", { tab: "changes" }) }, "See what changed")),
    ]
  );
}

const warning = ({ source, code, message, table }) =>
  h("li", h("span.badge.warn", code), " ", h("b", source, table && `, table ${table}`), ": ", message);
