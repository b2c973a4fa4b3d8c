// Which works are listed, and in what order. Previous and Next follow the same list.

import { findingOf } from "./examiner.js";
import { recall, remember } from "./session.js";
import { GROUPS, groupOf, mannerOf } from "./summary.js";
import { naturally, plain } from "./words.js";
import { inOrder, pathOf } from "./works.js";

const KEY = "brushprint-listing";
const SORT_KEYS = {
  name: pathOf,
  verdict: (work) => Object.keys(GROUPS).indexOf(groupOf(work)),
  distance: (work) => findingOf(work)?.score.distance,
  painter: (work) => findingOf(work) && mannerOf(findingOf(work))?.label,
};

/** `sort` is one of `SORT_KEYS` and `group` one of `GROUPS`, or else empty. */
export const listing = {
  sort: "",
  descending: false,
  group: "",
  find: "",
  ...JSON.parse(recall(KEY)),
};

export function setListing(changes) {
  remember(KEY, JSON.stringify(Object.assign(listing, changes)));
}

export function isListed(work) {
  const { group, find } = listing;
  return (!group || groupOf(work) === group) && plain(pathOf(work)).includes(plain(find.trim()));
}

/** All the works. Those with nothing to sort by come last in either direction. */
export function sortedWorks() {
  const keyed = inOrder().map((work) => [SORT_KEYS[listing.sort]?.(work), work]);
  const way = listing.descending ? -1 : 1;
  keyed.sort(([a], [b]) => {
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return way * (typeof a === "string" ? naturally(a, b) : a - b);
  });
  return keyed.map(([, work]) => work);
}
