// The header's unsaved changes, and the banner for a model that cannot be read.

import { button, dialog } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { showKeys } from "./keys.js";
import { isUnfinished } from "./model/edits.js";
import { events, save, state, undo } from "./session.js";

let drawn;
// These stay in place: one that is replaced while it is held down gets no click.
const count = h("span");
const undoing = button("Undo", undo);
const saving = button("Save", save);
const help = button("?", showKeys, "plain", { "aria-label": "Keyboard shortcuts", title: "Keyboard shortcuts" });

export function drawHeader() {
  const { steps, fault, project } = state;
  const unfinished = isUnfinished();
  const now = JSON.stringify([steps, fault, unfinished]);
  if (drawn === now) return;
  drawn = now;
  const idle = !(steps.length || unfinished) || Boolean(fault);
  document.getElementById("project").textContent = project;
  if (!count.isConnected) fill(document.getElementById("changes"), count, undoing, saving, help);
  fill(
    count,
    steps.length
      ? button(`● ${counted(steps.length, "unsaved change")}`, showSteps, "warn.small")
      : h("span.faint.small", unfinished ? "Editing…" : "No unsaved changes"),
  );
  Object.assign(undoing, { disabled: idle, title: steps.at(-1) ?? "" });
  Object.assign(saving, { disabled: idle, className: idle ? "" : "primary" });
  fill(
    document.getElementById("fault"),
    fault && [
      h("b", "The model cannot be read. "),
      fault,
      "\nMend the file in your editor, and the workbench will pick it up.",
    ],
  );
}

events.addEventListener("typed", drawHeader);
events.addEventListener("edited", drawHeader);

export function showStopped(error) {
  drawn = null;
  fill(document.getElementById("fault"), error.message);
}

function showSteps() {
  function closeAndSave() {
    box.close();
    save();
  }
  const box = dialog(
    "Unsaved changes",
    h(
      "ol",
      state.steps.map((text) => h("li", text)),
    ),
    h(
      "p.faint",
      "Nothing is written until you save. Corrections go to the repository ",
      h("code", state.rules),
      ", and edits of the schema to its file.",
    ),
    h(".row", h(".grow"), button("Save", closeAndSave, "primary")),
  );
}
