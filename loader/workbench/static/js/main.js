// Start the app, and show the view that the address names. A view gives `changed`, and perhaps `listed`.

import { busy } from "./api.js";
import { ignoreRepeat } from "./controls.js";
import { dataView } from "./data/view.js";
import { drawEffects } from "./effects.js";
import { drawHeader, showStopped } from "./header.js";
import { onKey } from "./keys.js";
import { modelView } from "./model/view.js";
import { openFiles } from "./page/opening.js";
import { pageView } from "./page/view.js";
import { reviewView } from "./review.js";
import { current } from "./route.js";
import { complain, events, poll, watched } from "./session.js";

const VIEWS = { page: pageView, model: modelView, review: reviewView, data: dataView };
const POLL_MILLISECONDS = 1500;
let shown;

function route() {
  const { view, place } = current();
  const name = Object.hasOwn(VIEWS, view) ? view : "page";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.view === name ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · ontoload workbench`;
  }
  // A new element, so that what an earlier view is still waiting for cannot land in this one.
  const root = document.createElement("main");
  document.querySelector("main").replaceWith(root);
  watched.page = "";
  shown = VIEWS[name](root, place);
}

async function watch() {
  if (!document.hidden) await poll().catch(showStopped);
  setTimeout(watch, POLL_MILLISECONDS);
}

events.addEventListener("polled", drawHeader);
events.addEventListener("polled", drawEffects);
events.addEventListener("changed", () => shown?.changed());
events.addEventListener("listed", () => shown?.listed?.());
addEventListener("unhandledrejection", (event) => complain(event.reason));
addEventListener("click", ignoreRepeat, { capture: true });
addEventListener("keydown", ignoreRepeat, { capture: true });
addEventListener("keydown", onKey);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]);
});

await busy(poll());
addEventListener("hashchange", route);
route();
setTimeout(watch, POLL_MILLISECONDS);
