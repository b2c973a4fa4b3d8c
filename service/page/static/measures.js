// A verdict's features, in words and bars that say the same thing.

import { element, styled } from "./dom.js";
import { capitalised, counted, uncapitalised } from "./words.js";

/** A bar ends at this many thresholds. */
const LONGEST = 2;

const isTypical = ({ words }) => words.startsWith("typical");

/** One sentence on why the verdict fell as it did. The least typical measure comes first. */
export function reasonFor({ score, measures: [first, ...rest] }) {
  if (isTypical(first)) return "Typical of the artist on every measure.";
  const others = rest.filter((each) => !isTypical(each)).length;
  const hasNamesake = rest.some(({ aspect }) => aspect === first.aspect);
  return [
    `${capitalised(first.words)} in ${uncapitalised(first.aspect)}`,
    hasNamesake ? ` (measured against ${first.rivals})` : "",
    others ? `, and unusual on ${counted(others, "more measure")}` : "",
    score.verdict === "consistent" ? ", but within the threshold." : ".",
  ].join("");
}

export function measureName({ aspect, rivals }) {
  return [capitalised(aspect), rivals && element("small", {}, `Tells the artist from ${rivals}`)];
}

/** A dot on a line that runs from the artist's average work, past a tick at the threshold. */
export function gauge(thresholds, tone) {
  const along = (share) => `${(100 * Math.min(share, LONGEST)) / LONGEST}%`;
  return element(
    "span",
    { class: `gauge ${tone}`, "aria-hidden": true },
    styled(element("b"), { left: along(1) }),
    styled(element("i"), { width: along(thresholds) }),
  );
}

export function measureReading(measure) {
  const { departure, words } = measure;
  const tone = isTypical(measure) ? "consistent" : departure < 1 ? "borderline" : "inconsistent";
  return element("span", { class: `reading ${tone}` }, capitalised(words), gauge(departure, tone));
}
