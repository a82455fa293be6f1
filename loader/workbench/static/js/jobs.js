// Long work, with its progress.

import { ask, busy, quietly } from "./api.js";
import { button } from "./controls.js";
import { figure, fill, h } from "./dom.js";

/** Start a job and give its result. If it takes a while, `place` shows how far it is. It stops once it is not `wanted`. */
export const runJob = (name, said, place, wanted = () => true) => busy(follow(name, said, place, wanted));

async function follow(name, said, place, wanted) {
  let job = await quietly(name, said);
  const text = h("span.grow.clip");
  const bar = h("progress", { "aria-label": "Progress" });
  const card = h(
    ".card.padded.stack",
    h(
      ".row",
      text,
      button("Stop", () => ask("stop", { job: job.job }), "small"),
    ),
    bar,
  );
  while (!(job = await quietly("job", { job: job.job })).over) {
    if (!wanted()) quietly("stop", { job: job.job });
    text.textContent = job.total > 1 ? `${job.doing}: ${figure(job.done)} of ${figure(job.total)}` : `${job.doing}…`;
    if (job.done) bar.value = job.done / job.total;
    else bar.removeAttribute("value");
    if (!card.parentNode) fill(place, card);
  }
  card.remove();
  if (job.failure) throw new Error(job.failure);
  return job.result;
}
