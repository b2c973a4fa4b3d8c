// The row of pictures above the viewer.

import { byId, element } from "./dom.js";
import { percent, tone, verdictLabel } from "./words.js";

const buttons = new Map();

export function statusOf(work) {
  if (work.state === "done") return verdictLabel(work.result.score);
  if (work.state === "failed") return "Not assessed";
  if (work.state === "waiting") return "Waiting…";
  return work.progress < 1 ? `Uploading, ${percent(work.progress)}` : "Measuring…";
}

/** Add or refresh a work's entry. Its button stays the same node, and so keeps the focus. */
export function showInTray(work, onSelect) {
  if (!buttons.has(work)) {
    const label = element("span", {}, element("bdi", {}, work.file.name), element("small"));
    const button = element("button", { onclick: () => onSelect(work) }, element("span"), label);
    buttons.set(work, button);
    byId("works").append(element("li", {}, button));
  }
  const [thumbnail, { lastChild: status }] = buttons.get(work).children;
  if (work.preview && !thumbnail.firstChild) {
    thumbnail.append(element("img", { src: work.preview, alt: "" }));
  }
  status.textContent = statusOf(work);
  status.className = work.result ? tone(work.result.score) : "";
}

export function markInTray(selected) {
  for (const [work, button] of buttons) button.setAttribute("aria-current", work === selected);
}

export function removeFromTray(work) {
  buttons.get(work).parentElement.remove();
  buttons.delete(work);
}
