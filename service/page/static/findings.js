// What was found about one work, in words and bars.

import { drawing, element, note, styled } from "./dom.js";
import { errorRates, standing, strength } from "./evidence.js";
import { measureName, measureReading, reasonFor } from "./measures.js";
import { gallery } from "./search.js";
import { captionOf, cautionLabel, paintersOf } from "./summary.js";
import { capitalised, heading, percent, tone } from "./words.js";

const [PAINTERS, STYLES] = [4, 3];

const section = (title, ...content) => element("section", {}, element("h3", {}, title), content);
const folded = (title, ...content) =>
  element("details", {}, element("summary", {}, title), content);

export function findings(finding) {
  const { score, chart, painters, styles, similar, card } = finding;
  return [
    verdict(finding),
    score.known_work && knownWork(finding),
    Object.keys(score.evidence).length && section("How strong the evidence is", strength(score)),
    section("What was measured", readings(finding)),
    painters && section("Likeliest painters", likeliestPainters(finding)),
    score.nearest.length && section("Nearest known works", nearestWorks(finding)),
    section("Among the known works", drawing(chart), standing(score)),
    styles && section("Style", styleBars(styles)),
    similar?.length &&
      section("Similar in the collection", element("ul", { class: "gallery" }, gallery(similar))),
    section("How often this model is wrong", errorRates(finding)),
    folded(
      "The model’s limits",
      element(
        "ul",
        {},
        card.limits.map((limit) => element("li", {}, limit)),
      ),
    ),
    folded("File, area and model", record(score)),
  ];
}

export function verdict({ score, measures, artist_label: artist }) {
  const { distance, threshold, borderline, cautions } = score;
  const title = `${capitalised(score.verdict)} with the known works of ${artist}`;
  const meaning = borderline
    ? "That is too near the threshold to rely on: the verdict could go either way."
    : "This measures likeness, and is no attribution.";
  const caution = (each) =>
    element("li", {}, element("b", {}, `${cautionLabel(each)}. `), each.text);
  return element(
    "header",
    { class: "verdict" },
    element("h3", { class: tone(score) }, title, borderline && ", but borderline"),
    measures && element("p", { class: "reason" }, reasonFor({ score, measures })),
    note(
      "It lies at a distance of ",
      element("b", {}, distance.toFixed(2)),
      " from the artist’s typical work; below ",
      element("b", {}, threshold.toFixed(2)),
      `, a picture counts as consistent. ${meaning}`,
    ),
    cautions.length &&
      element("ul", { class: "cautions", "aria-label": "Cautions" }, cautions.map(caution)),
  );
}

function trainingWork(known, finding, ...more) {
  const { title, facts } = captionOf(known, finding);
  return element(
    "li",
    {},
    known.thumbnail && element("img", { src: known.thumbnail, alt: "" }),
    element(
      "span",
      {},
      element("bdi", {}, capitalised(title)),
      element("small", {}, capitalised(facts)),
    ),
    more,
  );
}

function knownWork(finding) {
  const known = finding.score.known_work;
  const title =
    known.relation === "same_object" ? "It is a known object" : "It repeats a known composition";
  return section(title, element("ul", { class: "known" }, trainingWork(known, finding)));
}

function nearestWorks(finding) {
  const row = (known) =>
    trainingWork(known, finding, element("span", { class: "quiet" }, known.likeness.toFixed(2)));
  return [
    element("ul", { class: "known" }, finding.score.nearest.map(row)),
    note(
      "The model’s training works that look most like this one. A likeness of 1 is the same picture.",
    ),
  ];
}

function readings({ measures }) {
  const row = (each) =>
    element("li", {}, element("span", {}, measureName(each)), measureReading(each));
  return [
    element("ul", { class: "readings measures" }, measures.map(row)),
    note(
      !measures[0].rivals &&
        "These are measured in a grey copy of the picture, on marks a few pixels long. ",
      "The farther right the dot, the less the picture is like the artist’s works. One measure past ",
      "the tick makes it inconsistent, and several unusual ones can do so together.",
    ),
  ];
}

function bars(rows) {
  const bar = ([label, share]) =>
    element(
      "li",
      {},
      element("bdi", {}, label),
      element("span", {}, styled(element("i"), { width: `${100 * share}%` })),
      percent(share),
    );
  return element("ul", { class: "bars" }, rows.map(bar));
}

function likeliestPainters(finding) {
  if (finding.painters.no_painter) return note(finding.painters.no_painter);
  return [
    bars(paintersOf(finding, PAINTERS).map(({ label, probability }) => [label, probability])),
    note(
      "A separate model’s guess at whose manner this is. It can differ from the verdict, and it ",
      "gives an imitation to the painter who is imitated.",
    ),
  ];
}

function styleBars({ styles, artwork }) {
  return [
    artwork < 0.5 && note("This looks more like a photograph than a work of art."),
    bars(styles.slice(0, STYLES).map(({ name, score }) => [heading(name), score])),
  ];
}

function record({ image, region, corners, model }) {
  const profile = image.profile ?? "no colour profile";
  const facts = {
    Picture: `${image.format}, ${image.width} × ${image.height}, ${image.depth} bits, ${profile}`,
    Area: `${region.width} × ${region.height}, from ${region.x}, ${region.y}`,
    Corners: corners.join("; "),
    "SHA-256": image.sha256,
    Model: `${model.name}, ${model.id}`,
  };
  const pair = ([term, fact]) => [element("dt", {}, term), element("dd", {}, fact)];
  return element("dl", {}, Object.entries(facts).map(pair));
}
