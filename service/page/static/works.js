// The pictures that the reader has brought, kept in step with the browser's storage and other tabs.

import { UNREADABLE } from "./api.js";
import { files, previews, records, roomForFiles } from "./shelf.js";

export const MOST_WORKS = 1000;
const SAMPLE_BYTES = 256;
const NO_COPY = "This browser has no copy of the file. Add it again; its results are kept.";
const otherTabs = new BroadcastChannel("brushprint-works");
const listeners = [];
let copying = Promise.resolve();

/**
 * By id, in the order of their coming. A work has an `id`, a `name`, a `folder`, `bytes`, a
 * `fingerprint`, and the `area` that the reader chose, or null. Under each model's name it has
 * one of `findings` (an examination, with the model's `card`), one of `refusals`, or neither.
 * Once the picture has been read, it has a `size` and a `thumbnail`.
 */
export const works = new Map();

export const onWorkChange = (listener) => listeners.push(listener);
export const changed = (work, isFromOtherTab = false) =>
  listeners.forEach((listener) => listener(work, isFromOtherTab));
export const pathOf = ({ folder, name }) => (folder ? `${folder}/${name}` : name);
export const inOrder = () => [...works.values()].sort((a, b) => a.order - b.order);

export async function loadWorks() {
  for (const work of await records.all()) works.set(work.id, work);
}

export async function update(work, changes) {
  if (works.get(work.id) !== Object.assign(work, changes)) return; // Removed meanwhile.
  changed(work);
  await records.keep(work.id, work);
  otherTabs.postMessage(work.id);
}

otherTabs.onmessage = async ({ data: id }) => {
  const [held, kept] = [works.get(id), await records.get(id)];
  if (kept) works.set(id, Object.assign(held ?? kept, kept));
  else works.delete(id);
  if (held ?? kept) changed(held ?? kept, true);
};

/** Scans of one size can share a name and a date, so a few of the bytes count too. */
async function fingerprintOf(file) {
  const middle = Math.floor(file.size / 2);
  const sample = await file.slice(middle, middle + SAMPLE_BYTES).arrayBuffer();
  return [file.name, file.size, file.lastModified, ...new Uint8Array(sample)].join();
}

/**
 * Take in `{ file, folder }`s. Gives the `taken` works, how many of them were here already,
 * and the paths of the files that are `unreadable` or in `excess`.
 */
export async function add(brought) {
  const first = brought.slice(0, MOST_WORKS);
  const prints = await Promise.all(first.map(({ file }) => fingerprintOf(file).catch(() => null)));
  const excess = brought
    .slice(MOST_WORKS)
    .map(({ file: { name }, folder }) => pathOf({ folder, name }));
  const earlier = inOrder();
  const outcome = { taken: [], known: 0, unreadable: [], excess };
  let order = earlier.at(-1)?.order ?? 0;
  for (const [place, { file, folder }] of first.entries()) {
    const [fingerprint, { name, size: bytes }] = [prints[place], file];
    const same = earlier.filter((work) => work.fingerprint === fingerprint);
    let work = same.find((each) => each.folder === folder) ?? same[0];
    if (!work && (!fingerprint || works.size >= MOST_WORKS)) {
      outcome[fingerprint ? "excess" : "unreadable"].push(pathOf({ folder, name }));
      continue;
    }
    if (work) outcome.known += 1;
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    work ??= {
      id,
      order: ++order,
      name,
      folder,
      bytes,
      fingerprint,
      area: null,
      findings: {},
      refusals: {},
    };
    shelve(work, file);
    outcome.taken.push(work);
  }
  return outcome;
}

/** With a copy of its own, the page outlasts a reload, and a file that is moved or renamed. */
function shelve(work, file) {
  works.set(work.id, work);
  if (file) files.hold(work.id, file);
  update(work, { isCopied: false });
  copying = copying.then(async () => {
    const used = inOrder().reduce((sum, { isCopied, bytes }) => sum + (isCopied ? bytes : 0), 0);
    if (!file || used + work.bytes > (await roomForFiles())) return;
    const copy = await copyOf(file).catch(() => null); // `fileOf` explains one that is unreadable.
    if (copy && works.has(work.id))
      await update(work, { isCopied: await files.keep(work.id, copy) });
  });
}

/** Given the file itself, a private window would store only its path. */
async function copyOf(file) {
  const { name, lastModified } = file;
  return new File([await new Response(file.stream()).blob()], name, { lastModified });
}

export async function fileOf(work) {
  const file = await files.get(work.id);
  if (!file) throw new Error(NO_COPY);
  if ((await fingerprintOf(file).catch(() => null)) !== work.fingerprint)
    throw new Error(UNREADABLE);
  return file;
}

/** Gives a function that brings the works back. */
export async function remove(removed) {
  const partsOf = (work) => Promise.all([work, files.get(work.id), previews.get(work.id)]);
  const parts = await Promise.all(removed.map(partsOf));
  for (const { id } of removed) works.delete(id);
  for (const work of removed) changed(work);
  await Promise.all(
    removed.map(async ({ id }) => {
      await Promise.all([records, files, previews].map((shelf) => shelf.discard(id)));
      otherTabs.postMessage(id);
    }),
  );
  return () => {
    for (const [work, file, preview] of parts) {
      if (preview) previews.keep(work.id, preview);
      shelve(work, file);
    }
  };
}
