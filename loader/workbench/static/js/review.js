// The Review view: one queue, site by site, with most records at stake first.

import { ask } from "./api.js";
import { button, empty, note, tabs, toast } from "./controls.js";
import { counted, figure, fill, h, sentence } from "./dom.js";
import { runJob } from "./jobs.js";
import { entry, KINDS } from "./review/entry.js";
import { remember } from "./route.js";
import { change, state } from "./session.js";

let queue; // the last one, which is shown while the next is made

export function reviewView(root, place) {
  const [scope, progress, bar, list] = [h("p.faint", "Reading the pages…"), h("div"), h("div"), h(".stack.sites")];
  const sheet = h(".sheet", h("header.row.reviewing", h(".grow", h("h1", "Review"), scope), progress), bar, list);
  const marks = new Map(); // by id, what was dismissed or restored since the queue that is being made was asked for
  const ranks = new Map(); // a site keeps its place during a visit, however few of its items are left
  let [tab, turn, isFresh] = [place.kind ?? "all", 0, false];

  const itemsOf = (name) =>
    queue.items.filter((item) =>
      name === "dismissed" ? item.dismissed : !item.dismissed && (name === "all" || item.kind === name),
    );

  function draw(next = tab) {
    tab = next === "dismissed" || Object.hasOwn(KINDS, next) ? next : "all";
    remember("review", { kind: tab });
    const unread = ` ${counted(queue.unread, "more source")} could not be read here; open them to see their columns.`;
    scope.textContent =
      `What wants a look in ${counted(queue.read, "page")} and the database, most records at stake first.` +
      (queue.unread ? unread : "");
    const kinds = Object.entries(KINDS).map(([id, [text]]) => [id, text, itemsOf(id).length]);
    const choices = [
      ["all", "All", itemsOf("all").length],
      ...kinds.filter(([id, , count]) => count || id === tab),
      ["dismissed", "Dismissed", itemsOf("dismissed").length],
    ];
    fill(bar, tabs("Kinds", choices, tab, draw));
    const rank = (name) => ranks.get(name) ?? ranks.size;
    const sites = [...Map.groupBy(itemsOf(tab), (item) => item.site)].sort(([a], [b]) => rank(a) - rank(b));
    const more = tab !== "dismissed" && queue.more > 0;
    fill(
      list,
      sites.map(([name, items]) => site(name, items)),
      !sites.length && !more && h(".card", nothingLeft(tab, isFresh)),
      more && h("p.note.faint", `${figure(queue.more)} more appear as these are settled.`),
    );
  }

  function site(name, items) {
    const verb = tab === "dismissed" ? "Restore" : "Dismiss";
    const label = { "aria-label": `${verb} all of ${name}` };
    return h(
      "section.card.site",
      h(
        "header.row",
        h("h2.clip", { title: name }, h("bdi", name)),
        h("span.grow.faint.small", counted(items.length, "item")),
        items.length > 1 && button(`${verb} all`, () => mark(items, tab !== "dismissed"), "plain.small", label),
      ),
      h(
        "ul",
        { "aria-label": `Queue of ${name}` },
        items.map((item) => entry(item, settle, mark)),
      ),
    );
  }

  /** It leaves the list at once; reading every page again may take a while. */
  async function settle(item, changes, page, header) {
    if (!(await change(changes, page, header)) || !queue.items.includes(item)) return;
    queue = { ...queue, items: queue.items.filter((other) => other !== item) };
    draw();
  }

  async function mark(items, dismissed) {
    await ask("dismiss", { items: items.map(({ kind, about, where }) => ({ kind, about, where })), dismissed });
    for (const { id } of items) marks.set(id, dismissed);
    show(queue);
    const what = items.length > 1 ? counted(items.length, "item") : `“${items[0].title}”`;
    const action = button("Undo", () => mark(items, !dismissed), "plain.small", { "aria-label": "Take that back" });
    toast(`${dismissed ? "Dismissed" : "Restored"} ${what}.`, { action });
    if (queue.more && !itemsOf("all").length) changed();
  }

  function show(found) {
    for (const item of found.items) item.dismissed = marks.get(item.id) ?? item.dismissed;
    queue = found;
    draw();
  }

  async function changed() {
    if (!state.classes) {
      const toModel = h("a.button.primary", { href: "#model" }, "Go to the model");
      fill(root, empty("There is nothing to review yet", "Pages are reviewed against a model.", toModel));
      return;
    }
    const mine = ++turn;
    isFresh = false;
    marks.clear();
    if (!sheet.isConnected) fill(root, sheet);
    try {
      fill(progress);
      const found = await runJob("review", {}, progress, () => root.isConnected);
      if (mine !== turn) return;
      isFresh = true;
      for (const item of found.items) if (!ranks.has(item.site)) ranks.set(item.site, ranks.size);
      show(found);
    } catch (error) {
      const again = button("Try again", changed, "link");
      if (mine === turn) fill(progress, note("bad", sentence(error.message), " ", again));
    }
  }

  if (queue) draw();
  changed();
  return { changed };
}

function nothingLeft(tab, isFresh) {
  if (!isFresh) return h("p.empty.faint", "Reading the pages again…");
  if (tab === "dismissed") return empty("Nothing is dismissed", "What you dismiss waits here, and can be restored.");
  const hint = "Conflicts, duplicates and sources that are not well show here after a load.";
  return empty("Nothing to review", tab === "all" ? hint : "There is nothing of this kind.");
}
