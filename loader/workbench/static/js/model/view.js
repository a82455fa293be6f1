// The Model view, and the first draft where there is no model.

import { latest } from "../api.js";
import { button, code, dialog, empty, note, tabs } from "../controls.js";
import { counted, fill, h, sentence } from "../dom.js";
import { grid } from "../grid.js";
import { runJob } from "../jobs.js";
import { showOpening } from "../page/opening.js";
import { remember } from "../route.js";
import { events, forget, poll, state } from "../session.js";
import { Classes } from "./classes.js";
import { Concepts } from "./concepts.js";
import { isEditing } from "./edits.js";

const ODL =
  /(?<remark>\/\/.*|\/\*[\s\S]*?\*\/)|\b(?<word>module|class|interface|extends|extent|keys?|attribute|relationship|inverse|struct|enum|typedef)\b/g;
const SQL = /(?<remark>--.*)|(?<quoted>'[^']*')|(?<!")\b(?<word>[A-Z]{2,})\b/g;

let redraw; // of the latest Model view
events.addEventListener("edited", () => redraw?.());

export function modelView(root, { tab: first = "classes", concept }) {
  const ask = latest();
  const [head, bar, body] = [h("header.stack"), h("div"), h(".stack")];
  const sheet = h(".sheet", head, bar, body);
  const concepts = new Concepts(concept);
  const classes = new Classes((iri) => show("concepts", iri));
  let [tab, model] = [first];

  function show(next, iri) {
    tab = next;
    remember("model", { tab });
    const items = [
      ["classes", "Classes", model.classes.length],
      ["concepts", "Concepts"],
      ["code", "ODL and SQL"],
      ["lessons", "Lessons", model.lessons.length],
    ];
    fill(bar, tabs("Model", items, tab, show));
    const shown = content(iri);
    if (!body.contains(shown)) fill(body, shown);
  }

  function content(iri) {
    if (tab === "code") return texts(model);
    if (tab === "lessons") return lessons(model);
    if (tab === "concepts") {
      concepts.read(model, iri);
      return concepts.element;
    }
    if (!isEditing()) classes.show(model);
    return classes.element;
  }

  /** While edits wait, the controls show what the user has set, and the model is asked for after the last. */
  async function changed() {
    if (!root.isConnected || isEditing()) return;
    if (!state.classes) {
      fill(root, state.fault ? unreadable() : drafting());
      return;
    }
    const answer = await ask("model");
    if (isEditing()) return;
    model = answer;
    if (!sheet.isConnected) fill(root, sheet);
    fill(head, heading(model));
    show(tab);
  }

  redraw = changed;
  changed();
  return { changed, listed: changed };
}

const unreadable = () => empty("The model cannot be read", "The banner above says where the fault is.");

function heading({ ontology, schema, warnings }) {
  const files = [
    ontology.length ? ["Ontology ", h("code", ontology.join(", ")), " and schema "] : "Schema ",
    h("code", schema.join(", ")),
  ];
  return [
    h("div", h("h1", "Model"), h("p.faint", files, ". Changes from Protégé or a text editor are picked up.")),
    warnings.map((text) => note("warn", text)),
  ];
}

function drafting() {
  if (!state.pages.length)
    return empty(
      "There is no model yet",
      "Open some pages, and one can be drafted from them.",
      button("Open pages…", showOpening, "primary"),
    );
  const progress = h(".stack");
  async function draft({ target }) {
    target.disabled = true;
    try {
      const { notes } = await runJob("draft", {}, progress);
      await poll();
      if (notes.length)
        dialog(
          "Notes on the draft",
          h(
            "ul.stack",
            notes.map((text) => h("li", sentence(text))),
          ),
        );
    } catch (error) {
      fill(progress, note("bad", sentence(error.message)));
    }
    target.disabled = false;
  }
  const box = empty(
    "There is no model yet",
    "A model is an ontology and a schema. Draft both from the open pages, then adjust them here.\nThe two files go into a new folder of the project.",
    button(`Draft from ${counted(state.pages.length, "page")}`, draft, "primary"),
  );
  box.append(progress);
  return box;
}

function texts(model) {
  const card = (title, remark, text, pattern) =>
    h(
      "section.card",
      { "aria-label": title },
      h("header.bar", h("h2", title), h("span.faint.clip", remark)),
      Object.assign(code(text, pattern), { tabIndex: 0 }),
    );
  return h(
    ".pair",
    card("ODL", model.schema.join(", "), model.odl, ODL),
    card("SQL", `for ${state.db}`, model.sql, SQL),
  );
}

function lessons(model) {
  if (!model.lessons.length)
    return h(
      ".card",
      empty(
        "Nothing has been taught yet",
        "Correct a page, or add a term to a concept. It is kept here, and serves every page like it.",
      ),
    );
  const entry = (one) =>
    h(
      "tr",
      h("td.narrow", h("span.badge", one.kind)),
      h("td.long", one.text, h("p.faint.mono", one.file)),
      h(
        "td.narrow",
        button("Forget", () => forget(one.id), "small", { "aria-label": `Forget ${one.text}` }),
      ),
    );
  return h(
    ".card",
    grid("Lessons", [h("th", "Kind"), h("th", `Kept in ${state.rules}`), h("th")], model.lessons.map(entry)),
  );
}
