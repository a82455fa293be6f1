// The keyboard.

import { dialog } from "./controls.js";
import { h } from "./dom.js";
import { showOpening } from "./page/opening.js";
import { save, undo } from "./session.js";

const HELP = [
  ["1  2  3  4", "Page, Model, Review, Data"],
  ["O", "Open a page"],
  ["/", "Search"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+S", "Save"],
  ["↑  ↓  ←  →", "Move in a list, among tabs, or among values"],
  ["Ctrl+Enter", "Run the SQL"],
  ["Esc", "Close a dialog or a value's source"],
];
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export function showKeys() {
  const entry = ([keys, meaning]) => [
    h(
      "dt.row",
      keys.split("  ").map((key) => h("kbd", key)),
    ),
    h("dd", meaning),
  ];
  dialog("Keyboard shortcuts", h("dl.keys", HELP.map(entry)));
}

export function onKey(event) {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const typing = target.matches("textarea, input:not([type=checkbox])");
  const list = target.closest("[data-arrows]");
  if (ctrlKey || metaKey) return key === "s" ? save : key === "z" && !shiftKey && !typing ? undo : null;
  if (typing || altKey || target.matches("select")) return null;
  if (list && key in STEPS) {
    const buttons = [...list.querySelectorAll("button")];
    return () => buttons[buttons.indexOf(target) + STEPS[key]]?.focus();
  }
  if (document.querySelector("dialog")) return null;
  if (/^[1-4]$/.test(key)) return () => document.querySelectorAll("nav a")[key - 1].click();
  return { o: showOpening, "?": showKeys, "/": () => document.querySelector("input[type=search]")?.focus() }[key];
}
