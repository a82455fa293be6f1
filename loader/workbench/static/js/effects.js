// What the unsaved lessons add, change and remove on the other open pages. It is shown until they are saved.

import { latest } from "./api.js";
import { button, dialog } from "./controls.js";
import { counted, figure, fill, h } from "./dom.js";
import { grid } from "./grid.js";
import { go } from "./route.js";
import { state } from "./session.js";

const TONES = { removed: "bad", changed: "warn", added: "good" };
const askEffects = latest();
let drawn;

export async function drawEffects() {
  const strip = document.getElementById("effects");
  const standing = `${state.revision} ${state.listing}`;
  if (drawn === standing) return;
  drawn = standing;
  if (!state.steps.length || state.fault) return fill(strip);
  const isEmpty = !strip.hasChildNodes();
  strip.ariaBusy = true;
  const found = await askEffects("effects");
  strip.ariaBusy = false;
  if (drawn !== standing || (isEmpty && !found.compared && !found.left_out)) return;
  fill(strip, (found.compared > 0 || found.left_out > 0) && summary(found));
}

function summary(found) {
  const { compared, left_out, pages, counts } = found;
  const unread = left_out > 0 && h("span.faint", `${counted(left_out, "more page")} not compared.`);
  if (!pages)
    return [h("span", `The unsaved lessons change nothing on ${counted(compared, "other open page")}.`), unread];
  return [
    h("span", `The unsaved lessons reach ${figure(pages)} of ${counted(compared, "other open page")}. Records there:`),
    Object.keys(TONES).map(
      (kind) => counts[kind] > 0 && h(`span.badge.${TONES[kind]}`, `${figure(counts[kind])} ${kind}`),
    ),
    button("Show them", () => showRecords(found), "small"),
    unread,
  ];
}

function showRecords({ rows, counts }) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const open = ({ page, table }) => {
    box.close();
    go("page", { page, table });
  };
  const entry = (row) =>
    h(
      "tr",
      h("td.narrow", h(`span.badge.${TONES[row.change]}`, row.change)),
      h(
        "td",
        button(row.shown, () => open(row), "link"),
      ),
      h("td", row.class),
      h("td.long", row.values.map(difference)),
    );
  const heads = ["Record", "Page", "Class", "Values"].map((text) => h("th", text));
  const box = dialog(
    "What saving would do to the other pages",
    h(".scroll.differences", grid("Records that differ", heads, rows.map(entry))),
    total > rows.length && h("p.faint", `The first ${figure(rows.length)} of ${figure(total)} are shown.`),
  );
}

function difference({ name, before, after }) {
  const isSame = before === after;
  return h(
    "p",
    h("span.faint", `${name} `),
    isSame
      ? h("bdi", after)
      : [before !== null && h("del", h("bdi", before)), " ", after !== null && h("ins", h("bdi", after))],
  );
}
