// One item of the queue: what is at stake, what was found and where, and the buttons that settle it.

import { ask } from "../api.js";
import { button, chips, form } from "../controls.js";
import { counted, figure, fileName, h, sentence } from "../dom.js";
import { partName } from "../page/sidebar.js";
import { go, href } from "../route.js";
import { poll, state } from "../session.js";

export const KINDS = {
  failed: ["Failed", "bad"],
  degraded: ["Degraded", "bad"],
  drift: ["Drift", "warn"],
  "near miss": ["Near miss", "warn"],
  empty: ["No records", "warn"],
  column: ["Unmatched", "warn"],
  missing: ["Missing", "warn"],
  reject: ["Reject", "bad"],
  conflict: ["Conflict", "bad"],
  duplicate: ["Duplicate", "info"],
  guess: ["Guess", "info"],
  warning: ["Warning", ""],
  unused: ["Unused", ""],
};

const address = ({ page, table, field, spot }) => href("page", { page, table, field, spot });

/** `settle(item, changes, page, header)` makes a correction, and `mark(items, dismissed)` dismisses or restores. */
export function entry(item, settle, mark) {
  const [kind, tone] = KINDS[item.kind];
  const verb = item.dismissed ? "Restore" : "Dismiss";
  const fixes = item.dismissed ? [] : item.fixes.map((fix, at) => control(item, fix, at, settle));
  const [first] = item.places;
  const toPage = ["warning", "failed"].includes(item.kind) ? "See the page" : "Fix in the page";
  return h(
    "li.item",
    h(".stake", item.records > 0 && [h("b", figure(item.records)), item.records === 1 ? "record" : "records"]),
    h(
      ".stack",
      h("p", h(`span.badge.${tone}`, kind), " ", h("b", h("bdi", item.title))),
      h("p.faint", sentence(item.message)),
      item.samples.length > 0 && h(".chips", chips(item.samples)),
      h(
        ".row.wrap.small.places",
        item.places.map(link),
        item.page_count > 1 && h("span.faint", `${counted(item.page_count, "page")} in all`),
      ),
    ),
    h(
      ".row.wrap.fixes",
      fixes,
      !fixes.length && first && !item.dismissed && h("a.button.small", { href: address(first) }, toPage),
    ),
    button(verb, () => mark([item], !item.dismissed), "plain.small", { "data-key": `${verb} ${item.id}` }),
  );
}

function link(place) {
  return h(
    "a",
    { href: address(place), title: place.shown },
    place.text && h("bdi", `“${place.text}” in `),
    fileName(place.shown),
    place.table && `, ${partName(place.table).toLowerCase()}`,
  );
}

/** Its key is the item's own, so that the focus never passes to the button of the next item. */
function control(item, fix, at, settle) {
  if (fix.action === "locale") {
    const locale = h("input.small", { placeholder: "pt_BR", size: 7, required: true, "aria-label": "Site locale" });
    const submit = () => settle(item, [{ type: "LocaleIs", locale: locale.value.trim() }], fix.page);
    return form(".row", submit, locale, h("button.small", fix.text));
  }
  const press = {
    change: () => settle(item, fix.changes, fix.page, fix.header),
    repair: () => settle(item, [{ type: "Repair", pages: item.pages }]),
    load: () => toLoad(item.pages),
  }[fix.action];
  return button(fix.text, press, "small.clip", { title: fix.text, "data-key": `fix ${at} ${item.id}` });
}

/** Data loads the open pages. */
async function toLoad(pages) {
  const open = new Set(state.pages.map((page) => page.name));
  for (const location of pages.filter((name) => !open.has(name))) await ask("open_page", { location });
  await poll();
  go("data");
}
