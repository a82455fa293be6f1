// A wrapper's file, to see and to edit.

import { ask } from "../api.js";
import { button, dialog, note } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { poll, state, tell } from "../session.js";

export const wrapperButton = (name) =>
  button("See the wrapper", () => showWrapper(name), "", { title: name, "data-key": `wrapper ${name}` });

async function showWrapper(name) {
  const { text } = await ask("wrapper", { name });
  const editor = h("textarea.wrapper", { value: text, spellcheck: false, "aria-label": "The wrapper's text" });
  const [fault, { revision }] = [h(""), state];
  // A fault is shown here, beside the text that has it, and the text stays.
  const apply = async () => {
    try {
      const answer = await ask("edit_wrapper", { revision, name, text: editor.value });
      box.close();
      await poll();
      tell(answer);
    } catch (error) {
      fill(fault, note("bad", sentence(error.message)));
    }
  };
  const box = dialog(
    `The wrapper ${name}`,
    h(
      "p.small.faint",
      "It says where the records and their values are, in CSS selectors. Every load of this site uses it.",
    ),
    editor,
    fault,
    h(".row", h(".grow"), button("Apply", apply, "primary")),
  );
}
