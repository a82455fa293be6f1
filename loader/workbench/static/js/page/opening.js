// Opening pages: from the project's folder, by upload, or by URL.

import { ask, upload } from "../api.js";
import { button, dialog, form, note } from "../controls.js";
import { counted, fill, h, sentence } from "../dom.js";
import { go } from "../route.js";
import { poll, state } from "../session.js";

async function arrive({ page }) {
  await poll();
  document.querySelector("dialog")?.close();
  go("page", { page });
}

export const openLocation = (location) => ask("open_page", { location }).then(arrive);

/** Each is tried, whatever became of the others. */
export async function openFiles(files) {
  const [opened, refused] = [[], []];
  for (const file of files) {
    try {
      opened.push(await upload(file));
    } catch ({ message }) {
      refused.push(message.startsWith(`${file.name}: `) ? message : `${file.name}: ${message}`);
    }
  }
  if (opened.length) await arrive(opened[0]);
  if (refused.length) showRefused(refused, opened.length);
}

function showRefused(reasons, opened) {
  dialog(
    `${counted(reasons.length, "file")} not kept`,
    reasons.map((text) => note("bad", text)),
    opened > 0 && h("p", `${counted(opened, "other file")} opened.`),
  );
}

export function showOpening() {
  const problem = h("div");
  const attempt = (promise) =>
    promise.catch((error) =>
      fill(problem, note("bad", error.message.includes(": ") ? error.message : sentence(error.message))),
    );
  const address = h("input.grow", {
    "aria-label": "Path or URL",
    placeholder: "https://… or a path, a folder or a glob",
    required: true,
  });
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      attempt(openFiles([...picker.files]));
      picker.value = ""; // so that the same file can be chosen again
    },
  });
  const where = h(".row");
  const files = h(".list.files.scroll", { "data-arrows": "" });

  async function browse(parts) {
    const { folders, files: pages } = await ask("folder", { path: parts.join("/") });
    const path = (name) => [".", ...parts, name].join("/");
    const entry = (text, action) =>
      h("button", { type: "button", onclick: () => attempt(action()) }, h("span.clip", text));
    const within = files.contains(document.activeElement);
    fill(
      where,
      h("span.grow.clip.faint", [state.project, ...parts].join(" / ")),
      pages.length > 1 && button("Open this folder", () => attempt(openLocation(path(""))), "small"),
    );
    fill(
      files,
      parts.length > 0 && entry("↑ Up", () => browse(parts.slice(0, -1))),
      folders.map((name) => entry(`▸ ${name}/`, () => browse([...parts, name]))),
      pages.map((name) => entry(name, () => openLocation(path(name)))),
      !folders.length && !pages.length && h("p.empty.faint", "This folder holds no pages."),
    );
    if (within) files.querySelector("button")?.focus();
  }

  dialog(
    "Open pages",
    form(".row", () => attempt(openLocation(address.value)), address, h("button.primary", "Open")),
    problem,
    where,
    files,
    h(
      ".row.drop",
      button("Upload…", () => picker.click()),
      h("span.faint", "or drop files here. They are kept in ", h("code", "uploads/"), "."),
      picker,
    ),
  );
  address.focus();
  attempt(browse([]));
}
