// What this browser keeps between visits. Whatever it cannot keep lasts until the tab is closed.

import { notify } from "./notices.js";
import * as idb from "./vendor/idb-keyval/index.js";

/** Copies of files take no more than this, or half of the browser's quota: results come first. */
const MOST_FILE_BYTES = 4 * 2 ** 30;
let hasWarned = false;

/** Values under keys. Raise the 1 in the name if a stored value changes its shape. */
class Shelf {
  #store;
  #unkept = new Map();

  constructor(name) {
    this.#store = idb.createStore(`brushprint-1-${name}`, name);
  }

  async get(key) {
    return this.#unkept.get(key) ?? this.#attempt(idb.get, key);
  }

  async all() {
    return (await this.#attempt(idb.values)) ?? [];
  }

  /** Whether the value will outlast the tab. */
  async keep(key, value) {
    this.hold(key, value);
    const isKept = await this.#attempt((store) => idb.set(key, value, store).then(() => true));
    if (isKept && this.#unkept.get(key) === value) this.#unkept.delete(key);
    return Boolean(isKept);
  }

  /** For this tab alone. */
  hold(key, value) {
    this.#unkept.set(key, value);
  }

  async discard(key) {
    this.#unkept.delete(key);
    await this.#attempt(idb.del, key);
  }

  async #attempt(operation, ...operands) {
    try {
      return await operation(...operands, this.#store);
    } catch {
      if (!hasWarned) warn();
      return undefined;
    }
  }
}

function warn() {
  hasWarned = true;
  notify(
    "This browser cannot keep all your work: its storage is full or turned off. " +
      "Save a spreadsheet and the reports before you leave or reload the page.",
    { problem: true },
  );
}

export const [records, previews, files, settings] = [
  "records",
  "previews",
  "files",
  "settings",
].map((name) => new Shelf(name));

export async function roomForFiles() {
  const estimate = await navigator.storage?.estimate().catch(() => null);
  return Math.min(MOST_FILE_BYTES, (estimate?.quota ?? Infinity) / 2);
}
