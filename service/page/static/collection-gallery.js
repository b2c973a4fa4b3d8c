// Pictures of the collection as tiles, each a link to its work.

import { addressOf } from "./address.js";
import { element } from "./dom.js";
import { heading } from "./words.js";

export const collectionAddress = (parameters) => addressOf("collection", parameters);
export const recordAddress = (id) => collectionAddress({ work: id });
export const fileName = ({ path }) => path.split("/").at(-1);

/** What a model said, set apart from what the catalogue says. */
export const guess = (text) => element("small", { class: "guess" }, text);

export function gallery(results) {
  return results.map((hit) => {
    const { id, thumbnail, title, artists, numbers, style, duplicate, checked } = hit;
    // A file's name is often the only number that a collection has.
    const known = numbers.length ? numbers.join(" · ") : !fileName(hit).startsWith(title) && fileName(hit);
    return element(
      "li",
      {},
      element(
        "a",
        { href: recordAddress(id) },
        thumbnail && element("img", { src: thumbnail, alt: "" }),
        element("bdi", { class: "title" }, title),
      ),
      artists.length && element("bdi", {}, artists.join("; ")),
      known && element("small", {}, element("bdi", {}, known)),
      duplicate ? guess("Seems to be the same work") : style && guess(`Guessed style: ${heading(style)}`),
      !checked && element("small", {}, "File not checked"),
    );
  });
}
