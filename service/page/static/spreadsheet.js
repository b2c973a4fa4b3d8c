// The results as an Excel workbook. It is made in the browser, from the very results on screen.

import { download } from "./dom.js";
import { findingOf } from "./examiner.js";
import { reasonFor } from "./measures.js";
import { notify } from "./notices.js";
import { isOutdated } from "./served.js";
import { GROUPS, groupOf, knownWorkOf, painterText, paintersOf, problemOf } from "./summary.js";
import "./vendor/write-excel-file/write-excel-file.min.js"; // Defines `writeXlsxFile`.
import { capitalised, heading } from "./words.js";

const ofFinding = (read) => (work) => findingOf(work) && read(findingOf(work));
const ofScore = (read) => ofFinding(({ score }) => read(score));
const evidenceText = ({ words, likelihood_ratio }) =>
  `${capitalised(words)} (ratio ${likelihood_ratio}).`;

/** Each column's heading, its width, and how to read it from a work. */
const COLUMNS = [
  ["File", 40, ({ name }) => name],
  ["Folder", 16, ({ folder }) => folder],
  [
    "Verdict",
    14,
    (work) => ofScore(({ verdict }) => capitalised(verdict))(work) ?? GROUPS[groupOf(work)],
  ],
  ["Borderline", 11, ofScore(({ borderline }) => (borderline ? "Yes" : "No"))],
  ["Artist", 16, ofFinding(({ artist_label }) => artist_label)],
  ["Distance", 10, ofScore(({ distance }) => distance)],
  ["Threshold", 10, ofScore(({ threshold }) => threshold)],
  ["Reason", 60, (work) => ofFinding(reasonFor)(work) ?? problemOf(work)],
  ["Cautions", 60, ofScore(({ cautions }) => cautions.map(({ text }) => text).join(" "))],
  ["Known work", 40, ofFinding(knownWorkOf)],
  ["Evidence", 60, ofScore(({ evidence }) => Object.values(evidence).map(evidenceText).join(" "))],
  [
    "Likeliest painters",
    50,
    ofFinding((finding) => paintersOf(finding, 3).map(painterText).join("; ")),
  ],
  ["Likeliest style", 20, ofFinding(({ styles }) => styles && heading(styles.styles[0].name))],
  ["Corners", 34, ofScore(({ corners }) => corners.join())],
  ["Model", 16, ofScore(({ model }) => model.name)],
  ["Model id", 16, ofScore(({ model }) => model.id)],
  ["Model since replaced", 20, ofFinding((finding) => (isOutdated(finding) ? "Yes" : "No"))],
  ["SHA-256", 16, ofScore(({ image }) => image.sha256)],
];

/** The text format keeps `0042` and `=1+1` as they are, even when someone edits the cell. */
function cell(value) {
  if (typeof value === "number") return { value, type: Number, format: "0.000" };
  return value ? { value, type: String, format: "@" } : null;
}

export async function saveSpreadsheet(works) {
  const rows = [
    COLUMNS.map(([title]) => ({ value: title, fontWeight: "bold" })),
    ...works.map((work) => COLUMNS.map(([, , read]) => cell(read(work)))),
  ];
  const layout = {
    sheet: "Results",
    stickyRowsCount: 1,
    columns: COLUMNS.map(([, width]) => ({ width })),
  };
  try {
    download(await globalThis.writeXlsxFile(rows, layout).toBlob(), "Brushprint results.xlsx");
  } catch ({ message }) {
    notify(`The spreadsheet was not saved. ${message}`, { problem: true });
  }
}
