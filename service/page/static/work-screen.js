// One work: the picture, beside what was found about it.

import { OVERVIEW, addressOf, compareAddress, workAddress } from "./address.js";
import { attachAreaEditor, showAreaOf } from "./area-editor.js";
import { button, byId, element, enable, fill, keepingFocus } from "./dom.js";
import { examineAgain, findingOf, hurry, isPending, progressOf } from "./examiner.js";
import { findings } from "./findings.js";
import { isListed, sortedWorks } from "./listing.js";
import { removeWithUndo } from "./removal.js";
import { saveReports } from "./reports.js";
import { isOutdated, served } from "./served.js";
import { GROUPS, activityOf, problemOf } from "./summary.js";
import { Viewer } from "./viewer.js";
import { count } from "./words.js";

const [screen, panel] = ["work", "findings"].map(byId);
const [state, found] = [element("div", { class: "state" }), element("div")];
const [activity, bar] = [element("p"), element("progress", { "aria-label": "Upload" })];
const viewer = new Viewer();
let [work, shownFinding, shownState] = [];

panel.append(state, found);
byId("easel").prepend(viewer.root);
attachAreaEditor(viewer);

/** Only what has changed is drawn again, so that the reader keeps her place. */
export function drawWork(shown) {
  const [isAnother, finding] = [shown !== work, findingOf(shown)];
  hurry((work = shown));
  keepingFocus(
    () => {
      drawState(finding);
      // Another tab's word on this work brings an equal finding in a new object.
      const described = JSON.stringify(finding?.score);
      if (!isAnother && described === shownFinding) return;
      fill(found, finding && findings(finding));
      panel.scrollTop = 0;
      shownFinding = described;
    },
    () => panel,
  );
  viewer.show(work);
  showAreaOf(work);
  drawBar(finding);
}

function drawState(finding) {
  const [pending, problem, outdated] = [
    isPending(work),
    problemOf(work),
    finding && isOutdated(finding),
  ];
  activity.textContent = activityOf(work);
  if (progressOf(work) < 1) bar.value = progressOf(work);
  else bar.removeAttribute("value");
  const described = JSON.stringify([pending, problem, outdated]);
  if (described === shownState) return;
  shownState = described;
  const again = (label) => button(label, () => examineAgain(work));
  const warning = (...content) => element("p", { class: "problem" }, content);
  if (pending) fill(state, activity, bar);
  else if (!finding)
    fill(state, element("h3", {}, GROUPS.failed), warning(problem), again("Try again"));
  else if (problem)
    fill(state, warning(`${problem} The earlier result stands. `, again("Try again")));
  else if (!outdated) fill(state);
  else
    fill(
      state,
      warning("The model has been replaced since this verdict. ", again("Examine again")),
    );
}

/** The listed works, with this one among them even if its new verdict is filtered out. */
const neighbours = () => sortedWorks().filter((each) => each === work || isListed(each));
const beside = (step, list = neighbours()) => list[list.indexOf(work) + step];
const another = (list = neighbours()) => beside(1, list) ?? beside(-1, list);

function drawBar(finding) {
  const list = neighbours();
  screen.querySelector("h2 bdi").textContent = work.name;
  screen.querySelector("h2 small").textContent = work.folder;
  byId("position").textContent = `${count(list.indexOf(work) + 1)} of ${count(list.length)}`;
  enable(byId("previous"), beside(-1, list));
  enable(byId("next"), beside(1, list));
  enable(byId("save-report"), finding);
  byId("search-like").hidden = !served.index;
  enable(byId("compare-this"), another(sortedWorks()));
}

// In place of the last address, so that Back leads to the overview and not through every work.
byId("previous").onclick = () => location.replace(workAddress(beside(-1)));
byId("next").onclick = () => location.replace(workAddress(beside(1)));
byId("save-report").onclick = () => saveReports([work]);
byId("compare-this").onclick = () =>
  (location.hash = compareAddress(work, another() ?? another(sortedWorks())));
byId("search-like").onclick = () => (location.hash = addressOf("collection", { example: work.id }));
byId("remove").onclick = () => {
  const [removed, next] = [work, another()];
  location.replace(next ? workAddress(next) : OVERVIEW);
  removeWithUndo([removed]);
};
