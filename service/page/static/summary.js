// A work's state and findings in a few words, for the overview, the comparison and the spreadsheet.

import { findingOf, isPending, mishapOf, progressOf, refusalOf } from "./examiner.js";
import { heading, percent, spaced, tone, verdictLabel } from "./words.js";

const CAUTIONS = {
  known_object: "Seen in training",
  known_composition: "Repeats a known work",
  detail: "Only a detail",
  monochrome: "No colour",
  no_imitations_seen: "Cannot rule out a copy",
  no_hand_made_imitations_seen: "Cannot rule out a forger",
  weak_against_forgers: "Cannot rule out a forger",
};

export const GROUPS = {
  consistent: "Consistent",
  borderline: "Borderline",
  inconsistent: "Inconsistent",
  failed: "Not assessed",
  waiting: "Waiting",
};

/** One of `GROUPS`. */
export function groupOf(work) {
  const finding = findingOf(work);
  if (finding) return tone(finding.score);
  return isPending(work) ? "waiting" : "failed";
}

export function activityOf(work) {
  const progress = progressOf(work);
  if (progress === undefined) return "Waiting…";
  return progress < 1 ? `Uploading, ${percent(progress)}` : "Measuring…";
}

export function statusOf(work) {
  const finding = findingOf(work);
  if (finding) return verdictLabel(finding.score);
  return isPending(work) ? activityOf(work) : GROUPS.failed;
}

export const problemOf = (work) =>
  isPending(work) ? undefined : (mishapOf(work) ?? refusalOf(work));
export const cautionLabel = ({ code }) => CAUTIONS[code] ?? heading(code);

const isImitation = ({ kind }) => kind.endsWith("imitations");

/** Such as "a work by Claude Monet". */
function kindOf(known, { artist_labels: labels }) {
  if (isImitation(known)) return "a known imitation";
  return known.artist
    ? `a work by ${labels[known.artist]}`
    : `a known picture (${spaced(known.kind)})`;
}

/** A training work's `title`, or else what kind of work it is, and its other `facts`. */
export function captionOf(known, finding) {
  const kind = kindOf(known, finding);
  const facts = [known.title && kind, known.year, known.catalogue].filter(Boolean).join(", ");
  return { title: known.title ? `“${known.title}”` : kind, facts };
}

export function knownWorkOf(finding) {
  const known = finding.score.known_work;
  if (!known) return "";
  const { title, facts } = captionOf(known, finding);
  return `Same ${known.relation === "same_object" ? "object" : "composition"} as ${title}${facts && ` (${facts})`}`;
}

/** The likeliest painters, with the chance of an unknown one in its place among them. */
export function paintersOf({ painters: answer }, most) {
  if (!answer || answer.no_painter) return [];
  const named = answer.painters.slice(0, most).filter(({ probability }) => probability >= 0.01);
  const unknown = { label: "A painter unknown to the model", probability: answer.unknown };
  return [...named, unknown].sort((a, b) => b.probability - a.probability);
}

export const painterText = ({ label, probability }) => `${label}, ${percent(probability)}`;

/** For where there is room for one name alone: none, unless it is likelier than not. */
export function mannerOf(finding) {
  const [first] = finding.painters?.painters ?? [];
  return first?.probability > 0.5 ? first : null;
}
