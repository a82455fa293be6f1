// Previewing and running a load, and exporting the open pages' objects.

import { download } from "../api.js";
import { button, empty, note } from "../controls.js";
import { counted, fill, h, sentence } from "../dom.js";
import { runJob } from "../jobs.js";
import { save, state } from "../session.js";
import { summary } from "./summary.js";

const EXPORTS = [
  ["jsonl", "JSON Lines", "jsonl"],
  ["csv", "CSV", "csv"],
  ["xml", "XML", "xml"],
  ["turtle", "Turtle", "ttl"],
];

let working = null; // the panel of a load that is running, so that coming back shows its progress
let loaded;

export function loadPanel(afterLoad) {
  loaded = afterLoad;
  if (working) return working;
  const [head, outcome] = [
    h("header.row"),
    h(".stack", { role: "region", "aria-label": "Outcome", "aria-live": "polite" }),
  ];
  const command = h("code");
  const inputs = {
    force: h("input", { type: "checkbox" }),
    allow_withdrawal: h("input", { type: "checkbox" }),
    priority: h("input", { type: "number", value: 0, step: 1 }),
    snapshot: h("input", { placeholder: "none" }),
  };
  const panel = { changed };

  async function run(name, said) {
    working = panel;
    changed();
    fill(outcome);
    try {
      return await runJob(name, said, outcome);
    } catch (error) {
      fill(outcome, note("bad", error.message));
    } finally {
      working = null;
      changed();
      if (!said.dry_run) loaded();
    }
  }

  async function load(dry_run) {
    if (!dry_run && !(await save())) return;
    const { force, allow_withdrawal, priority, snapshot } = inputs;
    const policy = {
      force: force.checked,
      allow_withdrawal: allow_withdrawal.checked,
      priority: Math.trunc(priority.value),
      snapshot: snapshot.value.trim(),
    };
    const result = await run("load", { dry_run, ...policy });
    const withdraw = () => ((allow_withdrawal.checked = true), load(dry_run));
    if (result) fill(outcome, result.migration ? migration(result.migration) : summary(result, withdraw));
  }

  function migration({ steps, loses_data }) {
    const [agreed, revision] = [h("input", { type: "checkbox" }), state.revision];
    async function migrate() {
      const shown = state.revision === revision;
      if (!(await save())) return;
      if (await run("migrate", { revision: shown ? state.revision : revision, allow_loss: agreed.checked }))
        load(false);
    }
    return h(
      ".card.padded.stack",
      h("h2", "The database must first be fitted to the schema"),
      h(
        "ul.findings.card",
        steps.map((text) => h("li", text)),
      ),
      h(
        ".row",
        button("Migrate and load", migrate, "primary"),
        loses_data && h("label.row", agreed, "I accept that data is lost"),
      ),
    );
  }

  function changed() {
    const disabled = working !== null || !state.classes;
    command.textContent = `ontoload load SOURCE... ${state.flags} --db ${state.db}`;
    fill(
      head,
      h(
        ".grow",
        h("h1", "Load"),
        h(
          "p.faint",
          `${counted(state.pages.length, "open page")} into `,
          h("code", state.db),
          ". A page that has not changed is skipped.",
        ),
      ),
      button("Preview", () => load(true), "", { disabled }),
      button(state.steps.length ? "Save and load" : "Load", () => load(false), "primary", {
        disabled,
        "data-key": "load",
      }),
    );
  }

  if (!state.classes)
    return {
      elements: [
        empty(
          "Nothing can be loaded yet",
          "A load needs a model.",
          h("a.button.primary", { href: "#model" }, "Go to the model"),
        ),
      ],
    };
  if (!state.pages.length)
    return {
      elements: [
        empty(
          "No page is open",
          "A load stores the open pages.",
          h("a.button.primary", { href: "#page" }, "Go to the pages"),
        ),
      ],
    };
  changed();
  fill(
    outcome,
    h(".card", empty("Ready to load", "Preview shows what would be added, changed and withdrawn, and stores nothing.")),
  );
  const options = h(
    "details.options",
    h("summary", "Options"),
    h(
      ".stack",
      h(
        ".row.wrap",
        h("label.row", inputs.force, "Read unchanged pages again"),
        h("label.row", inputs.allow_withdrawal, "Let a page lose most of its objects"),
        h("label.row", "Priority", inputs.priority),
        h("label.row", "Snapshot", inputs.snapshot),
      ),
    ),
  );
  const exports = h(
    ".card.padded.row.wrap",
    h(
      ".grow",
      h("h2", "Export"),
      h("p.faint", "The open pages' objects, unmerged. Each stored table has its own downloads."),
    ),
    EXPORTS.map(([format, text, ending]) =>
      button(`↓ ${text}`, () => download("export_objects", { format }, `objects.${ending}`)),
    ),
  );
  panel.elements = [h(".sheet", head, options, outcome, exports, h("p.faint", "From the command line: ", command))];
  return panel;
}
