// A page's source, in pieces that the browser lays out only when they come into view.

import { code, note } from "../controls.js";
import { counted } from "../dom.js";

const PIECES = /.{1,8000}[^\n]{0,4000}\n?/gs;
const MARKUP = /(?<word><\/?[a-z][\w:-]*)|(?<==)(?<quoted>"[^"\n]{0,300}")/gi;
const MOST_COLOURED = 25; // pieces

export function sourceText({ text, left_out }) {
  const pieces = (text.match(PIECES) ?? []).map((piece, at) => code(piece, at < MOST_COLOURED ? MARKUP : /(?!)/g));
  return [pieces, left_out > 0 && note("warn", `${counted(left_out, "more character")} are not shown.`)];
}
