// The Review view: one queue, most frequent first.

import { button, chips, empty, form, note, tabs } from "./controls.js";
import { counted, figure, fileName, fill, h, sentence } from "./dom.js";
import { runJob } from "./jobs.js";
import { partName } from "./page/sidebar.js";
import { href, remember } from "./route.js";
import { change, state } from "./session.js";

const KINDS = {
  column: ["Unmatched", "warn"],
  guess: ["Guess", "info"],
  "near miss": ["Near miss", "warn"],
  reject: ["Reject", "bad"],
  conflict: ["Conflict", "bad"],
  duplicate: ["Duplicate", "info"],
  drift: ["Drift", "warn"],
  warning: ["Warning", ""],
};

let queue; // the last one, which is shown while the next is made

export function reviewView(root, { kind = "all" }) {
  const [scope, progress, bar, list] = [h("p.faint", "Reading the pages…"), h("div"), h("div"), h("div")];
  const sheet = h(".sheet", h("header.row.reviewing", h(".grow", h("h1", "Review"), scope), progress), bar, list);
  let turn = 0;

  function draw(next = kind) {
    const of = (one) => queue.items.filter((item) => one === "all" || item.kind === one);
    remember("review", { kind: (kind = Object.hasOwn(KINDS, next) ? next : "all") });
    scope.textContent =
      `What wants a look in ${counted(queue.read, "page")} and the database, most frequent first.` +
      (queue.unread
        ? ` ${counted(queue.unread, "more loaded page")} could not be read here; open them to see their columns.`
        : "");
    const items = [
      ["all", "All", queue.items.length],
      ...Object.entries(KINDS).map(([id, [text]]) => [id, text, of(id).length]),
    ];
    fill(bar, tabs("Kinds", items, kind, draw));
    fill(
      list,
      h(
        "ul.card",
        { "aria-label": "Queue" },
        of(kind).map((item, at) => entry(item, at, settle)),
        !of(kind).length &&
          h(
            "li",
            empty(
              "Nothing to review",
              kind === "all"
                ? "Every column has its concept, and nothing was refused. Conflicts, duplicates and drift show here after a load."
                : "There is nothing of this kind.",
            ),
          ),
      ),
      queue.total > queue.items.length &&
        h("p.note.faint", `${figure(queue.total - queue.items.length)} rarer ones appear as these are settled.`),
    );
  }

  /** It leaves the list at once; reading every page again may take a while. */
  async function settle(item, { changes, page, header }) {
    if (!(await change(changes, page && { name: page }, header)) || !queue.items.includes(item)) return;
    queue = { ...queue, total: queue.total - 1, items: queue.items.filter((other) => other !== item) };
    draw();
  }

  async function changed() {
    if (!state.classes)
      return fill(
        root,
        empty(
          "There is nothing to review yet",
          "Pages are reviewed against a model.",
          h("a.button.primary", { href: "#model" }, "Go to the model"),
        ),
      );
    const mine = ++turn;
    if (!sheet.isConnected) fill(root, sheet);
    try {
      fill(progress);
      const found = await runJob("review", {}, progress, () => root.isConnected);
      if (mine !== turn) return;
      queue = found;
      draw();
    } catch (error) {
      if (mine === turn)
        fill(progress, note("bad", sentence(error.message), " ", button("Try again", changed, "link")));
    }
  }

  if (queue) draw();
  changed();
  return { changed };
}

function entry(item, number, settle) {
  const [kind, tone] = KINDS[item.kind];
  const to = ({ page, table, field, spot }) => href("page", { page, table, field, spot });
  const place = (one) =>
    h(
      "a",
      { href: to(one), title: one.shown },
      one.text && h("bdi", `“${one.text}” in `),
      fileName(one.shown),
      one.table && `, ${partName(one.table).toLowerCase()}`,
    );
  const fix = (one, at) =>
    button(one.text, () => settle(item, one), "small.clip", { title: one.text, "data-key": `fix ${number} ${at}` });
  const locale = h("input.small", { placeholder: "pt_BR", size: 7, required: true, "aria-label": "Site locale" });
  const setLocale = () =>
    settle(item, { changes: [{ type: "LocaleIs", locale: locale.value.trim() }], page: item.places[0].page });
  const fixes = item.detail.includes("--locale")
    ? [form(".row", setLocale, locale, h("button.small", "Set the site's locale"))]
    : item.fixes.map(fix);
  return h(
    "li.item",
    h(".often", item.unit && [h("b", figure(item.count)), item.unit + (item.count === 1 ? "" : "s")]),
    h(
      ".stack",
      h("p", h(`span.badge.${tone}`, kind), " ", h("b", h("bdi", item.title))),
      h("p.faint", sentence(item.detail)),
      item.samples.length > 0 && h(".chips", chips(item.samples)),
      h(".row.wrap.small.places", item.places.map(place)),
    ),
    h(
      ".row.wrap.fixes",
      fixes,
      !fixes.length && item.places[0] && h("a.button.small", { href: to(item.places[0]) }, "Fix in the page"),
    ),
  );
}
