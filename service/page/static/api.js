// Calls to the service: with the key when one is needed, upload progress, and patience when busy.

import { byId } from "./dom.js";

const KEY = "brushprint-key";
const BUSY_RETRIES = 5;
let keyQuestion = null;

/** The answer as JSON, or as a Blob if `blob` is set. Rejects with a message for the reader. */
export async function call(path, { query = {}, ...options } = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  const url = `v1/${path}?${new URLSearchParams(given)}`;
  for (let retries = 0; ; ) {
    const key = sessionStorage.getItem(KEY);
    const answer = await send(url, key, options);
    if (answer.status === 200) {
      return options.blob ? answer.response : JSON.parse(await answer.response.text());
    }
    if (answer.status === 401) {
      keyQuestion ??= askForKey(key !== null).finally(() => (keyQuestion = null));
      await keyQuestion;
    } else if (answer.status === 503 && retries++ < BUSY_RETRIES) {
      const seconds = Number(answer.getResponseHeader("Retry-After")) || 2;
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    } else {
      throw Object.assign(new Error(await problemIn(answer)), { status: answer.status });
    }
  }
}

// Not `fetch`, which cannot report on an upload.
function send(url, key, { file, onProgress, signal }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(file ? "POST" : "GET", url);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (file) request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onload = () => resolve(request);
    request.onabort = () => reject(signal.reason);
    request.onerror = () =>
      reject(new Error("The service could not be reached. Check the connection and try again."));
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

async function problemIn(answer) {
  return answer.response?.type.includes("problem+json")
    ? JSON.parse(await answer.response.text()).detail
    : `The service answered with status ${answer.status}. Try again in a moment.`;
}

function askForKey(refused) {
  const dialog = byId("key-dialog");
  const form = dialog.querySelector("form");
  byId("key-refused").hidden = !refused;
  form.reset();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      if (!dialog.returnValue) return reject(new Error("This service needs a key."));
      sessionStorage.setItem(KEY, form.elements.key.value.trim());
      resolve();
    };
  });
}

const cards = new Map();

/** The card of the model that gave a result. It is fetched again if the model was replaced. */
export async function cardOf({ name, id }) {
  if (!cards.has(id)) {
    const card = await call(`models/${encodeURIComponent(name)}`);
    cards.set(card.id, card);
  }
  if (!cards.has(id)) throw new Error(`The model ${name} has just been replaced. Try again.`);
  return cards.get(id);
}
