// The steps that fit the database to a changed schema.

import { button } from "../controls.js";
import { h } from "../dom.js";

const listed = (steps) =>
  h(
    "ul.findings.card",
    steps.map((text) => h("li", text)),
  );

/** `migrate` hears whether a loss of data was accepted. */
export function migration({ steps, loses_data }, migrate) {
  const agreed = h("input", { type: "checkbox" });
  const go = button("Migrate and load", () => migrate(agreed.checked), "primary", { disabled: loses_data });
  agreed.onchange = () => {
    go.disabled = !agreed.checked;
  };
  return h(
    ".card.padded.stack",
    h("h2", "The database must first be fitted to the schema"),
    h("p.faint", "Nothing has been stored or changed yet."),
    listed(steps),
    h(".row", go, loses_data && h("label.row", agreed, "I accept that data is lost")),
  );
}

export const migrated = (steps) =>
  steps.length > 0 && h("details", h("summary", "The database was fitted to the schema"), h(".stack", listed(steps)));
