// The header's unsaved changes, and the banner for a model that cannot be read.

import { button, dialog } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { showKeys } from "./keys.js";
import { save, state, undo } from "./session.js";

let drawn;

export function drawHeader() {
  const { steps, fault, project } = state;
  if (drawn === (drawn = JSON.stringify([steps, fault]))) return;
  const idle = !steps.length || Boolean(fault);
  document.getElementById("project").textContent = project;
  fill(
    document.getElementById("changes"),
    steps.length
      ? button(`● ${counted(steps.length, "unsaved change")}`, showSteps, "warn.small")
      : h("span.faint.small", "No unsaved changes"),
    button("Undo", undo, "", { disabled: idle, title: steps.at(-1) }),
    button("Save", save, idle ? "" : "primary", { disabled: idle }),
    button("?", showKeys, "plain", { "aria-label": "Keyboard shortcuts", title: "Keyboard shortcuts" }),
  );
  fill(
    document.getElementById("fault"),
    fault && [
      h("b", "The model cannot be read. "),
      fault,
      "\nMend the file in your editor, and the workbench will pick it up.",
    ],
  );
}

export function showStopped(error) {
  drawn = null;
  fill(document.getElementById("fault"), error.message);
}

function showSteps() {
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
    h(
      ".row",
      h(".grow"),
      button("Save", () => (box.close(), save()), "primary"),
    ),
  );
}
