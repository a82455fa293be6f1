// Previewing and running a load, and exporting the open pages' objects. The server keeps the last load.

import { ask, download, latest } from "../api.js";
import { button, empty, note, toast } from "../controls.js";
import { counted, fill, h, sentence } from "../dom.js";
import { watchJob } from "../jobs.js";
import { save, state } from "../session.js";
import { when } from "./history.js";
import { migrated, migration } from "./migration.js";
import { summary } from "./summary.js";

const EXPORTS = [
  ["jsonl", "JSON Lines", "jsonl"],
  ["csv", "CSV", "csv"],
  ["xml", "XML", "xml"],
  ["turtle", "Turtle", "ttl"],
];

let chosen = null; // the options, which outlive the panel. After a reload they are those of the last load.

export class LoadPanel {
  #askCommand = latest();
  #head = h("header.row");
  #refusal = h("div");
  #outcome = h(".stack", { role: "region", "aria-label": "Outcome", "aria-live": "polite" });
  #command = h(".card.padded.stack", { role: "region", "aria-label": "Command" });
  #age = h("p.faint.small");
  #working = false;
  #job = null;
  #afterLoad;
  #body;
  elements = [h(".sheet")];

  /** `job` is the last load, if there has been one. */
  constructor(job, afterLoad) {
    this.#afterLoad = afterLoad;
    chosen ??= job?.load.options ?? { force: false, priority: 0, snapshot: "" };
    this.#body = [this.#head, this.#options(), this.#refusal, this.#outcome, exporting(), this.#command];
    const ready = "Preview shows what would be added, changed and withdrawn, and stores nothing.";
    if (job?.over) this.#drawOutcome(job);
    else if (job) this.#work(() => job);
    else fill(this.#outcome, h(".card", empty("Ready to load", ready)));
    this.changed();
  }

  changed() {
    const [sheet] = this.elements;
    const lacking = whatIsLacking();
    if (lacking) return fill(sheet, lacking);
    if (!sheet.contains(this.#head)) fill(sheet, this.#body);
    this.#drawHead();
    this.#drawAge();
    this.#drawCommand();
  }

  /** `begin` gives a job, or nothing. The last outcome stays until there is a new one to wait for. */
  async #work(begin) {
    if (this.#working) return;
    this.#working = true;
    this.#drawHead();
    fill(this.#refusal);
    try {
      const started = await begin();
      if (!started) return;
      fill(this.#outcome);
      const finished = await watchJob(started, this.#outcome);
      if (!finished) return;
      this.#drawOutcome(finished);
      if (!started.load.dry_run) this.#afterLoad();
    } catch (error) {
      fill(this.#refusal, note("bad", sentence(error.message)));
    } finally {
      this.#working = false;
      this.#drawHead();
    }
  }

  #load(dry_run) {
    this.#work(async () => (dry_run || (await save())) && ask("load", { dry_run, ...chosen }));
  }

  #drawOutcome(finished) {
    this.#job = finished;
    const { job, load, result, failure } = finished;
    const withdraw = (sources) => this.#work(() => ask("withdraw", { job, sources }));
    const migrate = (allow_loss) =>
      this.#work(async () => {
        if (state.revision !== load.revision)
          throw new Error("The model has changed since these steps were shown. Preview the load again.");
        return (await save()) && ask("migrate", { revision: state.revision, allow_loss });
      });
    const told = () => (result.migration ? migration(result.migration, migrate) : summary(result, withdraw));
    this.#drawAge();
    fill(this.#outcome, this.#age, migrated(load.migrated), failure ? note("bad", sentence(failure)) : told());
  }

  #drawAge() {
    if (!this.#job) return;
    const { dry_run, started, options, revision } = this.#job.load;
    fill(
      this.#age,
      `The ${dry_run ? "preview" : "load"} of ${when(started)}`,
      options.snapshot && `, as snapshot “${options.snapshot}”`,
      ".",
      dry_run && revision !== state.revision && " The model has been changed or saved since.",
    );
  }

  #drawHead() {
    const disabled = this.#working;
    const where = [`${counted(state.pages.length, "open page")} into `, h("code", state.db)];
    const how = [
      chosen.snapshot && `, as snapshot “${chosen.snapshot}”`,
      chosen.priority !== 0 && `, at priority ${chosen.priority}`,
      chosen.force ? ". Every page is read again." : ". A page that has not changed is skipped.",
    ];
    if (!this.#head.firstChild) {
      const preview = button("Preview", () => this.#load(true));
      const load = button("Load", () => this.#load(false), "primary");
      fill(this.#head, h(".grow", h("h1", "Load"), h("p.faint")), preview, load);
    }
    // The buttons stay, so that a click is not lost when the field that it leaves changes the text.
    const [preview, load] = this.#head.querySelectorAll("button");
    fill(this.#head.querySelector("p"), where, how);
    preview.disabled = disabled;
    load.disabled = disabled;
    load.textContent = state.steps.length ? "Save and load" : "Load";
  }

  async #drawCommand() {
    const { command, caveats } = await this.#askCommand("command", chosen);
    const copy = () => navigator.clipboard.writeText(command).then(() => toast("The command is copied."));
    fill(
      this.#command,
      h(
        ".row",
        h(".grow", h("h2", "From the command line"), h("p.faint", "The same load, run in the project's folder.")),
        button("Copy", copy),
      ),
      h("pre.command.scroll", h("code", command)),
      caveats.map((text) => note("warn", text)),
    );
  }

  #options() {
    const input = (name, read, properties) =>
      h("input", {
        ...properties,
        oninput: ({ target }) => {
          chosen = { ...chosen, [name]: read(target) };
          this.changed();
        },
      });
    const { force, priority, snapshot } = chosen;
    const again = input("force", (box) => box.checked, { type: "checkbox", checked: force });
    const rank = input("priority", (box) => Math.trunc(box.value), { type: "number", value: priority, step: 1 });
    const label = input("snapshot", (box) => box.value.trim(), { placeholder: "none", value: snapshot });
    return h(
      "details.options",
      { open: Boolean(force || priority || snapshot) },
      h("summary", "Options"),
      h(
        ".stack",
        h(
          ".row.wrap",
          h("label.row", again, "Read unchanged pages again"),
          h("label.row", "Priority", rank),
          h("label.row", "Snapshot", label),
        ),
      ),
    );
  }
}

function whatIsLacking() {
  const link = (href, text) => h("a.button.primary", { href }, text);
  if (!state.classes)
    return empty("Nothing can be loaded yet", "A load needs a model.", link("#model", "Go to the model"));
  if (!state.pages.length)
    return empty("No page is open", "A load stores the open pages.", link("#page", "Go to the pages"));
  return null;
}

function exporting() {
  return h(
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
}
