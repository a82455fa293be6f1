// The header row and the site's locale: what they are now, and the way to set them.

import { ask } from "../api.js";
import { form } from "../controls.js";
import { fill, h } from "../dom.js";
import { change } from "../session.js";

const LOCALE_FROM = {
  taught: "It was taught.",
  options: "The workbench was started with it.",
  page: "It is the page's own language.",
};

let last = {}; // it stands in until the next answer, so that the inspector keeps its height

export function reading(page, table) {
  const section = h("section", { "aria-label": "Reading" }, h("h3", "Reading"));
  const show = (found) =>
    fill(section, h("h3", "Reading"), found.header && headerRow(page, table, found.header), locale(page, found));
  const said = { page: page.name, table: table.number };
  function arrive(found) {
    const isNew = JSON.stringify(last) !== JSON.stringify({ ...said, found });
    last = { ...said, found };
    if (isNew || section.children.length === 1) show(found);
  }
  if (last.page === said.page && last.table === said.table) show(last.found);
  ask("reading", said).then(arrive, () => section.remove()); // the view tells why
  return section;
}

function headerRow(page, table, { row, texts }) {
  const input = h("input.grow", { type: "number", min: 0, placeholder: "none", value: row ?? "" });
  const set = () =>
    change([{ type: "HeaderIs", table: table.number, row: input.value ? Number(input.value) : null }], page);
  return setting("Header row", input, set, texts.length ? h("bdi", texts.join(" · ")) : "Rows count from 0.");
}

function locale(page, found) {
  const input = h("input.grow", { placeholder: "none", required: true, value: found.locale ?? "" });
  const set = () => change([{ type: "LocaleIs", locale: input.value.trim() }], page);
  return setting("Site locale", input, set, LOCALE_FROM[found.locale_from] ?? "Give one such as pt_BR or en_GB.");
}

function setting(text, input, submit, remark) {
  const set = h("button", { "aria-label": `Set the ${text.toLowerCase()}`, "data-key": text }, "Set");
  Object.assign(input, { ariaLabel: text }).dataset.key = `${text} field`;
  return [
    form(".row", submit, h("label.field.grow", h("span.faint", text), input), set),
    h("p.small.faint.clip", remark),
  ];
}
