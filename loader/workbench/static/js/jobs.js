// Long work, with its progress.

import { ask, busy, quietly } from "./api.js";
import { button } from "./controls.js";
import { figure, fill, h } from "./dom.js";

/** Start a job and give its result. If it takes a while, `place` shows how far it is. */
export const runJob = (name, said, place) => busy(follow(name, said, place));

async function follow(name, said, place) {
  let job = await quietly(name, said);
  const text = h("span.grow");
  const bar = h("progress", { "aria-label": "Progress" });
  const card = h(".card.padded.stack", h(".row", text, button("Stop", () => ask("stop", { job: job.job }), "small")), bar);
  while (!(job = await quietly("job", { job: job.job })).over) {
    text.textContent = job.total ? `${job.doing}: ${figure(job.done)} of ${figure(job.total)} pages` : `${job.doing}…`;
    if (job.done) bar.value = job.done / job.total;
    else bar.removeAttribute("value");
    if (!card.parentNode) fill(place, card);
  }
  card.remove();
  if (job.failure) throw new Error(job.failure);
  return job.result;
}
