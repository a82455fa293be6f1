// Long work, with its progress.

import { ask, busy, quietly } from "./api.js";
import { button } from "./controls.js";
import { figure, fill, h } from "./dom.js";

/** Start a job and give its result. If it takes a while, `place` shows how far it is. It stops once it is not `wanted`. */
export const runJob = (name, said, place, wanted = () => true) => busy(run(name, said, place, wanted));

async function run(name, said, place, wanted) {
  const started = await quietly(name, said);
  const job = await follow(started, place, () => {
    if (!wanted()) quietly("stop", { job: started.job });
    return true;
  });
  if (job.failure) throw new Error(job.failure);
  return job.result;
}

/** Show a job's progress, and give the job once it is over. If `place` leaves the screen, give null: the job goes on. */
export const watchJob = (job, place) => busy(follow(job, place, () => place.isConnected));

async function follow(started, place, goesOn) {
  const text = h("span.grow.clip");
  const bar = h("progress", { "aria-label": "Progress" });
  const stop = button("Stop", () => ask("stop", { job: started.job }), "small");
  const card = h(".card.padded.stack", h(".row", text, stop), bar);
  let job = started;
  try {
    while (!job.over) {
      job = await quietly("job", { job: job.job });
      if (!goesOn()) return null;
      text.textContent = job.total > 1 ? `${job.doing}: ${figure(job.done)} of ${figure(job.total)}` : `${job.doing}…`;
      if (job.done) bar.value = job.done / job.total;
      else bar.removeAttribute("value");
      if (!job.over && !card.parentNode) fill(place, card);
    }
    return job;
  } finally {
    card.remove();
  }
}
