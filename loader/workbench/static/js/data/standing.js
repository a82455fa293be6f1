// In words: how a value was found, and what has become of it in its page.

import { note } from "../controls.js";
import { h, sentence } from "../dom.js";
import { partName } from "../page/sidebar.js";

export const FOUND_BY = {
  header: "by its label",
  spelling: "by a similar label",
  likeness: "by a similar label",
  values: "as a known value",
  data: "from embedded data",
  title: "from a heading",
  inclusion: "from a value within it",
  link: "from a link",
  rule: "by a correction",
  wrapper: "by a wrapper",
  set: "fixed value",
};

const KEPT = "The last load could not read it from this source, so the earlier value stands.";
const RECORD = {
  blank: "Its record is still there, but no longer gives this value.",
  gone: "Its record has gone, or has changed in a value that identifies it.",
  unknown: "Its record cannot be looked for, since the model no longer fits the database.",
};

export function where({ table, row, column }) {
  return [partName(table).toLowerCase(), row !== null && `row ${row}`, column !== null && `column ${column}`]
    .filter(Boolean)
    .join(", ");
}

/** `link` opens the page. `reveal` highlights what the record says in place of the value. */
export function standingNotes(origin, standing, link, reveal) {
  const { state, record, reason } = standing;
  const raw = [origin.evidence === "set" ? " It was fixed as “" : " It read “", h("bdi", origin.spot.raw), "”. "];
  const notes = [
    origin.kept && note("warn", h("b", "This value was kept from an earlier load. "), KEPT),
    origin.evidence === "data" && note("info", "This value comes from data embedded in the page, not from its text."),
  ];
  if (state === "gone")
    return [notes, note("bad", h("b", "The page is gone, or cannot be read. "), sentence(reason), raw)];
  if (state === "outside") return [notes, note("warn", h("b", "The page is not shown. "), sentence(reason), raw)];
  const isWell = state === "same" && record === "same";
  const page = state === "same" ? "The page is as it was loaded." : h("b", "The page has changed since it was loaded.");
  return [notes, note(isWell ? "good" : "warn", page, " ", fate(origin, standing, reveal), raw, link)];
}

function fate(origin, { state, record, spot, found }, reveal) {
  if (record === "differs")
    return ["The value is no longer in its place. Its record now says “", h("bdi", spot.raw), "”. ", found && reveal];
  if (record !== "same") return RECORD[record];
  const still = (state === "changed" || origin.kept) && "Its record still gives this value";
  const moved = where(spot) !== where(origin.spot) && `, now in ${where(spot)}`;
  const unseen = !found && origin.evidence !== "data" && " The value could not be highlighted in it.";
  return [still && [still, moved, "."], unseen];
}
