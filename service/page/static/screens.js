// Showing the screen that the address names, and keeping it up to date.

import { OVERVIEW, currentAddress } from "./address.js";
import { drawComparison } from "./compare.js";
import { byId, isShown, keepingFocus, screenHeading } from "./dom.js";
import { notify } from "./notices.js";
import { drawOverview, linkTo } from "./overview.js";
import { drawWork } from "./work-screen.js";
import { onWorkChange, works } from "./works.js";

/** The screen on show: its section's `id`, its `title`, how to `draw` it, and any one `work`. */
let shown = null;
let [showCollection, frame, overviewScroll] = [null, null, 0];

/** `collection` shows the collection for an address's parameters; null if there is none. */
export function startScreens(collection) {
  showCollection = collection;
  byId("collection-link").hidden = !collection;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", arrive);
  onWorkChange(() => (frame ??= requestAnimationFrame(refresh)));
  arrive();
}

/** Undefined if the address names a work that is not here. */
function addressed() {
  const { screen, parameters } = currentAddress();
  const [work, left, right] = ["id", "left", "right"].map((name) =>
    works.get(parameters.get(name)),
  );
  if (screen === "collection" && showCollection)
    return { id: "collection-section", title: "Collection" };
  if (screen === "work")
    return work && { id: "work", title: work.name, work, draw: () => drawWork(work) };
  if (screen === "compare") {
    return (
      left &&
      right && { id: "compare", title: "Side by side", draw: () => drawComparison([left, right]) }
    );
  }
  return works.size ? { id: "overview", title: "Pictures", draw: drawOverview } : { id: "welcome" };
}

function arrive() {
  if (!addressed())
    notify("That picture is not in this browser. It was removed, or added elsewhere.");
  refresh();
  if (shown.id !== "collection-section") return;
  byId("collection-link").hash = location.hash;
  showCollection(currentAddress().parameters);
}

function refresh() {
  frame = null;
  if (!addressed()) history.replaceState(null, "", OVERVIEW);
  const before = shown;
  if (before?.id === "overview") overviewScroll = scrollY;
  shown = addressed();
  const isCollection = shown.id === "collection-section";
  keepingFocus(() => {
    for (const section of document.querySelectorAll("main > section"))
      section.hidden = section.id !== shown.id;
    document.body.dataset.screen = shown.id;
    shown.draw?.();
  });
  document.title = [shown.title, "Brushprint"].filter(Boolean).join(" · ");
  byId("examine-link").setAttribute("aria-current", !isCollection);
  byId("collection-link").setAttribute("aria-current", isCollection);
  if (before && (before.id !== shown.id || before.work !== shown.work)) welcomeFrom(before);
}

/** Begin at the top of a new screen, but where she left off in the overview. */
function welcomeFrom(before) {
  const isOverview = shown.id === "overview";
  scrollTo(0, isOverview ? overviewScroll : 0);
  if (before.id === shown.id) return;
  const link = isOverview && linkTo(before.work);
  if (link && isShown(link)) link.focus();
  else screenHeading()?.focus({ preventScroll: true });
}
