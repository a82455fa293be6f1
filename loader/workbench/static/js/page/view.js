// The Page view. `place` is what is chosen: a table, and perhaps a field, a record or a spot.

import { ask, latest } from "../api.js";
import { button, empty, tabs } from "../controls.js";
import { fileName, fill, h } from "../dom.js";
import { Frame } from "../frame.js";
import { go, remember } from "../route.js";
import { poll, state, watched } from "../session.js";
import { inspector, recordDetails } from "./inspector.js";
import { openLocation, showOpening } from "./opening.js";
import { closePicker } from "./picker.js";
import { pointedAt } from "./pointer.js";
import { Results } from "./results.js";
import { Sidebar } from "./sidebar.js";
import { sourceText } from "./source.js";
import { splitter } from "./splitter.js";
import { Teaching } from "./teaching.js";

export const recent = { page: null }; // the Model view tries patterns on it

export function pageView(root, { page: asked, teach, ...place }) {
  let name = asked ?? state.pages[0]?.name;
  if (!name) {
    fill(
      root,
      empty(
        "Open a page to begin",
        "See what is understood of it, correct that with a click, and load it.\nGive a file of the project or a URL, or drop a saved page here.",
        button("Open pages…", showOpening, "primary"),
      ),
    );
    return { changed() {} };
  }
  const [askPage, askRecord] = [latest(), latest()];
  const sidebar = new Sidebar();
  const frame = new Frame(clicked);
  const teaching = new Teaching();
  const results = new Results(choose);
  const [bar, source, details] = [
    h(".bar"),
    h(".source.scroll", { hidden: true, tabIndex: 0 }),
    h("aside.inspector", { "aria-label": "Inspector" }),
  ];
  const recordBox = h("section.record", { "aria-label": "Record" });
  const pane = h(".pane", h("p.empty.faint", "Reading the page…"));
  let page;
  let isTeaching = Boolean(teach);

  /** A click on what was read chooses it. Any other, or a selection, asks what the value is. */
  function clicked(picked, event) {
    closePicker();
    const pointed = state.classes && pointedAt(event);
    const isRead = picked?.field !== undefined || (picked && event.target.closest("th, [data-ol-title]"));
    if (!pointed?.choices.length || (!isTeaching && isRead && !pointed.isSelection)) {
      if (picked) choose(picked, false);
      return;
    }
    if (!isTeaching) showSide("teach");
    teaching.point({ ...pointed, box: frame.toWindow(pointed.box) });
  }

  function showSide(side) {
    isTeaching = side === "teach";
    closePicker();
    drawChoice(false);
  }

  async function read(again = false) {
    try {
      const first = !page;
      page = await askPage("page", { page: name, again });
      if (!root.isConnected) return;
      name = recent.page = watched.page = page.name;
      if (state.classes) await teaching.show(page);
      if (!page.tables.some((one) => one.number === place.table) || (isTeaching && !first))
        place = { table: likeliest(page.tables), spot: place.spot };
      if (first) fill(pane, bar, frame.element, source, splitter(results.element), results.element);
      if (again || name !== asked) poll();
      details.hidden = false;
      drawBar();
      const drawn = frame.show(name, place.spot);
      page.findings = drawn.then(() => ask("findings", { page: name }));
      drawChoice(first);
      if (await drawn) frame.choose(place, first && !place.spot);
    } catch (error) {
      if (!root.isConnected) return;
      [page, watched.page, details.hidden] = [null, name, true];
      sidebar.drawTables([]);
      fill(
        pane,
        empty(
          "This page cannot be read",
          error.message,
          button("Try again", () => read(true)),
          button("Close it", close),
        ),
      );
    }
  }

  async function choose(next, scroll = true) {
    const redraws = next.spot || place.spot;
    if (next.table !== place.table) details.scrollTop = 0;
    place = next;
    drawChoice(true);
    if (!redraws || (await frame.show(name, place.spot))) frame.choose(place, scroll && !place.spot);
  }

  async function drawChoice(scroll) {
    const named = () => page.tables.find((one) => one.number === place.table);
    if (place.spot) place.table = named()?.read_with ?? place.table;
    const table = named();
    if (place.spot && ["rows", "cross"].includes(table?.shape) && table.class) {
      place.record ??= place.spot.row ?? undefined;
      place.field ??= table.columns.find((one) => one.index === place.spot.column)?.field;
    }
    remember("page", {
      page: name,
      table: place.table,
      field: place.field,
      spot: place.spot,
      teach: isTeaching || undefined,
    });
    sidebar.drawTables(page.tables, place.table, choose);
    results.draw(page, place, scroll ? place.record : undefined);
    const sides = [
      ["inspect", "Inspect"],
      ["teach", "Point and teach"],
    ];
    const switcher = state.classes && tabs("Correcting", sides, isTeaching ? "teach" : "inspect", showSide);
    fill(
      details,
      switcher,
      isTeaching && state.classes ? teaching.element : [recordBox, inspector(page, place, choose)],
    );
    if (scroll) details.querySelector(".column[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    const [mine, { record }] = [place, place];
    recordBox.hidden = record === undefined || !table?.class || table.number === "page";
    if (recordBox.hidden) return;
    if (recordBox.dataset.of !== `${place.table} ${record}`)
      fill(recordBox, h("header.row", h("b", `Record ${record}`)), h("p.small.faint", "…"));
    recordBox.dataset.of = `${place.table} ${record}`;
    await page.findings;
    const { rows } = await askRecord("records", { page: name, table: mine.table, around: record });
    const found = rows.find((one) => one.number === record);
    if (mine !== place) return;
    recordBox.hidden = !found;
    if (found) fill(recordBox, recordDetails(page, table, found));
  }

  function drawBar(side = source.hidden ? "page" : "source") {
    [source.hidden, frame.element.hidden] = [side === "page", side !== "page"];
    fill(
      bar,
      h(
        ".grow",
        h("h2.clip", { title: page.title }, h("bdi", page.title || fileName(page.shown))),
        h("p.small.faint.clip", { title: page.name }, `${page.shown} · ${page.encoding}`),
      ),
      tabs(
        "Side",
        [
          ["page", "Rendered"],
          ["source", "Source"],
        ],
        side,
        drawBar,
      ),
      button("↻", () => read(true), "plain.small", {
        "aria-label": "Read the page again",
        title: "Read the page again",
      }),
      page.is_open
        ? button("✕", close, "plain.small", { "aria-label": "Close the page", title: "Close the page" })
        : button("Add to the open pages", () => openLocation(name).then(() => read()), "small"),
    );
    if (side === "source") ask("source", { page: name }).then((found) => fill(source, sourceText(found)));
  }

  async function close() {
    await ask("close_page", { page: name });
    await poll();
    history.replaceState(null, "", "#closed");
    document.querySelector("nav [data-view=page]").href = "#page";
    go("page");
  }

  fill(root, sidebar.element, pane, details);
  sidebar.drawPages(name);
  read();
  return { changed: () => read(), listed: () => sidebar.drawPages(name) };
}

/** The table that gives most; else the largest that could. */
function likeliest(tables) {
  const rank = (one) =>
    one.read_with ? 0 : (one.class ? 1e9 : one.kind === "data" ? 1e6 : 1) + (one.records ?? 0) * one.columns.length;
  return tables.reduce((best, one) => (rank(one) > rank(best) ? one : best), tables[0])?.number;
}
