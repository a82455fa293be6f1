// What a load changed, and all that has happened to one row.

import { latest } from "../api.js";
import { button, chooser, empty, note } from "../controls.js";
import { fileName, fill, h, sentence } from "../dom.js";
import { remember } from "../route.js";

const TONES = { added: "good", changed: "info", withdrawn: "bad" };
const OUTCOMES = {
  partial: "a page failed or was degraded",
  failed: "it failed",
  interrupted: "it was interrupted",
  unfinished: "unfinished",
};

export const when = (moment) => new Date(moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** The changes of one run: at first, those of the last load. */
export function changesPanel(place) {
  const [askRuns, askHistory] = [latest(), latest()];
  const [bar, body] = [h(".bar"), h(".rows.scroll")];

  async function refresh() {
    const { runs } = await askRuns("runs");
    const last = runs.find((one) => one.command === "load") ?? runs[0];
    const run = runs.find((one) => String(one.id) === place.run) ?? last;
    const option = ({ id, command, started, outcome }) => [
      String(id),
      [id === last.id && command === "load" ? "last load" : command, when(started), OUTCOMES[outcome]]
        .filter(Boolean)
        .join(" · "),
    ];
    fill(bar, h("h2.grow", "Changes"), run && chooser("Run", runs.map(option), String(run.id), choose));
    if (run) show(run.id);
    else fill(body, empty("No history yet", "It starts with the next load."));
  }

  function choose(run) {
    place.run = run;
    remember("data", place);
    show(Number(run));
  }

  function show(run) {
    const title = ({ table, row, name }) => [h("bdi.name", name ?? `Row ${row}`), h("span.faint", `${table} ${row}`)];
    const nothing = empty("No change", "This run changed no row, or its history has been pruned.");
    showEvents(body, askHistory, { run }, title, nothing);
  }

  refresh().catch((error) => fill(body, note("bad", sentence(error.message))));
  return { elements: [h(".pane", bar, body)], loaded: refresh };
}

/** A row's life, the latest first. */
export function showRowHistory(body, ask, table, row) {
  const nothing = empty("No history", "This row is older than the history that the database keeps.");
  return showEvents(body, ask, { table, row }, ({ at }) => h("span.name", when(at)), nothing);
}

async function showEvents(body, ask, said, title, nothing) {
  const list = h("ul.findings.events", { "aria-label": "History" });

  async function read(offset) {
    const { events, next } = await ask("history", { ...said, offset });
    list.append(...events.map((one) => event(one, title(one))));
    const more =
      next !== null &&
      h(
        "p",
        button("Show more", () => read(next), "small"),
      );
    fill(body, list.firstChild ? [list, more] : nothing);
  }

  await read(0).catch((error) => fill(body, note("bad", sentence(error.message))));
  body.scrollTop = 0;
}

function event({ change, edits, sources }, title) {
  const edit = ({ column, old, new: now }) => [
    h("dt", column),
    h(
      "dd",
      old !== null && h("del", h("bdi", old)),
      old !== null && now !== null && " → ",
      now !== null && h("ins", h("bdi", now)),
    ),
  ];
  const source = ({ shown, snapshot }) =>
    h("span.faint.small.clip", { title: shown }, fileName(shown), snapshot && ` (${snapshot})`);
  return h(
    "li",
    h(".row", h(`span.badge.${TONES[change]}`, change), title, h(".grow"), sources.map(source)),
    edits.length > 0 && h("dl", edits.map(edit)),
  );
}
