// The pictures that the reader has brought, examined one at a time.

import { call, cardOf } from "./api.js";
import { fileSize } from "./words.js";

export const regionText = (region) =>
  region && [region.x, region.y, region.width, region.height].join(",");

/**
 * A work has a `file` and a `state`: "waiting", "sending" (with `progress`), "done" (with
 * `result` and `card`) or "failed" (with `problem`). It has a `preview` once one is known, a
 * `size` once it was scored, and a `region` if the reader chose one.
 */
export class Works {
  all = [];
  #running = null;

  constructor({ model, maxBytes, onChange }) {
    Object.assign(this, { model, maxBytes, onChange });
  }

  add(files) {
    const added = files.map((file) => ({ file }));
    this.all.push(...added);
    this.examine(...added);
    return added;
  }

  remove(work) {
    this.all = this.all.filter((other) => other !== work);
    work.attempt?.abort();
  }

  /** Examine works, again if need be. No earlier result stays on show meanwhile. */
  examine(...works) {
    for (const work of works) {
      work.attempt?.abort();
      this.#update(work, { state: "waiting", result: null, problem: null });
    }
    this.#running ??= this.#drain().finally(() => (this.#running = null));
  }

  async #drain() {
    for (let work; (work = this.all.find(({ state }) => state === "waiting")); ) {
      work.attempt = new AbortController();
      const { signal } = work.attempt;
      this.#update(work, { state: "sending", progress: 0 });
      const outcome = await this.#outcome(work, signal);
      if (!signal.aborted) this.#update(work, outcome);
    }
  }

  async #outcome(work, signal) {
    const { file } = work;
    if (file.size > this.maxBytes) {
      const sizes = `${fileSize(file.size)}, and this service takes up to ${fileSize(this.maxBytes)}`;
      return { state: "failed", problem: `The file is ${sizes}. Send a smaller copy.` };
    }
    try {
      const query = { model: this.model, region: regionText(work.region) };
      const onProgress = (progress) => this.#update(work, { progress });
      const result = await call("examine", { query, file, onProgress, signal });
      const card = await cardOf(result.score.model);
      return { state: "done", result, card, preview: result.preview, size: result.score.image };
    } catch (error) {
      const preview = work.preview ?? (error.status === 422 && (await previewOf(file, signal)));
      return { state: "failed", problem: error.message, preview: preview || null };
    }
  }

  #update(work, changes) {
    this.onChange(Object.assign(work, changes));
  }
}

/** A picture that the model refuses may still be readable. */
function previewOf(file, signal) {
  return call("preview", { file, signal, blob: true }).then(URL.createObjectURL, () => null);
}
