// Edits of the schema wait in line. Each is put into words only in its turn, so it builds on those before it.

import { busy } from "../api.js";
import { h } from "../dom.js";
import { change, events, finishers } from "../session.js";

let line = Promise.resolve(true);
let waiting = 0;

export const isEditing = () => waiting > 0;
const typedFields = () => [...document.querySelectorAll("input.name.typed")];
/** Whether Save has something to write that is no step yet. */
export const isUnfinished = () => isEditing() || typedFields().length > 0;

/** `word` gives the edit, and `done` hears that it was made. */
export function edit(word, done) {
  const behind = isEditing();
  waiting += 1;
  line = line.then(async (earlier) => {
    const made = Boolean(await change([word()]));
    if (made) done();
    waiting -= 1;
    if (!waiting) events.dispatchEvent(new Event("edited"));
    return made && (earlier || !behind);
  });
  busy(line);
}

// Save and Undo take in what is being typed. They stop if it is refused, so that the refusal stays in sight.
finishers.add(() => {
  for (const field of typedFields()) field.commit();
  return isEditing() ? line : true;
});

/** A name that is sent on Enter, on leaving it and on Save, and never because the view was drawn or the window left. */
export class NameField {
  #name = "";
  element = h("input.name", {
    spellcheck: false,
    oninput: () => this.#mark(this.element.value.trim() !== this.#name),
    onkeydown: (event) => this.#press(event),
    onblur: () => queueMicrotask(() => this.#left()),
  });

  constructor(rename) {
    this.element.commit = () => {
      if (!this.#isTyped) return;
      this.#name = this.element.value.trim();
      rename(this.#name);
      this.#mark(false);
    };
  }

  show(name, label, disabled) {
    this.#name = name;
    Object.assign(this.element, { ariaLabel: `Name of ${label}`, disabled });
    if (!this.#isTyped && this.element.value !== name) this.element.value = name;
  }

  get #isTyped() {
    return this.element.classList.contains("typed");
  }

  #mark(typed) {
    this.element.classList.toggle("typed", typed);
    events.dispatchEvent(new Event("typed"));
  }

  #press({ key, isComposing }) {
    if (isComposing) return;
    if (key === "Enter") this.element.commit();
    if (key === "Escape") {
      this.element.value = this.#name;
      this.#mark(false);
    }
  }

  #left() {
    if (this.element.isConnected && document.activeElement !== this.element) this.element.commit();
  }
}
