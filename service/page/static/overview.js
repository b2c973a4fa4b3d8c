// All the works in one table, with their progress, and what can be done with many at once.

import { compareAddress } from "./address.js";
import { button, byId, element, enable, fill, keepingFocus } from "./dom.js";
import { examineAgain, findingOf, isPending, mishapOf } from "./examiner.js";
import { isListed, listing, setListing, sortedWorks } from "./listing.js";
import { notify } from "./notices.js";
import { COLUMNS, Row } from "./overview-row.js";
import { removeWithUndo } from "./removal.js";
import { saveReports } from "./reports.js";
import { isOutdated } from "./served.js";
import { saveSpreadsheet } from "./spreadsheet.js";
import { GROUPS, groupOf } from "./summary.js";
import { count, counted } from "./words.js";
import { onWorkChange, works } from "./works.js";

const [screen, table, tickAll] = ["overview", "works", "tick-all"].map(byId);
const rows = new Map();
const undrawn = new Set();
onWorkChange((work) => works.has(work.id) && undrawn.add(work));

const listedRows = () =>
  sortedWorks()
    .filter(isListed)
    .map((work) => rows.get(work))
    .filter(Boolean);
const tickedWorks = () =>
  listedRows()
    .filter(({ tick }) => tick.checked)
    .map(({ work }) => work);
/** The ticked works, or all that are listed if none is. */
const chosenWorks = () =>
  tickedWorks().length ? tickedWorks() : listedRows().map(({ work }) => work);

function relist(changes) {
  setListing(changes);
  keepingFocus(drawOverview);
}

const filters = Object.entries({ "": "All", ...GROUPS }).map(([group, label]) => {
  const tally = element("b");
  return { group, tally, control: button([label, " ", tally], () => relist({ group })) };
});
fill(
  byId("filters"),
  filters.map(({ control }) => control),
);

const headings = Object.entries(COLUMNS).map(([sort, label]) => {
  const resort = () => relist({ sort, descending: listing.sort === sort && !listing.descending });
  return element(
    "th",
    { class: sort, scope: "col" },
    sort === "why" ? label : button(label, resort),
  );
});
table.tHead.rows[0].append(...headings);

export function drawOverview() {
  const all = sortedWorks();
  drawRows(all);
  drawProgress(all);
  drawControls(all);
  offer(
    byId("outdated"),
    all.filter(needsNewVerdict),
    (some) => `The model has been replaced since it judged ${some}.`,
  );
  offer(
    byId("interrupted"),
    all.filter(mishapOf),
    (some) => `${some} could not be sent or examined.`,
  );
}

/** The link to a work, for the focus to return to. */
export const linkTo = (work) => rows.get(work)?.link;

const needsNewVerdict = (work) =>
  findingOf(work) && isOutdated(findingOf(work)) && !isPending(work);

function drawRows(all) {
  for (const work of rows.keys()) if (works.get(work.id) !== work) rows.delete(work);
  for (const work of all) {
    if (!rows.has(work)) rows.set(work, new Row(work, drawOverview));
    if (undrawn.has(work)) rows.get(work).draw();
  }
  undrawn.clear();
  const [body, wanted] = [
    table.tBodies[0],
    all.filter(isListed).map((work) => rows.get(work).root),
  ];
  const isInPlace =
    wanted.length === body.rows.length && wanted.every((row, place) => row === body.rows[place]);
  if (!isInPlace) body.replaceChildren(...wanted);
  byId("none-shown").hidden = wanted.length > 0;
}

function drawProgress(all) {
  const [words, bar] = byId("progress").children;
  const done = all.filter((work) => !isPending(work)).length;
  const artist = all.map(findingOf).find(Boolean)?.artist_label;
  const finished = artist ? `Compared with the known works of ${artist}` : "";
  screen.querySelector("h2").textContent = counted(all.length, "picture");
  words.textContent =
    done < all.length ? `Examined ${count(done)} of ${count(all.length)}` : finished;
  Object.assign(bar, { hidden: done === all.length, max: all.length, value: done });
}

function drawControls(all) {
  for (const { group, tally, control } of filters) {
    const number = all.filter((work) => !group || groupOf(work) === group).length;
    tally.textContent = count(number);
    control.hidden = !number && group !== listing.group;
    control.setAttribute("aria-pressed", group === listing.group);
  }
  const way = listing.descending ? "descending" : "ascending";
  for (const each of headings)
    each.setAttribute("aria-sort", each.className === listing.sort ? way : "none");
  if (byId("find").value !== listing.find) byId("find").value = listing.find;
  const [listed, ticked] = [listedRows().length, tickedWorks().length];
  Object.assign(tickAll, {
    checked: ticked > 0 && ticked === listed,
    indeterminate: ticked > 0 && ticked < listed,
  });
  const unticked = listed === all.length ? `All ${count(listed)}:` : `The ${count(listed)} shown:`;
  byId("chosen").textContent = ticked ? `The ${count(ticked)} selected:` : unticked;
  for (const control of screen.querySelectorAll(".bulk button")) enable(control, listed);
}

/** A banner with a button that examines some works again. */
function offer(banner, some, wordsFor) {
  const [words, control] = banner.children;
  banner.hidden = !some.length;
  words.textContent = wordsFor(counted(some.length, "picture"));
  control.onclick = () => examineAgain(...some);
}

byId("find").oninput = ({ target }) => relist({ find: target.value });
tickAll.onchange = () => {
  for (const { tick } of listedRows()) tick.checked = tickAll.checked;
  drawOverview();
};
byId("save-sheet").onclick = () => saveSpreadsheet(chosenWorks());
byId("save-reports").onclick = () => saveReports(chosenWorks());
byId("remove-chosen").onclick = () => removeWithUndo(chosenWorks());
byId("compare-chosen").onclick = () => {
  const chosen = chosenWorks();
  if (chosen.length === 2) location.hash = compareAddress(...chosen);
  else notify("Select two pictures to compare them.");
};
