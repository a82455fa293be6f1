// Adding a term to a concept. A pattern or a format is tried on a page's cells as it is typed.

import { latest } from "../api.js";
import { chips, form, note } from "../controls.js";
import { counted, debounced, figure, fileName, fill, h, sentence } from "../dom.js";
import { recent } from "../page/view.js";
import { change, state } from "../session.js";

export const KINDS = {
  synonym: { plural: "Synonyms", hint: "Another header or label that means this concept." },
  value: { plural: "Values", hint: "A value that shows the concept wherever it stands, such as the name of a city." },
  keyword: { plural: "Keywords", hint: "A word that shows the concept and stays in the value, such as “Street”." },
  marker: { plural: "Markers", hint: "A word that shows the concept and is dropped from the value, such as “Tel.”." },
  format: { plural: "Formats", hint: "A built-in format that the values have." },
  pattern: { plural: "Patterns", hint: "A regular expression, in Python's syntax, for a whole value." },
};

export const sharing = (term, rivals) =>
  note(
    "warn",
    "“",
    h("bdi", term),
    `” is also a synonym of ${rivals.join(" and ")}. A column with that header may be read as either.`,
  );

export class TermForm {
  #askRivals = latest();
  #rivals = h("div", { "aria-live": "polite" });
  #ask = latest();
  #try = debounced(() => this.#trial(), 150);
  #kind = h(
    "select",
    { "aria-label": "Kind of term", onchange: () => this.#draw() },
    Object.keys(KINDS).map((kind) => h("option", kind)),
  );
  #text = h("input.grow", { "aria-label": "Term", spellcheck: false, oninput: this.#try });
  #format = h("select.grow", { "aria-label": "Format", onchange: this.#try });
  #page = h("select.small", { "aria-label": "Page to try it on", onchange: this.#try });
  #hint = h("p.faint");
  #tried = h(".stack", { role: "group", "aria-label": "Trial", "aria-live": "polite" });
  #onPage = h("label.row.faint", "Tried on", this.#page);
  element = form(
    ".adding.stack",
    () => this.#add(),
    h("h3", "Add a term"),
    h(".row", this.#kind, this.#text, this.#format, h("button.primary", "Add")),
    this.#hint,
    this.#rivals,
    this.#onPage,
    this.#tried,
  );

  /** The form is hidden unless the schema uses the concept. */
  show(concept, formats) {
    [this.concept, this.element.hidden] = [concept, !concept?.name];
    if (!this.#format.length) {
      fill(
        this.#format,
        formats.map((name) => h("option", name)),
      );
      fill(
        this.#page,
        state.pages.map(({ name, shown }) =>
          h("option", { value: name, selected: name === recent.page }, fileName(shown)),
        ),
      );
    }
    this.#draw();
  }

  get #said() {
    return this.#kind.value === "format" ? this.#format.value : this.#text.value;
  }

  #draw() {
    const kind = this.#kind.value;
    [this.#text.hidden, this.#format.hidden] = [kind === "format", kind !== "format"];
    this.#text.classList.toggle("mono", kind === "pattern");
    this.#hint.textContent = KINDS[kind].hint;
    this.#onPage.hidden = this.#tried.hidden = !["format", "pattern"].includes(kind) || !this.#page.length;
    this.#trial();
  }

  async #flag() {
    const text = this.#kind.value === "synonym" && this.concept?.name ? this.#text.value.trim() : "";
    const { rivals } = await this.#askRivals("rivals", { concept: this.concept?.iri ?? "", text });
    fill(this.#rivals, rivals.length > 0 && sharing(text, rivals));
  }

  async #trial() {
    this.#flag();
    if (this.#tried.hidden) return;
    try {
      const { tried, count, matches, others } = await this.#ask("trial", {
        page: this.#page.value,
        [this.#kind.value]: this.#said,
      });
      const short = (texts) => texts.map((text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text));
      fill(
        this.#tried,
        h("b", `Matches ${figure(count)} of ${counted(tried, "different cell")}`),
        h(
          ".chips",
          chips(
            short(matches).map((text) => `✓ ${text}`),
            "good",
          ),
          chips(short(others)),
        ),
      );
    } catch (error) {
      fill(this.#tried, note("bad", sentence(error.message)));
    }
  }

  async #add() {
    const [kind, text] = [this.#kind.value, this.#said];
    const added = await change([{ type: "AddTerm", kind, concept: this.concept.name, text }]);
    // The next term may be in the field already.
    if (added && kind !== "pattern" && this.#text.value === text) this.#text.value = "";
    this.#flag();
  }
}
