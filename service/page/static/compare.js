// Two works side by side, with their findings in two columns.

import { compareAddress, workAddress } from "./address.js";
import { byId, element, fill } from "./dom.js";
import { odds } from "./evidence.js";
import { findingOf } from "./examiner.js";
import { sortedWorks } from "./listing.js";
import { measureName, measureReading } from "./measures.js";
import { isOutdated } from "./served.js";
import {
  cautionLabel,
  groupOf,
  knownWorkOf,
  painterText,
  paintersOf,
  problemOf,
  statusOf,
} from "./summary.js";
import { Viewer } from "./viewer.js";
import { spaced } from "./words.js";
import { pathOf, works } from "./works.js";

const sides = ["First picture", "Second picture"].map((label) => {
  const viewer = new Viewer();
  const chooser = element("select", { "aria-label": label, onchange: choose });
  const link = element("a");
  byId("pair").append(element("div", {}, chooser, viewer.root));
  return { viewer, chooser, link };
});
const names = element(
  "tr",
  {},
  element("td"),
  sides.map(({ link }) => element("th", { scope: "col" }, link)),
);
const facts = element("tbody");
let [leader, offered] = [];

byId("differences").append(element("thead", {}, names), facts);

// Only the side that she last touched leads. Otherwise each would follow the other for ever.
for (const [{ viewer }, { viewer: other }] of [sides, [...sides].reverse()]) {
  for (const type of ["pointerdown", "wheel", "keydown", "click"]) {
    viewer.root.addEventListener(type, () => (leader = viewer), { capture: true, passive: true });
  }
  viewer.zoom.addEventListener("move", () => {
    if (leader === viewer && byId("together").checked) other.zoom.follow(viewer.zoom);
  });
}

function choose() {
  leader = null;
  location.replace(compareAddress(...sides.map(({ chooser }) => works.get(chooser.value))));
}

export function drawComparison(pair) {
  const all = sortedWorks();
  const ids = all
    .map(({ id }) => id)
    .sort()
    .join();
  for (const [place, { viewer, chooser, link }] of sides.entries()) {
    // Filling a list that is open would close it.
    if (ids !== offered)
      fill(
        chooser,
        all.map((work) => new Option(pathOf(work), work.id)),
      );
    chooser.value = pair[place].id;
    link.href = workAddress(pair[place]);
    if (link.textContent !== pair[place].name) link.textContent = pair[place].name;
    viewer.show(pair[place]);
  }
  offered = ids;
  fill(facts, differences(pair));
}

function differences(pair) {
  const found = pair.map(findingOf);
  const row = (label, cells) =>
    cells.some(Boolean) &&
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      cells.map((cell) => element("td", {}, cell || "–")),
    );
  const ofFindings = (label, read) =>
    row(
      label,
      found.map((finding) => finding && read(finding)),
    );
  const keyOf = ({ aspect, rivals }) => `${aspect}/${rivals}`;
  const measures = new Map(
    found.flatMap((finding) => finding?.measures ?? []).map((each) => [keyOf(each), each]),
  );
  const rivals = new Set(found.flatMap((finding) => Object.keys(finding?.score.evidence ?? {})));
  return [
    row(
      "Verdict",
      pair.map((work) => element("span", { class: `badge ${groupOf(work)}` }, statusOf(work))),
    ),
    row("Problem", pair.map(problemOf)),
    ofFindings("Model", (finding) => isOutdated(finding) && "Replaced since this verdict"),
    ofFindings(
      "Distance",
      ({ score }) =>
        `${score.distance.toFixed(2)}, with the threshold at ${score.threshold.toFixed(2)}`,
    ),
    ofFindings("Cautions", ({ score }) => score.cautions.map(cautionLabel).join("; ")),
    ofFindings("Known work", knownWorkOf),
    [...measures].map(([key, measure]) =>
      ofFindings(measureName(measure), (finding) => {
        const own = finding.measures.find((each) => keyOf(each) === key);
        return own && measureReading(own);
      }),
    ),
    [...rivals].map((kind) =>
      ofFindings(
        `Evidence for the artist, against ${spaced(kind)}`,
        ({ score: { evidence } }) => evidence[kind] && odds(evidence[kind].likelihood_ratio),
      ),
    ),
    ofFindings("Likeliest painters", (finding) =>
      paintersOf(finding, 2).map(painterText).join("; "),
    ),
  ];
}
