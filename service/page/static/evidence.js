// How strongly a distance speaks for the artist, and how often the model is wrong.

import { clamp, element, note, styled } from "./dom.js";
import { OWN_WORKS, capitalised, count, heading, listed, percent, spaced } from "./words.js";

/** The scale runs this many powers of ten to each side. */
const DECADES = 3;

const rounded = (number) => number.toLocaleString("en", { maximumSignificantDigits: 2 });
export const odds = (ratio) =>
  ratio >= 1 ? `${rounded(ratio)} to 1` : `1 to ${rounded(1 / ratio)}`;

export function strength({ evidence }) {
  const rows = Object.values(evidence).sort((a, b) => b.likelihood_ratio - a.likelihood_ratio);
  const row = ({ likelihood_ratio: ratio, interval, words }) =>
    element(
      "li",
      {},
      element(
        "span",
        {},
        capitalised(words),
        element("small", {}, `Between ${listed(interval.map(odds))}`),
      ),
      element("span", { class: "reading" }, odds(ratio), balance(ratio)),
    );
  return [
    element("ul", { class: "readings" }, rows.map(row)),
    note(
      "10 to 1 means that such a result is ten times as common among the artist’s works as among ",
      "those rivals. It is not the chance that the work is genuine. The ranges are 95% intervals.",
    ),
  ];
}

/** A bar from the middle: as everywhere on the page, to the left for the artist. */
function balance(ratio) {
  const extent = -50 * clamp(Math.log10(ratio) / DECADES, -1, 1);
  return element(
    "span",
    { class: `gauge balance ${extent > 0 ? "inconsistent" : "consistent"}`, "aria-hidden": true },
    element("b"),
    styled(element("i"), { left: `${50 + Math.min(extent, 0)}%`, width: `${Math.abs(extent)}%` }),
  );
}

/** The pooled imitations are left out where their kinds are given one by one. */
export function withoutPooled(byKind) {
  const entries = Object.entries(byKind);
  const isSplit = entries.some(([kind]) => kind.endsWith("_imitations"));
  return entries.filter(([kind]) => !(isSplit && kind === "imitations"));
}

export function standing({ standing: { own_works_farther: farther, rivals_nearer: nearer } }) {
  const rivals = withoutPooled(nearer)
    .filter(([, share]) => share > 0)
    .map(([kind, share]) => `${percent(share)} of ${spaced(kind)}`);
  return note(
    `${percent(farther)} of the artist’s own works lie farther out than this one. `,
    rivals.length ? `${capitalised(listed(rivals))} lie nearer. ` : "No rival lies nearer. ",
    "The shaded band is the borderline zone.",
  );
}

export function errorRates({ card, score }) {
  const isDetail = score.cautions.some(({ code }) => code === "detail");
  const rates = withoutPooled((isDetail ? card.detail_rates : card.rates) ?? {});
  const rows = rates.map(([kind, { rate, total, interval }]) => {
    const own = kind === OWN_WORKS;
    const wrong = (share) => percent(own ? 1 - share : share, 1);
    const range = (own ? [...interval].reverse() : interval).map(wrong).join(" to ");
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, `${heading(kind)} called ${own ? "in" : ""}consistent`),
      element("td", {}, wrong(rate)),
      element("td", { class: "quiet" }, `${range}, of ${count(total)}`),
    );
  });
  const onDetails = rows.length ? "These rates are for details." : "It was not tested on details.";
  const onWholeWorks =
    `On ${count(card.validated.works)} works that it had not seen, its balanced accuracy was ` +
    `${percent(card.validated.balanced_accuracy, 1)}.`;
  return [
    rows.length && element("table", {}, rows),
    note(isDetail ? onDetails : onWholeWorks, rows.length && " The ranges are 95% intervals."),
  ];
}
