// The file's own pixels, laid over the preview when the reader zooms past what that holds.
// The service keeps nothing, so each tile costs an upload. Tiles are therefore few and large.

import { call } from "./api.js";
import { element, styled } from "./dom.js";
import { fileOf } from "./works.js";

const [TILE_SIDE, QUALITY, MOST_TILES, SETTLE_MILLISECONDS] = [4096, 95, 6, 250];

export class CloseUp {
  #tiles = new Map();
  #attempt = new AbortController();
  #timer;

  /** `say` gets words for the reader, or none. */
  constructor(layer, say) {
    Object.assign(this, { layer, say });
  }

  clear() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#attempt = new AbortController();
    for (const key of this.#tiles.keys()) this.#drop(key);
    this.say("");
  }

  /** Once the view is still, cover `visible` (in the file's pixels) for a screen at `density`. */
  cover(work, visible, density) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#cover(work, visible, density), SETTLE_MILLISECONDS);
  }

  async #cover(work, visible, density) {
    const { signal } = this.#attempt;
    const reduction = 2 ** Math.max(0, Math.floor(-Math.log2(density)));
    const needed = tilesOver(visible, work.size, reduction * TILE_SIDE);
    const keys = needed.map(({ x, y, width, height }) => [x, y, width, height].join());
    const spare = [...this.#tiles.keys()].filter((key) => !keys.includes(key));
    while (spare.length && spare.length + keys.length > MOST_TILES) this.#drop(spare.shift());
    if (keys.some((key) => !this.#tiles.has(key))) this.say("Fetching the file’s own pixels…");
    for (const [place, key] of keys.entries()) {
      if (!this.#tiles.has(key))
        this.#tiles.set(key, this.#fetch(work, key, needed[place], reduction, signal));
    }
    try {
      await Promise.all(keys.map((key) => this.#tiles.get(key)));
      if (!signal.aborted) this.say("");
    } catch ({ message }) {
      if (!signal.aborted) this.say(`This is an enlarged preview. ${message}`);
    }
  }

  async #fetch(work, region, { x, y, width, height }, reduction, signal) {
    const share = (length, side) => `${(100 * length) / work.size[side]}%`;
    try {
      const query = { region, size: TILE_SIDE, quality: QUALITY };
      const jpeg = await call("preview", { query, file: await fileOf(work), signal, blob: true });
      const image = element("img", { src: URL.createObjectURL(jpeg), alt: "", draggable: false });
      const [left, top] = [share(x, "width"), share(y, "height")];
      const extent = { width: share(width, "width"), height: share(height, "height") };
      if (!signal.aborted)
        this.layer.append(styled(image, { left, top, ...extent, zIndex: -reduction }));
      return image;
    } catch (error) {
      if (!signal.aborted) this.#tiles.delete(region); // The next move tries again.
      throw error;
    }
  }

  #drop(key) {
    const discard = (image) => {
      image.remove();
      URL.revokeObjectURL(image.src);
    };
    this.#tiles.get(key).then(discard, () => null);
    this.#tiles.delete(key);
  }
}

function tilesOver(visible, size, side) {
  const along = (start, length, limit) => {
    const spans = [];
    const end = Math.min(start + length, limit);
    for (let from = Math.floor(Math.max(start, 0) / side) * side; from < end; from += side) {
      spans.push([from, Math.min(side, limit - from)]);
    }
    return spans;
  };
  return along(visible.y, visible.height, size.height).flatMap(([y, height]) =>
    along(visible.x, visible.width, size.width).map(([x, width]) => ({ x, y, width, height })),
  );
}
