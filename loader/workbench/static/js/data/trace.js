// Where a stored value came from: each source that gave it, and its cell in that page.

import { latest } from "../api.js";
import { button, empty, note } from "../controls.js";
import { fileName, fill, h, sentence } from "../dom.js";
import { Frame } from "../frame.js";
import { partName } from "../page/sidebar.js";
import { href } from "../route.js";

export class Trace {
  #ask = latest();
  #frame = new Frame();
  #bar = h(".bar");
  #list = h(".list.scroll", { role: "group", "aria-label": "Sources", "data-arrows": "" });
  #standing = h(".standing", { role: "status" });
  #cell = null;
  element = h(
    "aside.trace",
    {
      hidden: true,
      "aria-label": "Source of the value",
      onkeydown: ({ key }) => void (key === "Escape" && this.close()),
    },
    this.#bar,
    this.#list,
    this.#standing,
    this.#frame.element,
  );

  async show(cell, said, text) {
    const { origins } = await this.#ask("origins", said);
    this.#cell?.removeAttribute("aria-current");
    [this.#cell, cell.ariaCurrent, this.element.hidden] = [cell, "true", false];
    cell.onkeydown = this.element.onkeydown;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    fill(
      this.#bar,
      h("h2.clip", h("bdi", text)),
      h("span.faint.grow.clip", `${said.column}, row ${said.row}`),
      button("✕", () => this.close(), "plain.small", { "aria-label": "Close the source" }),
    );
    if (origins.length)
      return this.#choose(
        origins,
        origins.find((one) => one.value === text || Number(one.value) === Number(text)) ?? origins[0],
      );
    fill(this.#list);
    this.#say(
      empty(
        "No source gave this value",
        "It follows from a relationship that another row states, or was changed by hand.",
      ),
    );
  }

  close() {
    this.element.hidden = true;
    this.#cell?.removeAttribute("aria-current");
    this.#cell?.querySelector("button").focus();
  }

  #say(...children) {
    this.#frame.element.hidden = true;
    fill(this.#standing, children);
  }

  async #choose(origins, chosen) {
    const disputed = new Set(origins.map((one) => one.value)).size > 1;
    const entry = (one, at) =>
      h(
        "button",
        {
          "aria-current": one === chosen,
          "data-key": `origin ${at}`,
          title: one.shown,
          onclick: () => this.#choose(origins, one),
        },
        disputed && h("bdi.badge.clip", one.value.slice(0, 30)),
        h("span.clip", fileName(one.shown)),
        one.snapshot && h("span.badge", one.snapshot),
        h("span.faint.small.grow.clip", where(one.spot)),
        h("span.faint.small", `by ${one.evidence}`),
      );
    fill(this.#list, origins.map(entry));
    const { page, digest, spot, evidence } = chosen;
    const raw = [" It read “", h("bdi", spot.raw), "”."];
    if (evidence === "set")
      return this.#say(note("info", "This value was given with --set or in a list of sources. It is not in the page."));
    const { state, found, reason } = await this.#ask("standing", { page, digest, spot });
    if (state === "gone")
      return this.#say(note("bad", h("b", "The page is gone, or cannot be read. "), sentence(reason), raw));
    if (state === "outside") return this.#say(note("warn", h("b", "The page is not shown. "), sentence(reason), raw));
    const link = h("a", { href: href("page", { page, table: spot.table, spot }) }, "Open in Page");
    const said =
      state === "changed"
        ? [
            h("b", "The page has changed since it was loaded. "),
            found ? "This text is still in its place." : "The value is no longer in its place.",
          ]
        : found
          ? "The page is as it was loaded."
          : "The page is as it was loaded, but the value stands in no text that it shows.";
    this.#say(note(state === "changed" ? "warn" : "good", said, raw, " ", link));
    this.#frame.element.hidden = false;
    await this.#frame.show(page, spot);
  }
}

function where({ table, row, column }) {
  return [partName(table).toLowerCase(), row !== null && `row ${row}`, column !== null && `column ${column}`]
    .filter(Boolean)
    .join(", ");
}
