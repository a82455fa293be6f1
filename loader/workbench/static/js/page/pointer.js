// What a click or a selection in the copy of a page may mean: its texts, its link, its picture or its stated date.

const LONGEST = 600; // characters of a text that is offered
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** Gives the `choices`, the likeliest first, the `box` that was pointed at, and the `record` that it lies in, if any. */
export function pointedAt(event) {
  const element = event.target;
  const selection = element.ownerDocument.getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  const holder = range ? elementOf(range.startContainer) : element;
  const texts = range ? [textOf(range.cloneContents())] : textsAt(event);
  const stated = (kind) => holder.closest(`[data-ol-${kind}]`)?.getAttribute(`data-ol-${kind}`);
  const choices = [
    { kind: "picture", text: stated("picture") },
    ...texts.map((text) => ({ kind: "text", text })),
    { kind: "link", text: stated("link") },
    { kind: "moment", text: stated("moment") },
  ].filter(({ text }) => text && !/^(#|javascript:)/.test(text));
  return {
    choices: choices.filter((one, place) => choices.findIndex(({ text }) => text === one.text) === place),
    box: range ? range.getBoundingClientRect() : new DOMRect(event.clientX, event.clientY - 8, 0, 16),
    record: recordAround(holder),
    isSelection: range !== null,
  };
}

const elementOf = (node) => (node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement);

/** From the text under the pointer out to its whole line. */
function textsAt({ target, clientX, clientY }) {
  if (target.localName === "img") return [tidy(target.alt)];
  if (target.localName === "input") return [tidy(target.value)];
  const node = [...target.childNodes].find((one) => one.nodeType === Node.TEXT_NODE && covers(one, clientX, clientY));
  const texts = node ? [tidy(node.data)] : [];
  let inner = node ?? target;
  if (!node) texts.push(textOf(target));
  while (inner.parentElement && (inner === node || isInline(inner))) {
    texts.push(lineOf(inner));
    inner = inner.parentElement;
  }
  if (node) texts.push(textOf(inner));
  return texts.filter((text) => text.length <= LONGEST);
}

function covers(node, x, y) {
  const range = node.ownerDocument.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()].some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
}

function isInline(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return true;
  const { display } = node.ownerDocument.defaultView.getComputedStyle(node);
  return node.localName !== "br" && (display.startsWith("inline") || display === "none");
}

/** The text of a node and its neighbours, up to the nearest breaks. */
function lineOf(node) {
  let first = node;
  while (first.previousSibling && isInline(first.previousSibling)) first = first.previousSibling;
  const line = [];
  for (let one = first; one && (one === node || isInline(one)); one = one.nextSibling) line.push(spaced(one));
  return tidy(line.join(""));
}

const textOf = (node) => tidy(spaced(node));

/** As written, whatever a style does to its case, and with a space for each break. */
function spaced(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.localName === "style") return "";
  const inner = [...node.childNodes].map(spaced).join("");
  return /^(br|p|div|li|td|th|dd|dt|h\d)$/.test(node.localName ?? "") ? ` ${inner} ` : inner;
}

/** The one record whose values stand nearest around an element. */
function recordAround(element) {
  const OF_RECORD = "[data-ol-record][data-ol-attribute]";
  for (let one = element; one; one = one.parentElement) {
    const marks = one.matches(OF_RECORD) ? [one] : [...one.querySelectorAll(OF_RECORD)];
    if (!marks.length) continue;
    const { olOf, olRecord } = marks[0].dataset;
    const isAlone = marks.every(({ dataset }) => dataset.olOf === olOf && dataset.olRecord === olRecord);
    return isAlone ? { table: olOf, number: Number(olRecord) } : null;
  }
  return null;
}
