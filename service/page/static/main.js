// Joins the parts of the page.

import { OVERVIEW, workAddress } from "./address.js";
import { button, byId, fill } from "./dom.js";
import { examineAgain, isPending, mishapOf } from "./examiner.js";
import { onPictures } from "./intake.js";
import { setListing } from "./listing.js";
import { offerModels } from "./models.js";
import { announce, notify } from "./notices.js";
import { startScreens } from "./screens.js";
import { mountCollection } from "./search.js";
import { refreshServed, served, servedChanges } from "./served.js";
import { statusOf } from "./summary.js";
import { count, counted, fileSize } from "./words.js";
import { MOST_WORKS, add, changed, fileOf, loadWorks, onWorkChange, works } from "./works.js";

async function take({ pictures, others = [], unreadable = [] }) {
  const { taken, known, excess, unreadable: unread } = await add(pictures);
  const leftOut = (details, why, problem = true) =>
    details.length &&
    notify(`Left out ${counted(details.length, "file")}. ${why}`, { topic: why, problem, details });
  leftOut(others, "Only a folder’s pictures are taken.", false);
  leftOut(
    [...unreadable, ...unread],
    "The browser could not read what is listed here; it may have been moved or renamed.",
  );
  leftOut(
    excess,
    `The page holds ${count(MOST_WORKS)} pictures. Remove some, or use “brushprint catalog”.`,
  );
  if (!pictures.length) notify("There are no pictures in that folder.", { problem: true });
  if (known && taken.length > 1)
    notify(`Already here: ${counted(known, "picture")}.`, { topic: "known" });
  if (!taken.length) return;
  examineAgain(...taken.filter(mishapOf));
  setListing({ group: "", find: "" }); // A filter must not hide what has just come.
  location.hash = taken.length === 1 ? workAddress(taken[0]) : OVERVIEW;
}

/** What the collection may do with the reader's pictures. */
const workbench = {
  open: (file) => take({ pictures: [{ file, folder: "" }] }),
  async fileOf(id) {
    if (!works.has(id)) throw new Error("That picture is not in this browser. Add it again.");
    return fileOf(works.get(id));
  },
};

function announceResults() {
  const pending = new WeakSet();
  onWorkChange((work) => {
    if (isPending(work)) pending.add(work);
    else if (pending.delete(work)) announce(`${work.name}: ${statusOf(work)}`);
  });
}

function followReplacedModels() {
  servedChanges.addEventListener("change", () => works.forEach((work) => changed(work)));
  // A failure is of no interest until she asks for something.
  addEventListener("focus", () => refreshServed({ quiet: true }).catch(() => null));
}

async function start() {
  try {
    await refreshServed();
  } catch ({ message }) {
    const again = button("Try again", () => {
      byId("outage").hidden = true;
      start();
    });
    fill(byId("outage"), message, " ", again);
    byId("outage").hidden = false;
    again.focus();
    return;
  }
  const { limits, formats, index } = served;
  const largest = `${fileSize(limits.max_bytes)} and ${limits.max_pixels / 1e6} megapixels`;
  byId("accepted").textContent = `${formats.join(", ")}. Up to ${largest} each.`;
  await loadWorks();
  announceResults();
  await offerModels();
  followReplacedModels();
  startScreens(index ? mountCollection(byId("collection-section"), served, workbench) : null);
  onPictures(take);
}

start();
