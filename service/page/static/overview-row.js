// One work's row in the overview. Its tick box and link stay the same nodes, and so keep the focus.

import { workAddress } from "./address.js";
import { element, fill } from "./dom.js";
import { findingOf, isPending } from "./examiner.js";
import { gauge, reasonFor } from "./measures.js";
import { isOutdated } from "./served.js";
import {
  activityOf,
  cautionLabel,
  groupOf,
  knownWorkOf,
  mannerOf,
  problemOf,
  statusOf,
} from "./summary.js";
import { percent } from "./words.js";

/** Each column's class, which is also what it sorts by, and its heading. */
export const COLUMNS = {
  name: "Picture",
  verdict: "Verdict",
  distance: "Distance",
  why: "Why",
  painter: "Manner of",
};

export class Row {
  constructor(work, onTick) {
    const name = element(
      "span",
      {},
      element("bdi", {}, work.name),
      work.folder && element("small", {}, work.folder),
    );
    this.work = work;
    this.tick = element("input", {
      type: "checkbox",
      "aria-label": `Select ${work.name}`,
      onchange: onTick,
    });
    this.thumbnail = element("span", { class: "thumbnail" });
    this.link = element("a", { href: workAddress(work) }, this.thumbnail, name);
    this.cells = Object.fromEntries(
      Object.keys(COLUMNS).map((column) => [column, element("td", { class: column })]),
    );
    this.cells.name.append(this.link);
    this.root = element(
      "tr",
      {},
      element("td", { class: "tick" }, element("label", {}, this.tick)),
      Object.values(this.cells),
    );
  }

  draw() {
    const { work, cells } = this;
    const finding = findingOf(work);
    if (work.thumbnail && !this.thumbnail.firstChild) {
      this.thumbnail.append(element("img", { src: work.thumbnail, alt: "" }));
    }
    const remark =
      finding &&
      (isPending(work) ? activityOf(work) : isOutdated(finding) && "From a replaced model");
    fill(
      cells.verdict,
      element("span", { class: `badge ${groupOf(work)}` }, statusOf(work)),
      remark && element("small", {}, remark),
    );
    fill(cells.distance, finding && distance(finding.score, groupOf(work)));
    fill(cells.why, finding ? why(finding) : problemOf(work));
    fill(cells.painter, finding?.painters && manner(mannerOf(finding)));
  }
}

const distance = (score, tone) => [
  score.distance.toFixed(2),
  gauge(score.distance / score.threshold, tone),
];

function manner(painter) {
  if (!painter) return element("small", {}, "No clear painter");
  return [
    element("bdi", {}, painter.label),
    " ",
    element("small", {}, percent(painter.probability)),
  ];
}

function why(finding) {
  const tags = finding.score.cautions.map((each) =>
    element("li", { title: each.text }, cautionLabel(each)),
  );
  return [
    reasonFor(finding),
    finding.score.known_work && element("small", {}, knownWorkOf(finding)),
    tags.length && element("ul", { class: "tags", "aria-label": "Cautions" }, tags),
  ];
}
