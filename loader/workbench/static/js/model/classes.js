// The diagram, and each class with the names, cardinalities and key that can be changed.

import { swatch } from "../colours.js";
import { button, chooser, note } from "../controls.js";
import { h } from "../dom.js";
import { grid } from "../grid.js";
import { change, state } from "../session.js";

const HOLDS = [
  ["", "one value"],
  ["set", "a set"],
  ["list", "a list"],
  ["bag", "a bag"],
];
// It stays in place while the next one loads, so that the classes under it do not jump.
const diagram = h("img", { alt: "Diagram of the classes and their relationships" });

export function classes(model, showConcept) {
  diagram.src = `diagram.svg?revision=${state.revision}`;
  const largestFirst = model.classes.toSorted((one, other) => other.members.length - one.members.length);
  return [
    h(".card.diagram", { tabIndex: 0 }, diagram),
    model.editable
      ? h(
          "p.faint",
          "Click a name to change it. Its concept, and the file's comments, stay as they are.",
          model.bundled && " This schema is bundled, so Save puts your edited copy in the project.",
        )
      : note("info", "The repository keeps several models. Start the workbench with --model to edit one."),
    largestFirst.map((one) => classCard(one, !model.editable, showConcept)),
  ];
}

function nameField(label, name, key, disabled, rename) {
  const onkeydown = ({ key: pressed, target }) => void (pressed === "Escape" && (target.value = name));
  const onchange = ({ target }) => target.value.trim() !== name && rename(target.value.trim());
  return h("input.name", {
    "aria-label": label,
    "data-key": key,
    value: name,
    spellcheck: false,
    disabled,
    onchange,
    onkeydown,
  });
}

function classCard({ name, iri, key, bases, members }, locked, showConcept) {
  const edit = (type, more) => change([{ type, name, ...more }]);
  const row = (one, place) => {
    const [member, label] = [one.name, `${name}.${one.name}`];
    const rekey = ({ target }) =>
      edit("KeyIs", { members: target.checked ? [...key, member] : key.filter((other) => other !== member) });
    const fixed = locked || Boolean(one.unit_of);
    return h(
      "tr",
      h(
        "td",
        h(
          ".row",
          swatch(name, member),
          nameField(`Name of ${label}`, member, `${iri} ${place}`, fixed, (to) => edit("Rename", { member, to })),
        ),
      ),
      h("td", h("span.mono", one.type), one.required && [" ", h("span.badge", "required")]),
      h(
        "td",
        chooser(
          `Cardinality of ${label}`,
          HOLDS,
          one.collection ?? "",
          (collection) => edit("CardinalityIs", { member, collection: collection || null }),
          { disabled: fixed },
        ),
      ),
      h(
        "td",
        h("input", {
          type: "checkbox",
          "aria-label": `${label} is in the key`,
          "data-key": `key ${label}`,
          checked: key.includes(member),
          disabled: locked || Boolean(one.collection),
          onchange: rekey,
        }),
      ),
      h(
        "td",
        one.iri
          ? button(one.concept, () => showConcept(one.iri), "link", { title: one.iri })
          : h("span.faint", one.unit_of ? `the unit of ${one.unit_of}` : "only from --set"),
      ),
    );
  };
  return h(
    "section.card.class",
    { "aria-label": `Class ${name}` },
    h(
      "header.bar",
      nameField(`Name of ${name}`, name, iri, locked, (to) => edit("Rename", { to })),
      h("span.grow.faint", bases.length > 0 && `extends ${bases[0]}`),
      h("span.faint", key.length ? `Merged by ${key.join(", ")}` : "No key: each record is a row"),
    ),
    grid(
      `Members of ${name}`,
      ["Name", "Type", "Holds", "Key", "Concept"].map((text) => h("th", text)),
      members.map(row),
    ),
  );
}
