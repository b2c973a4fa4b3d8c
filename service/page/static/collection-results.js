// One search's results, a page at a time, under headings that say why they are listed.

import { call } from "./api.js";
import { gallery } from "./collection-gallery.js";
import { button, element, enable, fill, keepingFocus, note } from "./dom.js";
import { count } from "./words.js";

const GROUPS = {
  exact: ["Exact matches", "This is their number, file name or title."],
  caption: ["In the caption", "Their titles, artists, numbers or tags hold all of the words."],
  picture: ["Judged from the picture", "These are a model’s guesses. It misses some works, and a few are wrong."],
  none: ["Not matches, only the nearest", "A work that the model missed is likely to be among the first of these."],
};

function summary(matches) {
  if (matches === null) return "More than 500 works match.";
  return ["No match was found.", "1 work matches."][matches] ?? `${count(matches)} works match.`;
}

export class Results {
  #status = element("p", { role: "status" });
  #groups = element("div");
  #problem = element("p", { class: "problem", role: "alert", hidden: "" });
  #more = button("Show more", () => this.#showMore());
  #attempt = new AbortController();
  #lists = new Map();
  /** Fetched, and not yet shown. */
  #waiting = [];
  /** Of the next page to fetch; null after the last. */
  #offset = 0;
  #matches = null;
  #shown = 0;
  #request;
  #size;
  node = element("div", { class: "results" }, this.#status, this.#groups, this.#problem, this.#more);

  /** `request()` promises the `query` and any example `file`. It is asked again for each page. */
  constructor(request, size) {
    [this.#request, this.#size] = [request, size];
    this.#status.textContent = "Searching…";
    this.#more.hidden = true;
    this.#showMore();
  }

  stop() {
    this.#attempt.abort();
  }

  async #showMore() {
    const isAskedFor = !this.#more.hidden;
    const wantsOthers = this.#isPastMatches;
    enable(this.#more, false);
    this.#problem.hidden = true;
    try {
      if (!this.#waiting.length) await this.#fetch();
      const added = this.#show(wantsOthers);
      if (isAskedFor) added[0]?.querySelector("a").focus();
    } catch ({ message }) {
      if (this.#offset === 0) this.#status.textContent = "";
      fill(this.#problem, message);
      this.#problem.hidden = false;
    }
    keepingFocus(() => this.#offerMore());
  }

  get #isPastMatches() {
    return this.#matches !== null && this.#shown >= this.#matches;
  }

  async #fetch() {
    const { query, file } = await this.#request();
    const paging = { limit: this.#size, offset: this.#offset, thumbnails: true };
    const page = await call("search", { query: { ...query, ...paging }, file, signal: this.#attempt.signal });
    [this.#waiting, this.#offset] = [page.results, page.next_offset];
    // The service counts up to 500. Beyond that, the first result that is no match gives the count.
    const end = page.results.findIndex(({ match }) => match === "none");
    this.#matches = page.matches ?? this.#matches ?? (end < 0 ? null : page.offset + end);
    this.#status.textContent = summary(this.#matches);
  }

  #show(withOthers) {
    const hits = this.#waiting.filter(({ match }) => withOthers || match !== "none");
    this.#waiting = this.#waiting.slice(hits.length);
    this.#shown += hits.length;
    const tiles = gallery(hits);
    hits.forEach(({ match }, at) => this.#listOf(match).append(tiles[at]));
    return tiles;
  }

  #listOf(match) {
    if (!this.#lists.has(match)) {
      const [title, meaning] = GROUPS[match];
      this.#lists.set(match, element("ul", { class: "gallery" }));
      const content = [element("h3", {}, title), note(meaning), this.#lists.get(match)];
      this.#groups.append(element("section", { "data-match": match }, content));
    }
    return this.#lists.get(match);
  }

  #offerMore() {
    const opensOthers = this.#isPastMatches && !this.#lists.has("none");
    const label = opensOthers ? "Show the nearest other works" : "Show more";
    this.#more.textContent = this.#offset === 0 ? "Try again" : label;
    this.#more.hidden = this.#offset === null && !this.#waiting.length;
    enable(this.#more, true);
  }
}
