// Small parts that every view uses.

import { figure, h } from "./dom.js";

export const button = (text, onclick, look = "", more = {}) =>
  h(`button.${look}`, { type: "button", onclick, "data-key": more["aria-label"] ?? text, ...more }, text);

/**
 * The second click of a double click, and a key that is held, would press whatever the first press has brought there.
 * Only the buttons that turn pages are meant to be pressed in a run.
 */
export function ignoreRepeat(event) {
  const isRepeat = event.type === "click" ? event.detail > 1 : event.repeat && ["Enter", " "].includes(event.key);
  const control = event.target.closest?.("button, a, label:has([type=checkbox]), [type=checkbox]");
  if (!isRepeat || !control || control.closest(".pager")) return;
  event.preventDefault();
  event.stopPropagation();
}

export const note = (tone, ...children) => h(`p.note.${tone}`, { role: tone === "bad" ? "alert" : null }, children);
export const empty = (title, text, ...actions) => h(".empty", h("h2", title), h("p", text), h(".row", actions));
export const chips = (texts, look = "") => texts.map((text) => h(`bdi.chip.${look}`, text));

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** Each item is [id, text, count]. */
export function tabs(label, items, chosen, choose) {
  const tab = ([id, text, count]) =>
    h(
      "button",
      { role: "tab", "aria-selected": id === chosen, "data-key": `${label} ${id}`, onclick: () => choose(id) },
      text,
      count !== undefined && h("span.count", figure(count)),
    );
  return h(".tabs", { role: "tablist", "aria-label": label, "data-arrows": "" }, items.map(tab));
}

/** Each option is [value, text], or [label, options] for a group. */
export function chooser(label, options, value, choose, more = {}) {
  const option = ([first, second]) =>
    Array.isArray(second) ? h("optgroup", { label: first }, second.map(option)) : h("option", { value: first }, second);
  // On a closed list each key would be a choice, and so a correction.
  const onkeydown = (event) => {
    if (!/^(Arrow\w+|\w)$/.test(event.key) || event.ctrlKey || event.metaKey || !event.target.showPicker) return;
    event.preventDefault();
    event.target.showPicker();
  };
  const onchange = (event) => choose(event.target.value);
  return h(
    "select",
    { "aria-label": label, "data-key": label, value, onchange, onkeydown, ...more },
    options.map(option),
  );
}

export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = button("✕", () => box.close(), "plain.small", { "aria-label": "Close" });
  box.append(h(".stack", h(".row", h("h2.grow", title), close), children));
  document.body.append(box);
  box.showModal();
  return box;
}

/** One toast at a time. An error stays until it is dismissed or replaced. */
export function toast(text, { bad = false, action } = {}) {
  const one = h(`.toast.${bad ? "bad" : ""}`, h("span", bad && h("b", "Not done. "), text), action);
  one.append(button("✕", () => one.remove(), "plain.small", { "aria-label": "Dismiss" }));
  document.getElementById("toasts").replaceChildren(one);
  if (!bad) setTimeout(() => one.remove(), 4000 + 40 * text.length);
}

/** Colours what `pattern` finds by the names of its groups. */
export function code(text, pattern) {
  const block = h("pre.code");
  let done = 0;
  for (const found of text.matchAll(pattern)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name]);
    block.append(text.slice(done, found.index), h(`span.${kind}`, found[0]));
    done = found.index + found[0].length;
  }
  block.append(text.slice(done));
  return block;
}
