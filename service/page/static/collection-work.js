// One work of the collection: its picture, its caption, its verdict and its neighbours.

import { call } from "./api.js";
import { collectionAddress, fileName, guess } from "./collection-gallery.js";
import { Results } from "./collection-results.js";
import { button, element, enable, fill, isShown, keepingFocus, note } from "./dom.js";
import { chosenModel } from "./examiner.js";
import { verdict } from "./findings.js";
import { weaknessOf } from "./models.js";
import { cardOf, servedModel } from "./served.js";
import { heading } from "./words.js";

const NEIGHBOURS = 12;
const problem = (message) => element("p", { class: "problem", role: "alert" }, message);

export class WorkScreen {
  id = null;
  node = element("div", { class: "record" });
  #workbench;
  #attempt = null;
  #neighbours = null;
  #heading = null;
  #verdict = null;
  #previewUrl = null;

  constructor(workbench) {
    this.#workbench = workbench;
    addEventListener("modelchosen", () => this.#verdict && isShown(this.#verdict) && this.#judge());
  }

  /** `back` is the address of the search that led here, if one did. */
  async show(id, back) {
    this.id = id;
    this.#attempt?.abort();
    this.#neighbours?.stop();
    this.#attempt = new AbortController();
    this.#heading = element("h2", { tabindex: -1, dir: "auto" }, "Opening the work…");
    const body = element("div");
    const link = element("a", { href: back ?? "#collection" }, back ? "← Back to the search" : "← Search the collection");
    fill(this.node, link, this.#heading, body);
    scrollTo(0, 0);
    this.#heading.focus({ preventScroll: true });
    const title = this.#heading;
    await this.#load(body, "", {}, (record) => {
      title.textContent = record.title;
      return this.#details(record);
    });
    if (body.querySelector(":scope > .problem")) title.textContent = "The work cannot be shown";
  }

  /** Bound to the work on show, so that a late answer never lands beside another work. */
  #ask(part, options) {
    return call(`collection/${Number(this.id)}${part}`, { ...options, signal: this.#attempt.signal });
  }

  /** Fill `place` from an answer, or with what went wrong and a way to try again. */
  async #load(place, part, options, draw) {
    try {
      const content = await draw(await this.#ask(part, options));
      keepingFocus(() => fill(place, content));
    } catch ({ message, status }) {
      const again = button("Try again", () => this.#load(place, part, options, draw));
      // The service's own refusal would only be repeated.
      keepingFocus(() => fill(place, problem(message), !(status > 401 && status < 500) && again));
    }
  }

  #details(record) {
    this.#neighbours = new Results(async () => ({ query: { like_id: String(record.id) } }), NEIGHBOURS);
    this.#verdict = element("div");
    this.#judge();
    const refine = element("a", { href: collectionAddress({ like: record.id }) }, "Search with this example");
    return [
      element(
        "div",
        { class: "record-top" },
        this.#picture(record),
        element("div", {}, caption(record), this.#verdict, this.#examining(record)),
      ),
      element("header", { class: "neighbours" }, element("h3", {}, "Works that look like it"), refine),
      this.#neighbours.node,
    ];
  }

  /** Show the chosen model's verdict. */
  #judge() {
    const model = chosenModel();
    const place = element("div", {}, note("Measuring…"));
    fill(this.#verdict, place);
    this.#load(place, "/score", { query: { model } }, async (score) => {
      const weakness = weaknessOf(await cardOf(score.model));
      return [
        verdict({ score, artist_label: servedModel(score.model.name)?.artist_label ?? score.artist }),
        element("p", { class: weakness ? "problem" : "quiet" }, `The model is ${score.model.name}. ${weakness}`),
      ];
    });
  }

  #picture({ thumbnail, title }) {
    const image = element("img", { src: thumbnail ?? "", alt: title });
    // Where the file cannot be had, the thumbnail stays.
    this.#ask("/preview", { blob: true }).then(
      (preview) => {
        URL.revokeObjectURL(this.#previewUrl);
        image.src = this.#previewUrl = URL.createObjectURL(preview);
      },
      () => null,
    );
    return image;
  }

  #examining(record) {
    const outcome = element("div");
    const examine = button("Examine in full", async () => {
      enable(examine, false);
      fill(outcome, note("Fetching the file…"));
      try {
        const bytes = await this.#ask("/file", { blob: true });
        // A fixed time lets the workbench recognise the file when it is opened again.
        await this.#workbench.open(new File([bytes], fileName(record), { lastModified: 0 }));
        fill(outcome);
      } catch ({ message }) {
        fill(outcome, problem(message));
      }
      enable(examine, true);
    });
    examine.className = "primary";
    return [examine, outcome];
  }
}

function caption({ artists, numbers, tags, path, style, checked }) {
  const written = (items) => items.length && element("bdi", {}, items.join("; "));
  const facts = {
    Artist: written(artists),
    Number: written(numbers),
    Tags: written(tags.filter((tag) => !artists.includes(tag))),
    File: [written([path]), !checked && " (out of reach at the last indexing)"],
    Style: style && [heading(style), " ", guess("a model’s guess, not from the catalogue")],
  };
  const pair = ([term, fact]) => fact && [element("dt", {}, term), element("dd", {}, fact)];
  return element("dl", {}, Object.entries(facts).map(pair));
}
