// The Data view: loading, what changed, the stored tables, and SQL.

import { ask, latest } from "../api.js";
import { empty, note } from "../controls.js";
import { figure, fill, h, sentence } from "../dom.js";
import { watchJob } from "../jobs.js";
import { go, remember } from "../route.js";
import { state } from "../session.js";
import { changesPanel } from "./history.js";
import { LoadPanel } from "./load.js";
import { sqlPanel } from "./sql.js";
import { tablePanel } from "./table.js";

export function dataView(root, place) {
  const askTables = latest();
  const list = h(".list.scroll", { role: "group", "aria-label": "Data", "data-arrows": "" });
  const progress = h(".loading");
  const title = h("header", h("h3", "Database"), h("p.clip", { title: state.db }, state.db));
  let tables = [];
  let panel;

  async function drawTables() {
    let problem;
    try {
      ({ tables } = await askTables("tables"));
    } catch (error) {
      [tables, problem] = [[], note("bad", sentence(error.message))];
    }
    fill(list, entries(tables, place), problem ?? (!tables.length && h("p.note.faint", "Nothing is loaded yet.")));
  }

  function otherPanel() {
    const table = tables.find((one) => one.name === place.table);
    if (table) return table.fault ? unreadable(table) : tablePanel(table);
    if (place.tab === "changes") return changesPanel(place);
    return place.tab === "sql" ? sqlPanel(tables) : null;
  }

  async function open() {
    const { job } = await ask("last_load");
    await drawTables();
    const other = otherPanel();
    panel = other ?? new LoadPanel(job, drawTables);
    root.append(...panel.elements);
    if (!other || !job || job.over || !(await watchJob(job, progress))) return;
    await drawTables();
    other.loaded?.(tables.find((one) => one.name === place.table));
  }

  remember("data", place);
  fill(root, h("aside.side", title, list, progress));
  open();
  const changed = () => panel?.changed?.();
  return { changed, listed: changed };
}

function entries(tables, place) {
  const entry = (text, to, look = "", count = null) =>
    h(
      "button",
      {
        "aria-current": to.table === place.table && to.tab === place.tab,
        "data-key": text,
        title: text,
        onclick: () => go("data", to),
      },
      h(`span.clip.grow.${look}`, text),
      count,
    );
  const table = ({ name, rows, fault }) => {
    const count = fault ? h("span.badge.bad", "unreadable") : rows !== null && h("span.count.faint", figure(rows));
    return entry(name, { table: name }, rows === 0 ? "faint" : "", count);
  };
  const group = (title, members) => members.length > 0 && [h("h3.group", title), members.map(table)];
  const own = tables.filter((one) => one.rows !== null).sort((one, other) => !one.rows - !other.rows);
  const bookkeeping = tables.filter((one) => one.rows === null);
  return [
    entry("Load and export", {}),
    tables.length > 0 && entry("What changed", { tab: "changes" }),
    entry("SQL", { tab: "sql" }),
    group("Tables", own),
    group("Bookkeeping", bookkeeping),
  ];
}

function unreadable({ name, fault }) {
  const advice = "If it was dropped by hand, the next load makes it and fills it again.";
  const toLoad = h("a.button.primary", { href: "#data" }, "Go to Load");
  return { elements: [h(".sheet", note("bad", sentence(fault)), empty(`${name} cannot be read`, advice, toLoad))] };
}
