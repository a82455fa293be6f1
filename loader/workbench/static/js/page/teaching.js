// Point and teach: the examples that the user has pointed at on one page, and what came of them.

import { ask, latest } from "../api.js";
import { swatch } from "../colours.js";
import { button, chooser, note } from "../controls.js";
import { counted, debounced, fill, h, sentence } from "../dom.js";
import { send, undo } from "../session.js";
import { showPicker } from "./picker.js";
import { wrapperButton } from "./wrapper.js";

/** An attribute may be called as a member of every object is, such as `constructor`. */
const textsOf = ({ values }, name) => (Object.hasOwn(values, name) ? values[name] : undefined);

export class Teaching {
  element = h(".teaching");
  #page = null;
  #classes = {}; // the attributes of each
  #class = null;
  #examples = []; // each has a `class`, and `values`: a list of texts by attribute
  #taught = "[]"; // the examples that the server has, as JSON
  #open = null; // the example that the next click adds to
  #outcome = null;
  #hidden = h("details.hidden-values", { ontoggle: () => this.#drawHidden() });
  #askPointing = latest();

  /** With each new reading of the page. Examples that were not taught yet are kept. */
  async show(page) {
    const { classes, examples, outcome } = await this.#askPointing("pointing", { page: page.name });
    const isOther = page.digest !== this.#page?.digest || JSON.stringify(examples) !== this.#taught;
    [this.#page, this.#classes, this.#outcome] = [page, classes, outcome];
    if (isOther) [this.#examples, this.#taught, this.#open] = [examples, JSON.stringify(examples), null];
    const known = [this.#class, examples.at(-1)?.class, page.tables.find((one) => one.class)?.class];
    this.#class = known.find((name) => Object.hasOwn(classes, name ?? "")) ?? Object.keys(classes)[0];
    this.#draw();
  }

  /** Ask what was pointed at. */
  point(pointed) {
    if (!this.#page || !pointed.choices.length) return;
    const say = (attribute, text) => this.#add(attribute, text, pointed.record);
    showPicker(pointed, this.#class, this.#classes[this.#class], say);
  }

  async #add({ name, many }, text, record) {
    this.#open ??= await this.#exampleOf(record ?? this.#onlyRecord(name), name);
    const example = this.#open;
    example.values[name] = many ? [...new Set([...(textsOf(example, name) ?? []), text])] : [text];
    const isWhole = this.#classes[this.#class].every((one) => textsOf(example, one.name) && !one.many);
    if (isWhole) await this.#teach();
    else this.#draw();
  }

  /** Where a page has one record, a value is of that one; unless it may be the same attribute of one that was missed. */
  #onlyRecord(attribute) {
    const [table, ...others] = this.#page.tables.filter((one) => one.class === this.#class && !one.read_with);
    if (!table || others.length || table.records > 1) return null;
    const mayBeMissed = table.shape !== "record" && table.columns.some((one) => one.attribute === attribute);
    return mayBeMissed ? null : { table: table.number, number: 0 };
  }

  /** A click on a record that was found corrects that record, which its name tells from the others. */
  async #exampleOf(record, attribute) {
    const isOfClass = record && this.#page.tables.find((one) => one.number === record.table)?.class === this.#class;
    const said = isOfClass && { page: this.#page.name, table: record.table, record: record.number };
    const values = said ? (await ask("example", said)).values : {};
    const names = Object.keys(values);
    const isIt = (one) => names.length > 0 && names.every((name) => `${one.values[name]}` === `${values[name]}`);
    const isOnly = said && this.#onlyRecord(attribute);
    const earlier = this.#examples.find((one) => one.class === this.#class && (isOnly || isIt(one)));
    if (!earlier) this.#examples.push({ class: this.#class, values });
    return earlier ?? this.#examples.at(-1);
  }

  async #teach() {
    const examples = this.#examples.filter((one) => Object.keys(one.values).length);
    [this.#examples, this.#open] = [examples, null];
    fill(this.element, h("section", h("p.faint", "Looking for the other records…")));
    if (examples.length) await send("teach", { page: this.#page.name, digest: this.#page.digest, examples });
    else if (this.#taught !== "[]") await undo();
    this.#draw();
  }

  #draw() {
    const isDue = JSON.stringify(this.#examples) !== this.#taught;
    const classes = Object.keys(this.#classes).map((name) => [name, name]);
    const reclass = (name) => {
      [this.#class, this.#open] = [name, null];
      this.#draw();
    };
    const wrappers = new Set(this.#page.tables.map((one) => one.wrapper?.name).filter(Boolean));
    fill(
      this.element,
      h(
        "section",
        classes.length > 1 &&
          h(
            "label.row",
            h("span.faint", "Class"),
            chooser("Class to teach", classes, this.#class, reclass, { className: "grow" }),
          ),
        h("p.small", this.#advice(isDue)),
        !isDue && this.#said(),
      ),
      this.#examples.map((one, place) => this.#card(one, place + 1)),
      (isDue || wrappers.size > 0) &&
        h(
          "section.actions",
          h(
            ".row.wrap",
            isDue && button(this.#taught === "[]" ? "Find the others" : "Teach again", () => this.#teach(), "primary"),
            isDue && this.#open && button("Another record", () => this.#reopen({ class: this.#class, values: {} })),
            [...wrappers].map(wrapperButton),
          ),
        ),
      h("section", this.#hidden),
    );
    this.#drawHidden();
  }

  #advice(isDue) {
    if (this.#open) return "Click the other values of this record. Its heading may give one too.";
    if (this.#examples.length && !isDue)
      return "Is a record missed, or a value wrong? Click the right value in the page.";
    return "Click a text, a link or a picture of one record, or select a part of a text, and say what it is.";
  }

  #said() {
    if (!this.#outcome) return null;
    const { effect, notes, problems } = this.#outcome;
    const tone = problems.length || effect === "none" ? "warn" : effect === "changes" ? "good" : "info";
    return [problems.map((text) => note("warn", sentence(text))), notes.length > 0 && note(tone, notes.join(" "))];
  }

  #reopen(example) {
    if (!this.#examples.includes(example)) this.#examples.push(example);
    [this.#open, this.#class] = [example, example.class];
    this.#draw();
  }

  #card(example, number) {
    const isOpen = example === this.#open;
    const drop = (name) => {
      delete example.values[name];
      this.#reopen(example);
    };
    const remove = () => {
      this.#examples = this.#examples.filter((one) => one !== example);
      if (isOpen) this.#open = null;
      this.#draw();
    };
    const line = ({ name, required }) => {
      const texts = textsOf(example, name);
      if (!texts && !isOpen) return null;
      return h(
        ".row.small",
        swatch(example.class, name),
        h("b", name),
        texts
          ? h("bdi.clip.grow", { title: texts.join("\n") }, texts.join(", "))
          : h("span.faint.grow", required ? "needed" : "–"),
        texts &&
          button("✕", () => drop(name), "plain.small", { "aria-label": `Take ${name} out of example ${number}` }),
      );
    };
    return h(
      "section.example",
      { "aria-label": `Example ${number}`, "aria-current": isOpen },
      h(
        "header.row",
        h("h3.grow", `Example ${number}`),
        !isOpen &&
          button("Add to it", () => this.#reopen(example), "link", { "aria-label": `Add to example ${number}` }),
        button("Remove", remove, "link", { "aria-label": `Remove example ${number}` }),
      ),
      (this.#classes[example.class] ?? []).map(line),
    );
  }

  /** Some values stand only in a page's data or its hidden fields, where no click can reach them. */
  #drawHidden() {
    const summary = h("summary.small", "Values that the page does not show");
    if (!this.#hidden.open) return fill(this.#hidden, summary);
    if (this.#hidden.querySelector("input")) return null;
    const [list, askHidden] = [h(".stack"), latest()];
    const entry = ({ name, text }) => {
      const pick = ({ currentTarget }) =>
        this.point({ choices: [{ kind: "text", text }], box: currentTarget.getBoundingClientRect(), record: null });
      return button([h("span.faint.clip", name), h("bdi.clip", text)], pick, "plain.small", {
        "aria-label": `${name}: ${text}`,
      });
    };
    const find = async () => {
      const { values, more } = await askHidden("hidden", {
        page: this.#page.name,
        name: this.#class,
        search: search.value,
      });
      fill(
        list,
        values.map(entry),
        more > 0 && h("p.small.faint", `${counted(more, "more value")}; search to find one.`),
      );
      if (!values.length) fill(list, h("p.small.faint", "There is none."));
    };
    const search = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search hidden values",
      oninput: debounced(find),
    });
    fill(this.#hidden, summary, search, list);
    return find();
  }
}
