// Building elements. A string always becomes a text node, never markup.

/** h("button.primary", {onclick}, "Save"). Children may be nested lists; null and false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.className = classes.filter(Boolean).join(" ");
  element.append(...nodes(rest));
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((one) => one || one === 0);

let focused; // the data-key of what last had the focus
addEventListener("focusin", (event) => (focused = event.target.dataset?.key));
addEventListener("pointerdown", () => (focused = undefined));

/** Replace what an element holds. If the focus was lost, it goes to whatever has the same data-key. */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  const lost = focused && document.activeElement === document.body;
  if (lost) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return element;
}

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
export const fileName = (path) => (path.includes("://") ? path.split("://")[1] : path.split(/[\\/]/).pop());

export function debounced(action, milliseconds = 200) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
