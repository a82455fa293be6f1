// Browsing and searching the ontology's concepts.

import { latest } from "../api.js";
import { chips, empty, note } from "../controls.js";
import { debounced, figure, fill, h } from "../dom.js";
import { KINDS, sharing, TermForm } from "./terms.js";

export class Concepts {
  #ask = latest();
  #search = h("input", {
    type: "search",
    placeholder: "Search terms, values and keywords",
    "aria-label": "Search concepts",
    oninput: debounced(() => this.read(this.model)),
  });
  #list = h(".list.scroll", { role: "group", "aria-label": "Concepts", "data-arrows": "" });
  #about = h(".stack");
  #form = new TermForm();
  element = h(
    ".card.concepts",
    h(".side", this.#search, this.#list),
    h(".concept.stack.scroll", this.#about, this.#form.element),
  );

  constructor(iri) {
    this.iri = iri;
  }

  async read(model, iri) {
    this.model = model;
    if (iri) [this.iri, this.#search.value] = [iri, ""];
    this.#draw(await this.#ask("concepts", { search: this.#search.value }));
  }

  #choose({ iri }, found) {
    this.iri = iri;
    this.#draw(found);
  }

  #draw(found) {
    const { concepts, total } = found;
    const chosen = concepts.find((one) => one.iri === this.iri) ?? concepts[0];
    const entry = (one) =>
      h(
        "button",
        {
          "aria-current": one === chosen,
          "data-key": one.iri,
          onclick: () => this.#choose(one, found),
        },
        h(`span.clip.grow.${one.name ? "" : "faint"}`, one.label),
        !one.name && one.kind === "class" && h("span.badge", "class"),
      );
    const group = (title, members) => members.length > 0 && [h("h3.group", title), members.map(entry)];
    fill(
      this.#list,
      group(
        "Classes",
        concepts.filter((one) => one.name && one.kind === "class"),
      ),
      group(
        "Properties",
        concepts.filter((one) => one.name && one.kind !== "class"),
      ),
      group(
        "Only in the ontology",
        concepts.filter((one) => !one.name),
      ),
      total > concepts.length && h("p.note.faint", `and ${figure(total - concepts.length)} more; search to find them`),
    );
    fill(
      this.#about,
      chosen
        ? about(chosen)
        : empty("No concept matches", "Try another word. Synonyms, values and keywords are searched too."),
    );
    this.#form.show(chosen, this.model.formats);
  }
}

function about(concept) {
  const terms = (kind) => [
    h("dt", KINDS[kind].plural),
    h(
      "dd.chips",
      concept[kind].length ? chips(concept[kind], kind === "pattern" ? "mono" : "") : h("span.faint", "none"),
      kind === "value" && concept.more_values > 0 && h("span.faint", `and ${figure(concept.more_values)} more`),
    ),
  ];
  return [
    h(
      "div",
      h(".row", h("h1", concept.label), concept.name && h("span.badge.info", concept.name)),
      h("p.faint.mono.clip", concept.iri),
    ),
    h("dl.terms", Object.keys(KINDS).map(terms), concept.unit && [h("dt", "Unit"), h("dd", concept.unit)]),
    concept.shared.map(([term, rivals]) => sharing(term, rivals)),
    !concept.name &&
      note(
        "info",
        "The schema does not use this concept. Add a class or an attribute for it in a text editor, and terms can be added here.",
      ),
  ];
}
