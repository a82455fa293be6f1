// Talking to the server. Addresses are relative, so each carries the token.

import { h } from "./dom.js";

let pending = 0;

/** The app shows that it is busy until the promise settles. */
export async function busy(promise) {
  document.body.ariaBusy = ++pending > 0;
  try {
    return await promise;
  } finally {
    setTimeout(() => (document.body.ariaBusy = --pending > 0));
  }
}

async function post(path, body) {
  const response = await fetch(`api/${path}`, { method: "POST", body }).catch(() => null);
  if (response?.ok) return response;
  const said = await response?.json().catch(() => null);
  throw new Error(said?.error ?? "The workbench has stopped. Start it again, and open the address that it prints.");
}

export const quietly = async (name, said = {}) => (await post(name, JSON.stringify(said))).json();
export const ask = (name, said) => busy(quietly(name, said));
export const upload = (file) =>
  busy(post(`upload?${new URLSearchParams({ name: file.name })}`, file).then((one) => one.json()));

export async function download(name, said, file) {
  const href = URL.createObjectURL(await busy(post(name, JSON.stringify(said)).then((one) => one.blob())));
  h("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An `ask` whose answer is never given once a later one was asked, so that a slow answer cannot undo a quick one. */
export function latest() {
  let turn = 0;
  return (name, said) => {
    const mine = ++turn;
    return new Promise((resolve, reject) =>
      ask(name, said).then(
        (answer) => mine === turn && resolve(answer),
        (error) => mine === turn && reject(error),
      ),
    );
  };
}
