// What was decided of the chosen table and record, and the ways to correct it.

import { swatch } from "../colours.js";
import { button, chooser, empty, note } from "../controls.js";
import { counted, h, sentence } from "../dom.js";
import { change, state } from "../session.js";
import { columns, nearestClass } from "./columns.js";
import { reading } from "./reading.js";
import { partName } from "./sidebar.js";
import { wrapperButton } from "./wrapper.js";

const classOptions = () => Object.keys(state.classes).map((name) => [name, name]);

export function inspector(page, place, choose) {
  const table = page.tables.find((one) => one.number === place.table);
  if (!table)
    return empty(
      "Nothing to inspect",
      "No table, list or labelled value was found. Click a value in the page to teach it.",
    );
  return [
    tableSection(page, table, choose),
    columns(page, table, place.field, choose),
    titles(table),
    state.classes && reading(page, table),
  ];
}

/** Discard or Restore, whichever applies to a record. */
export function recordButton(page, table, record) {
  const type = ["loaded", "rejected"].includes(record.state) ? "Discard" : "Restore";
  const more = { "aria-label": `${type} record ${record.number}`, "data-key": `record ${record.number}` };
  return button(type, () => change([{ type, table: table.number, record: record.number }], page), "small", more);
}

export function recordDetails(page, table, record) {
  const reclass = (name) => change([{ type: "ClassIs", table: table.number, name, record: record.number }], page);
  return [
    h(
      "header.row",
      h("b", `Record ${record.number}`),
      h("span.grow.faint.small", record.state),
      classOptions().length > 1 &&
        chooser("Class of the record", [["", "Class…"], ...classOptions()], "", reclass, { className: "small" }),
      recordButton(page, table, record),
    ),
    h("p.small.faint.clip", h("bdi", record.texts.filter(Boolean).join(" · "))),
  ];
}

function tableSection(page, table, choose) {
  const say = (type, more) => change([{ type, table: table.number, ...more }], page);
  const heading = h("h2.grow.clip", partName(table.number));
  if (table.read_with) {
    const there = button(partName(table.read_with), () => choose({ table: table.read_with }), "link");
    return h("section", h("header.row", heading), h("p", "Its cells are read as a part of: ", there));
  }
  const rivals = (table.runners_up ?? []).filter((one, place) => one.support > 0 && (table.class || place));
  const nearest = !table.class && !table.passed_over && nearestClass(table);
  const support = `support is ${table.support}, and ${table.needed} is enough`;
  const correctable = state.classes && (table.number !== "page" || table.shape);
  return h(
    "section",
    { "aria-label": "Table" },
    h(
      "header.row",
      heading,
      table.records > 0 && h("span.faint.small", counted(table.records, "record")),
      correctable &&
        (table.passed_over || !table.columns.length
          ? button("Restore", () => say("Restore"), "small", { "aria-label": "Restore table", "data-key": "table" })
          : button("Discard", () => say("Discard"), "small", { "aria-label": "Discard table", "data-key": "table" })),
    ),
    !state.classes &&
      !state.fault &&
      note(
        "info",
        "There is no model yet, so nothing has a concept. ",
        h("a", { href: "#model" }, "Draft one from the open pages"),
        ".",
      ),
    correctable &&
      h(
        "label.row",
        h("span.faint", "Class"),
        chooser(
          "Class of the table",
          [...(table.class ? [] : [["", "none"]]), ...classOptions()],
          table.class ?? "",
          (name) => say("ClassIs", { name }),
          { className: "grow" },
        ),
      ),
    state.classes &&
      table.reason &&
      note(
        "warn",
        sentence(table.reason),
        " ",
        nearest &&
          !table.rule &&
          button(`Read it as ${nearest} anyway`, () => say("ClassIs", { name: nearest }), "link"),
      ),
    table.class && h("p.small", sentence([support, ...(table.evidence ?? []).map((one) => one.reason)].join("; "))),
    table.by_keywords?.length > 0 &&
      h("p.small", `Keywords choose among ${table.by_keywords.join(", ")} for each record.`),
    rivals.length > 0 &&
      h(
        ".row.wrap.small.runners",
        h("span.faint", "Runners-up"),
        rivals.map((one) =>
          button(`${one.class} ${one.support}`, () => say("ClassIs", { name: one.class }), "link", {
            title: one.reason,
          }),
        ),
      ),
    table.rule &&
      h(
        "p.small.faint",
        h("span.badge.info", "Rule"),
        ` Taught on ${table.rule.taught_on}. `,
        table.rule.doubts.map(sentence).join(" "),
      ),
    table.wrapper &&
      h(
        ".row",
        h("span.badge.info", "Wrapper"),
        h("span.small.faint.clip.grow", table.wrapper.name),
        wrapperButton(table.wrapper.name),
      ),
    table.further_blocks &&
      h("p.small.faint", `It goes on under ${counted(table.further_blocks.length, "further header")}.`),
  );
}

function titles(table) {
  const entry = (title) =>
    h(
      "li",
      h(".row", h("bdi.clip.grow", { title: title.text }, title.text), h("span.faint.small", title.kind)),
      Object.entries(title.gives).map(([name, text]) =>
        h(".row.small", swatch(table.class, name), h("b", name), h("bdi.clip", text ?? "in doubt")),
      ),
    );
  return table.titles?.length > 0 && h("section", h("h3", "Titles"), h("ul.stack", table.titles.map(entry)));
}
