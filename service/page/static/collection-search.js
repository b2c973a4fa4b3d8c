// The search form. All that it asks for is kept in the address, so Back and a reload work.

import { call } from "./api.js";
import { collectionAddress, recordAddress } from "./collection-gallery.js";
import { Results } from "./collection-results.js";
import { button, element, fill, note } from "./dom.js";
import { settings } from "./shelf.js";
import { heading } from "./words.js";

const PAGE = 24;
/** An example is a work of the collection, one of the reader's pictures, or a file that she chose. */
const EXAMPLES = ["like", "example", "chosen"];
const CHOSEN = "collection-example";
const HINT = "Words are looked for in numbers, file names and captions, and in what the pictures show.";

export class SearchScreen {
  /** Of the search on show. */
  address = null;
  #workbench;
  #example = {};
  #results = null;
  #heading = element("h2", { tabindex: -1 }, "Search the collection");
  #text = element("input", { type: "search", maxlength: 1000, placeholder: "Number, title, artist or subject" });
  #style = element("select", {}, new Option("Any", ""));
  #file = element("input", { type: "file", hidden: "", onchange: () => this.#choose(this.#file.files[0]) });
  #chooser = button("Choose an example…", () => this.#file.click());
  #exampleLine = element("p", { class: "example" });
  #outcome = element("div");

  constructor(styles, workbench) {
    this.#workbench = workbench;
    this.#style.append(...styles.map((name) => new Option(heading(name), name)));
    const form = element(
      "form",
      { id: "search", role: "search" },
      element("label", { class: "words" }, "Words", this.#text),
      element("label", {}, element("span", { id: "style-label" }, "Style"), this.#style),
      [this.#file, this.#chooser],
      element("button", { class: "primary" }, "Search"),
    );
    this.#style.setAttribute("aria-labelledby", "style-label");
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#go(this.#example);
    };
    this.node = element("div", {}, this.#heading, form, this.#exampleLine, this.#outcome);
  }

  /** On coming back from the work `from`, the results are as she left them. */
  show(parameters, from) {
    if (collectionAddress(parameters) !== this.address) this.#search(parameters);
    if (!from) return;
    const tile = [...this.#outcome.querySelectorAll("a")].find(({ hash }) => hash === recordAddress(from));
    (tile ?? this.#heading).focus();
    if (tile) tile.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  }

  #go(example) {
    const given = Object.entries({ text: this.#text.value.trim(), style: this.#style.value, ...example });
    const parameters = new URLSearchParams(given.filter(([, value]) => value));
    if (collectionAddress(parameters) === this.address) this.#search(parameters);
    else location.hash = collectionAddress(parameters);
  }

  async #choose(file) {
    if (!file) return;
    // The browser keeps only the last one. Its time tells it from an earlier file of that name.
    const chosen = `${file.name}/${file.lastModified}`;
    await settings.keep(CHOSEN, { chosen, file });
    this.#file.value = "";
    this.#go({ chosen });
  }

  #search(parameters) {
    this.address = collectionAddress(parameters);
    const [text, style] = ["text", "style"].map((name) => parameters.get(name) ?? "");
    const kind = EXAMPLES.find((name) => parameters.get(name));
    const example = (this.#example = kind ? { [kind]: parameters.get(kind) } : {});
    this.#text.value = text;
    this.#style.value = style;
    // An address may name a style that the list does not offer, such as a photographic one.
    if (this.#style.value !== style) this.#style.append(new Option(heading(style), style, false, true));
    this.#showExample(example);
    this.#results?.stop();
    const request = async () => ({ query: { text, style, like_id: example.like }, file: await this.#fileOf(example) });
    this.#results = text || style || kind ? new Results(request, PAGE) : null;
    fill(this.#outcome, this.#results?.node ?? note(HINT));
  }

  async #fileOf({ example, chosen }) {
    if (!chosen) return example && this.#workbench.fileOf(example);
    const kept = await settings.get(CHOSEN);
    if (kept?.chosen !== chosen) throw new Error("This browser does not have that example. Choose it again.");
    return kept.file;
  }

  async #showExample(example) {
    this.#exampleLine.hidden = !Object.keys(example).length;
    if (this.#exampleLine.hidden) return;
    const name = element("span", {}, "an example");
    const remove = button("Remove the example", () => {
      if (example.chosen) settings.discard(CHOSEN);
      this.#chooser.focus();
      this.#go({});
    });
    fill(this.#exampleLine, element("span", {}, "Like ", name), remove);
    // If this fails, so does the search, and that says why.
    const found = await this.#named(example).catch(() => null);
    if (found) fill(name, found);
  }

  async #named(example) {
    if (!example.like) return element("bdi", {}, (await this.#fileOf(example)).name);
    const { id, title } = await call(`collection/${Number(example.like)}`);
    return element("a", { href: recordAddress(id) }, element("bdi", {}, title));
  }
}
