// What the server holds, and the changes that any view can make to it.

import { ask, busy, quietly } from "./api.js";
import { button, toast } from "./controls.js";
import { sentence } from "./dom.js";

export const state = {};
export const watched = { page: "" }; // its file is looked at with each poll
export const events = new EventTarget();
export const finishers = new Set(); // each sends what a view still holds, and resolves to whether that was taken

const announce = (name) => events.dispatchEvent(new Event(name));
let queue = Promise.resolve();
let waiting; // the last request, until it is answered
let [asked, answered] = [0, 0];

/** Announces "changed" when what a view shows may be out of date. */
export async function poll() {
  const [page, turn] = [watched.page, ++asked];
  const next = await quietly("state", { page, listing: state.listing });
  if (turn < answered || next.revision < state.revision) return;
  answered = turn;
  const edited = state.page === page && state.stamp !== next.stamp;
  const moved = state.revision !== undefined && state.revision !== next.revision;
  const listed = state.listing !== next.listing;
  Object.assign(state, next, { page });
  if (moved && next.news) toast(next.news);
  else if (edited) toast("The page changed on disk, and was read again.");
  announce("polled");
  if (moved || edited) announce("changed");
  else if (listed) announce("listed");
}

export const complain = (error) => toast(sentence(error.message), { bad: true });

/** One at a time, each on the revision that the one before it gave. Resolves to the answer, or to null. */
export function send(name, said) {
  const request = { text: JSON.stringify([name, said]) };
  if (name !== "undo" && request.text === waiting?.text) return Promise.resolve(null); // its button was pressed twice
  waiting = request;
  const run = async () => {
    try {
      const answer = await ask(name, { revision: state.revision, ...said });
      await poll();
      return answer;
    } catch (error) {
      await poll().catch(() => {});
      complain(error);
      announce("changed"); // controls go back to what is so
      return null;
    } finally {
      if (waiting === request) waiting = undefined;
    }
  };
  queue = queue.then(run);
  return busy(queue);
}

/** Says what came of a lesson. One that changed nothing is not called a success. */
export function tell(answer) {
  if (!answer) return answer;
  const action = answer.effect !== "known" && button("Undo", undo, "plain.small", { "aria-label": "Take that back" });
  const isIdle = ["none", "known"].includes(answer.effect);
  const notes = answer.notes ?? [];
  toast((isIdle ? notes : [`${state.steps.at(-1)}.`, ...notes]).join(" "), { action });
  return answer;
}

/** Every correction is sent here. `page` has the `name`, `digest` and `tables` of its page, as the user saw them. */
export function change(changes, page, header) {
  const shown = page?.tables?.filter((table) => changes.some((one) => one.table === table.number)).map(outline);
  return send("change", { changes, page: page?.name, digest: page?.digest, header, shown }).then(tell);
}

/** What tells the server whether a table's numbers still mean what they did. */
const outline = ({ number, kind, records, columns }) => ({
  number,
  kind,
  records,
  columns: columns.map(({ field, header, sample }) => ({ field, header, sample })),
});

export const forget = (lesson) => send("forget", { lesson }).then(tell);

/** Save and Undo act on all that the user has done, even if it is not yet sent or answered. */
async function finished() {
  const taken = await Promise.all([...finishers].map((finish) => finish()));
  await queue;
  return taken.every(Boolean);
}

export async function undo() {
  const answer = (await finished()) && state.steps.length > 0 && (await send("undo"));
  if (answer?.undone) toast(`Undone: ${answer.undone}.`);
}

export async function save() {
  if (!(await finished())) return null;
  const answer = state.steps.length ? await send("save") : { places: [] };
  if (answer?.places.length) toast(`Saved to ${answer.places.join(" and ")}.`);
  return answer;
}
