// A table's columns: each with its concept, confidence, reasons and runners-up.

import { swatch } from "../colours.js";
import { button, chooser } from "../controls.js";
import { h, sentence } from "../dom.js";
import { change, state } from "../session.js";

const CERTAIN = 0.9;
const SURE = 0.75;
const UNSURE = 0.5;
let learnsSynonyms = true;

const percent = (score) => `${Math.round(100 * Math.min(score, 1))}%`;
const reasons = (option) => option.evidence.map((one) => one.reason).join("; ");

/** The class that the table has, or came nearest to. */
export const nearestClass = (table) => table.class ?? table.runners_up?.[0]?.class;

export function columns(page, table, chosen, choose) {
  const labels =
    table.number === "page"
      ? page.labels.filter(({ label }) => !table.columns.some((one) => one.header === label))
      : [];
  if (!table.columns.length && !labels.length) return null;
  const remember = (event) => {
    learnsSynonyms = event.target.checked;
  };
  return h(
    "section.columns",
    h("h3", ["record", "cards"].includes(table.kind) ? "Fields" : "Columns"),
    table.columns.map((one) => column(page, table, one, one.field === chosen, choose)),
    labels.map((one) => unknownLabel(page, table, one, one.label === chosen)),
    state.classes &&
      h(
        "label.row.small.faint",
        h("input", { type: "checkbox", checked: learnsSynonyms, onchange: remember }),
        "Also learn a corrected header as a synonym for every site",
      ),
  );
}

/** Those of the table's class; while it has none, those of every class, the nearest first. */
function attributeOptions(page, table) {
  const names = table.class
    ? [table.class]
    : [...new Set([nearestClass(table), ...Object.keys(page.attributes)])].filter(Boolean);
  return names.map((name) => [name, page.attributes[name].map((attribute) => [`${name}.${attribute}`, attribute])]);
}

function column(page, table, one, isChosen, choose) {
  const nearest = nearestClass(table);
  // In a table that falls short, what the column would be.
  const option = one.attribute ? one : table.class ? null : one.runners_up?.[0];
  const others = (one.runners_up ?? []).filter((other) => other !== option);
  const name = one.header && one.field.endsWith(".link") ? `${one.header} (link)` : one.header;
  const title = name || `${table.shape === "rows" ? "Column" : "Field"} ${one.field}`;
  const confirmable =
    one.attribute && one.score < CERTAIN && one.evidence[0]?.kind !== "rule" && table.shape !== "record";

  function say(value) {
    const [name, ...path] = value.split(".");
    const field = {
      type: "FieldIs",
      table: table.number,
      field: one.field,
      attribute: path.join(".") || null,
      here_only: !learnsSynonyms,
    };
    const needsClass =
      name && !table.class && !(table.rule && name === nearest) && Object.keys(state.classes).length > 1;
    choose({ table: table.number, field: one.field });
    change([...(needsClass ? [{ type: "ClassIs", table: table.number, name }] : []), field], page, one.header);
  }

  const runner = (other) =>
    button(`${other.attribute} ${percent(other.score)}`, () => say(`${nearest}.${other.attribute}`), "link", {
      title: sentence(reasons(other) || "no evidence"),
    });
  return h(
    ".column",
    { "aria-current": isChosen, role: "group", "aria-label": title },
    h(
      ".row",
      swatch(table.class, one.attribute),
      button(title, () => choose({ table: table.number, field: one.field }), "link.head", {
        "data-key": `head ${one.field}`,
      }),
      state.classes &&
        !table.passed_over &&
        chooser(
          `Concept of ${title}`,
          [["", "nothing"], ...attributeOptions(page, table)],
          option ? `${nearest}.${option.attribute}` : "",
          say,
          { "data-key": `concept ${one.field}` },
        ),
    ),
    h("p.small.faint.clip", { title: one.sample.join("\n") }, h("bdi", one.sample.join(" · ") || "empty")),
    option &&
      h(
        ".row.small.reasons",
        meter(option.score),
        h(
          "p",
          sentence(reasons(option) || "by its place"),
          " ",
          confirmable &&
            button("Confirm", () => say(`${nearest}.${one.attribute}`), "link", { "aria-label": `Confirm ${title}` }),
        ),
      ),
    others.length > 0 && h(".row.wrap.small.runners", h("span.faint", "Runners-up"), others.map(runner)),
  );
}

function unknownLabel(page, table, { label, sample }, isChosen) {
  const say = (attribute) =>
    change([{ type: "FieldIs", table: "page", field: label, attribute, here_only: !learnsSynonyms }], page, label);
  return h(
    ".column",
    { "aria-current": isChosen, role: "group", "aria-label": label },
    h(
      ".row",
      swatch(),
      h("span.head", label),
      chooser(`Concept of ${label}`, [["", "no term"], ...attributeOptions(page, table)], "", say),
    ),
    h("p.small.faint.clip", h("bdi", sample)),
  );
}

function meter(score) {
  return h(
    `span.meter.${score >= SURE ? "good" : score >= UNSURE ? "info" : "warn"}`,
    { title: "Confidence" },
    percent(score),
  );
}
