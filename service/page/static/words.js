// Names and numbers as a reader expects them.

export const OWN_WORKS = "own_works";

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const uncapitalised = (text) => text.charAt(0).toLowerCase() + text.slice(1);
export const spaced = (label) => label.replace(/[-_]/g, " ").replace(/ (?=made )|(?<=^non) /, "-");
export const heading = (label) => capitalised(spaced(label));
export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Sorts "plate 9" before "plate 10". */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Unicode takes these for letters of their own, with no accent to remove. */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss", þ: "th" };

/** So that "foret" finds Forêt, and "kroyer" Krøyer. */
export const plain = (text) =>
  [...text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")]
    .map((letter) => PLAIN_LETTERS[letter] ?? letter)
    .join("");

/** Rounding never turns "few" into "none", or "most" into "all". */
export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  if (share > 0 && 100 * share < step) return `<${step}%`;
  if (share < 1 && 100 * share > 100 - step) return `>${100 - step}%`;
  return `${(100 * share).toFixed(digits)}%`;
}

export function fileSize(bytes) {
  const [unit, size] = bytes >= 2 ** 30 ? ["GB", 2 ** 30] : ["MB", 2 ** 20];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

export const verdictLabel = (score) =>
  capitalised(score.verdict) + (score.borderline ? ", borderline" : "");
export const tone = (score) => (score.borderline ? "borderline" : score.verdict);
