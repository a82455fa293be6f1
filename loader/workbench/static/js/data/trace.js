// Beside a table: where a stored value came from, with its cell in its page, or a row's history.

import { latest } from "../api.js";
import { button, empty, note } from "../controls.js";
import { counted, fileName, fill, h, sentence } from "../dom.js";
import { Frame } from "../frame.js";
import { href } from "../route.js";
import { showRowHistory } from "./history.js";
import { FOUND_BY, standingNotes, where } from "./standing.js";

export class Trace {
  #ask = latest();
  #frame = new Frame();
  #bar = h(".bar");
  #list = h(".list.scroll", { role: "group", "aria-label": "Sources", "data-arrows": "" });
  #standing = h(".standing.stack", { role: "status" });
  #history = h(".rows.scroll");
  #cell = null;
  element = h(
    "aside.trace",
    { hidden: true, onkeydown: (event) => this.#onKey(event) },
    this.#bar,
    this.#list,
    this.#standing,
    this.#frame.element,
    this.#history,
  );

  /** `value` names the table, row and column. `item` picks one member of a collection. */
  async show(cell, value, item, text) {
    const { origins, left_out } = await this.#ask("origins", { ...value, item });
    this.#open(cell, "Source of the value", text, `${value.column}, row ${value.row}`);
    if (origins.length) return this.#choose({ value, origins, left_out }, origins[0]);
    const why = "It follows from a relationship that another row states, or was changed by hand.";
    fill(this.#standing, empty("No source gave this value", why));
  }

  showHistory(cell, table, row, name) {
    this.#open(cell, "History of the row", name, `${table}, row ${row}`);
    this.#history.hidden = false;
    return showRowHistory(this.#history, this.#ask, table, row);
  }

  close() {
    this.element.hidden = true;
    this.#cell?.removeAttribute("aria-current");
    this.#cell?.querySelector("button").focus();
  }

  #onKey({ key }) {
    if (key === "Escape") this.close();
  }

  /** Nothing of what was shown before stays, since it would seem to be about this. */
  #open(cell, label, title, detail) {
    this.#cell?.removeAttribute("aria-current");
    [this.#cell, cell.ariaCurrent, this.element.ariaLabel, this.element.hidden] = [cell, "true", label, false];
    cell.onkeydown = this.element.onkeydown;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    const close = button("✕", () => this.close(), "plain.small", { "aria-label": "Close the source" });
    fill(this.#bar, h("h2.clip", h("bdi", title)), h("span.faint.grow.clip", detail), close);
    for (const part of [this.#list, this.#standing, this.#history]) fill(part);
    this.#frame.element.hidden = true;
    this.#history.hidden = true;
  }

  async #choose(traced, chosen) {
    const { value, origins } = traced;
    const { page, snapshot, spot, evidence } = chosen;
    this.#drawSources(traced, chosen);
    this.#frame.element.hidden = true;
    const unsaid =
      !origins[0].stored &&
      note("warn", "No source now gives exactly what is stored. It is an earlier spelling, or was changed by hand.");
    const say = (...notes) => fill(this.#standing, unsaid, notes);
    if (evidence === "set" && !chosen.kept)
      return say(note("info", "This is a fixed value, given with the load or its list. It is not in the page."));
    say(h("p.faint", "Reading the page…"));
    try {
      const standing = await this.#ask("standing", { ...value, page, snapshot, spot });
      const found = standing.found ? standing.spot : null;
      const link = h("a", { href: href("page", { page, table: found?.table, spot: found }) }, "Open in Page");
      const reveal = button("Show it", () => this.#frame.show(page, found), "link");
      say(standingNotes(chosen, standing, link, reveal));
      if (!standing.record) return;
      this.#frame.element.hidden = false;
      await this.#frame.show(page, standing.record === "same" ? found : null);
    } catch (error) {
      say(note("bad", sentence(error.message)));
    }
  }

  #drawSources(traced, chosen) {
    const { origins, left_out } = traced;
    const disputed = origins.some((one) => !one.stored);
    const entry = (one, at) =>
      h(
        "button",
        {
          "aria-current": one === chosen,
          "data-key": `origin ${at}`,
          title: one.shown,
          onclick: () => this.#choose(traced, one),
        },
        disputed && h(`bdi.badge.clip.${one.stored ? "good" : ""}`, one.value.slice(0, 30)),
        h("span.clip", fileName(one.shown)),
        one.snapshot && h("span.badge", one.snapshot),
        one.kept && h("span.badge.warn", "kept"),
        h("span.faint.small.grow.clip", one.evidence !== "set" && where(one.spot)),
        h("span.faint.small.by", FOUND_BY[one.evidence] ?? `by its ${one.evidence}`),
      );
    fill(
      this.#list,
      origins.map(entry),
      left_out > 0 && h("p.faint.small", `And ${counted(left_out, "more source")}.`),
    );
  }
}
