// The diagram, and each class with the names, cardinalities and key that can be changed.
// All is brought up to date in place, so that no click, typed name or scroll position is lost to a new drawing.

import { quietly } from "../api.js";
import { swatch } from "../colours.js";
import { button, chooser, note } from "../controls.js";
import { counted, fill, h } from "../dom.js";
import { grid } from "../grid.js";
import { state } from "../session.js";
import { edit, NameField } from "./edits.js";

const HOLDS = [
  ["", "one value"],
  ["set", "a set"],
  ["list", "a list"],
  ["bag", "a bag"],
];
const HEADINGS = ["Name", "Type", "Holds", "Key", "Concept"];

export class Classes {
  #diagram = h("img", { alt: "Diagram of the classes and their relationships" });
  #hint = h("div");
  #cards;
  #checking = false;
  element = h(".stack", h(".card.diagram", { tabIndex: 0 }, this.#diagram), this.#hint);

  constructor(showConcept) {
    this.#cards = new Parts(h(".stack"), () => new ClassCard(showConcept));
    this.element.append(this.#cards.element);
  }

  show(model) {
    this.#diagram.src = `diagram.svg?revision=${state.revision}`;
    fill(this.#hint, hint(model));
    const largestFirst = model.classes.toSorted((one, other) => other.members.length - one.members.length);
    this.#cards.show(largestFirst, !model.editable);
    this.#checkKeys();
  }

  /** It reads pages, so only one check runs at a time. */
  async #checkKeys() {
    if (this.#checking) return;
    const { revision } = state;
    this.#checking = true;
    const found = await quietly("keys").catch(() => ({ classes: {} })); // the banner tells of a model's fault
    this.#checking = false;
    if (revision !== state.revision) this.#checkKeys();
    else for (const card of this.#cards.all) card.caution(found);
  }
}

function hint({ editable, bundled }) {
  if (!editable) return note("info", "The repository keeps several models. Start the workbench on one to edit it.");
  return h(
    "p.faint",
    "Click a name to change it. Its concept, its stored data and the file's comments are kept.",
    bundled && " This schema is bundled, so Save puts your edited copy in the project.",
  );
}

/** An element's children, one for each class or member. Each is known by its concept, which outlasts a rename. */
class Parts {
  #known = new Map();

  constructor(element, make) {
    Object.assign(this, { element, make });
  }

  get all() {
    return [...this.#known.values()];
  }

  show(items, ...more) {
    const known = new Map();
    for (const item of items) {
      let id = `${item.iri}`;
      while (known.has(id)) id += " again";
      known.set(id, this.#known.get(id) ?? this.make());
      known.get(id).show(item, ...more);
    }
    const same = `${[...known.keys()]}` === `${[...this.#known.keys()]}`;
    this.#known = known;
    if (same) return;
    const focused = document.activeElement;
    this.element.replaceChildren(...this.all.map((one) => one.element));
    if (this.element.contains(focused)) focused.focus({ preventScroll: true });
  }
}

class ClassCard {
  #field = new NameField((to) => this.#rename(to));
  #base = h("span.grow.faint");
  #merged = h("span.faint");
  #flag = h("span.badge.warn", { hidden: true }, "This key loses data");
  #caution = h(".caution", { "aria-live": "polite" });
  #rows;
  entity;

  constructor(showConcept) {
    const headings = HEADINGS.map((text) => h("th", text));
    const header = h("header.bar", this.#field.element, this.#base, this.#flag, this.#merged);
    this.element = h("section.card.class", header, grid("Members", headings, []), this.#caution);
    this.#rows = new Parts(this.element.querySelector("tbody"), () => new MemberRow(this, showConcept));
  }

  show(entity, locked) {
    const { name, key, bases, members } = entity;
    this.entity = entity;
    this.element.ariaLabel = `Class ${name}`;
    this.element.querySelector("table").ariaLabel = `Members of ${name}`;
    this.#field.show(name, name, locked);
    fill(this.#base, bases.length > 0 && `extends ${bases[0]}`);
    fill(this.#merged, key.length ? `Merged by ${key.join(", ")}` : "No key: each record is a row");
    this.#rows.show(members, locked);
  }

  caution({ classes, pages }) {
    const harm = Object.hasOwn(classes, this.entity.name) && classes[this.entity.name];
    this.#flag.hidden = !harm;
    const where = pages < state.pages.length ? `On ${pages} of the open pages` : "On the open pages";
    fill(
      this.#caution,
      harm.example && note("warn", merging(harm, where)),
      harm.keyless > 0 &&
        note("warn", `${where}, this key leaves out ${counted(harm.keyless, "record")} with a part of it missing.`),
    );
  }

  #rename(to) {
    edit(
      () => ({ type: "Rename", name: this.entity.name, to }),
      () => Object.assign(this.entity, { name: to }),
    );
  }
}

function merging({ records, rows, example }, where) {
  return [
    `${where}, this key merges ${counted(records, "record")} that disagree into ${counted(rows, "row")}. `,
    `The ${example.records} with the key “`,
    h("bdi", example.key.join(", ")),
    `” differ in ${example.differing.join(", ")}, and only one value is kept. `,
    "If they are different things, tick what tells them apart.",
  ];
}

class MemberRow {
  #field = new NameField((to) => this.#rename(to));
  #swatch = h("span.row");
  #type = h("td");
  #holds = chooser("Cardinality", HOLDS, "", (collection) => this.#hold(collection || null));
  #tick = h("input", { type: "checkbox", onchange: () => this.#rekey(this.#tick.checked) });
  #concept = h("td");
  #member;
  element = h(
    "tr",
    h("td", h(".row", this.#swatch, this.#field.element)),
    this.#type,
    h("td", this.#holds),
    h("td", this.#tick),
    this.#concept,
  );

  constructor(card, showConcept) {
    Object.assign(this, { card, showConcept });
  }

  show(member, locked) {
    const { name, type, required, collection, concept, iri, unit_of: unitOf } = member;
    const { name: owner, key } = this.card.entity;
    const [label, fixed] = [`${owner}.${name}`, locked || Boolean(unitOf)];
    this.#member = member;
    this.#field.show(name, label, fixed);
    fill(this.#swatch, swatch(owner, name));
    fill(this.#type, h("span.mono", type), required && [" ", h("span.badge", "required")]);
    Object.assign(this.#holds, { ariaLabel: `Cardinality of ${label}`, value: collection ?? "", disabled: fixed });
    Object.assign(this.#tick, {
      ariaLabel: `${label} is in the key`,
      checked: key.includes(name),
      disabled: locked || Boolean(collection),
    });
    fill(
      this.#concept,
      iri
        ? button(concept, () => this.showConcept(iri), "link", { title: iri })
        : h("span.faint", unitOf ? `the unit of ${unitOf}` : "not read from pages"),
    );
  }

  #said(type, more) {
    return { type, name: this.card.entity.name, member: this.#member.name, ...more };
  }

  #rename(to) {
    const renamed = () => {
      const { entity } = this.card;
      entity.key = entity.key.map((name) => (name === this.#member.name ? to : name));
      this.#member.name = to;
    };
    edit(() => this.#said("Rename", { to }), renamed);
  }

  #hold(collection) {
    edit(
      () => this.#said("CardinalityIs", { collection }),
      () => Object.assign(this.#member, { collection }),
    );
  }

  #rekey(ticked) {
    const members = () => {
      const others = this.card.entity.key.filter((name) => name !== this.#member.name);
      return ticked ? [...others, this.#member.name] : others;
    };
    edit(
      () => this.#said("KeyIs", { members: members() }),
      () => Object.assign(this.card.entity, { key: members() }),
    );
  }
}
