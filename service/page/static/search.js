// Searching the collection that the service has indexed.

import { call } from "./api.js";
import { element } from "./dom.js";
import { count, heading } from "./words.js";

const PAGE = 24;
const form = element(
  "form",
  { id: "search", role: "search" },
  element("label", { class: "words" }, "Words", element("input", { name: "text", type: "search" })),
  element("label", {}, "Style", element("select", { name: "style" }, new Option("Any", ""))),
  element("button", { class: "primary" }, "Search"),
);
const status = element("p", { class: "quiet", role: "status" });
const matches = element("ul", { id: "matches", class: "gallery" });
const more = element("button", { hidden: "" }, "Show more");
let attempt = null;

export function gallery(results) {
  return results.map(({ thumbnail, title, path, style, duplicate, checked }) =>
    element(
      "li",
      { title: path },
      thumbnail && element("img", { src: thumbnail, alt: "" }),
      element("bdi", {}, title || path),
      element("small", {}, duplicate ? "The same work" : heading(style)),
      !checked && element("small", {}, "File not checked"),
    ),
  );
}

export function mountCollection(section, { index_styles: styles }) {
  section.append(element("h2", { tabindex: -1 }, "Search the collection"), form, status, matches, more);
  form.elements.style.append(...styles.map((name) => new Option(heading(name), name)));
  return () => null;
}

async function search(query, offset) {
  attempt?.abort();
  const { signal } = (attempt = new AbortController());
  if (!offset) matches.replaceChildren();
  more.hidden = true;
  status.textContent = "Searching…";
  try {
    const paging = { limit: PAGE, offset, thumbnails: true };
    const page = await call("search", { query: { ...query, ...paging }, signal });
    matches.append(...gallery(page.results));
    status.textContent = `Works shown, best match first: ${count(matches.children.length)}`;
    more.hidden = page.next_offset === null;
    more.onclick = () => search(query, page.next_offset);
  } catch ({ message }) {
    if (!signal.aborted) status.textContent = message;
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  search(Object.fromEntries(new FormData(form)), 0);
};
