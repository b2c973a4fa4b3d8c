// Choosing the area to score. The result on show stays until the new area has been scored.

import { CornerHandles } from "./corner-handles.js";
import { button, byId, clamp, enable, isShown, keepingFocus } from "./dom.js";
import { findingOf, rescore } from "./examiner.js";
import { cornersOf, isConvex, rectangleAround } from "./geometry.js";
import { notify } from "./notices.js";
import { percent } from "./words.js";

const FIELDS = ["x", "y", "width", "height"];
const AXES = [
  { start: "x", length: "width", labels: ["Left", "Width"], extent: "wide" },
  { start: "y", length: "height", labels: ["Top", "Height"], extent: "high" },
];
const [form, problem] = ["area-form", "area-problem"].map(byId);
const fields = form.elements;
const SUBMIT = fields.score.textContent;

/**
 * For each work that is being adjusted: its `corners`, the fields as `typed`, any `problem`, and
 * the `attempt` that is under way. A draft outlasts a visit to another picture.
 */
const drafts = new WeakMap();
let [work, viewer, handles] = [];
const adjust = button("Adjust the corners", begin);

export function attachAreaEditor(to) {
  viewer = to;
  viewer.part("zoom").before(adjust);
  viewer.root.append(form);
  handles = new CornerHandles(viewer, { onMove: place, staysSquare: () => fields.square.checked });
}

export function showAreaOf(shown) {
  const isAnother = shown !== work;
  work = shown;
  if (isAnother && drafts.has(work)) writeFields(drafts.get(work).typed);
  draw();
}

function draw() {
  const draft = drafts.get(work);
  enable(adjust, work.size);
  keepingFocus(
    () => {
      form.hidden = !draft;
      adjust.hidden = viewer.part("show-heat").hidden = Boolean(draft);
      viewer.root.classList.toggle("editing", Boolean(draft));
    },
    () => (draft ? fields.whole : adjust),
  );
  viewer.outline(draft?.corners ?? null);
  if (!draft) return;
  handles.place(draft.corners, work.size);
  problem.hidden = !draft.problem;
  if (problem.textContent !== draft.problem) problem.textContent = draft.problem;
  const { progress } = draft.attempt ?? {};
  fields.score.textContent = !draft.attempt
    ? SUBMIT
    : progress < 1
      ? `Uploading, ${percent(progress)}`
      : "Measuring…";
}

function begin() {
  drafts.set(work, {});
  fields.square.checked = false;
  viewer.zoom.to(null); // Brings all four corners into view.
  // Not the score's corners: they may lie inside a margin, and would shrink with each adjustment.
  place(findingOf(work)?.heatmap.corners ?? work.area ?? cornersOf(work.size));
  // On a phone, focus in a number field would raise the keyboard over the picture.
  if (!matchMedia("(pointer: coarse)").matches) fields.x.focus();
}

function cancel() {
  drafts.get(work)?.attempt?.abort();
  drafts.delete(work);
  draw();
}

function writeFields(values) {
  for (const name of FIELDS) fields[name].value = values[name];
}

/** Any answer that is still to come is for corners that she no longer wants. */
function revise(corners, typed) {
  const draft = drafts.get(work);
  draft.attempt?.abort();
  Object.assign(draft, { corners, typed, problem: "", attempt: null });
  draw();
}

function place(corners) {
  writeFields(rectangleAround(corners));
  revise(corners, rectangleAround(corners));
}

function readFields() {
  const typed = Object.fromEntries(FIELDS.map((name) => [name, fields[name].value]));
  const { width, height } = work.size;
  const inside = ([x, y]) => [clamp(x, 0, width), clamp(y, 0, height)];
  revise(
    cornersOf(Object.fromEntries(FIELDS.map((name) => [name, Number(typed[name])]))).map(inside),
    typed,
  );
}

/** The field at fault and a message, if what is typed is no rectangle within the picture. */
function faultInFields() {
  for (const { start, length, labels, extent } of AXES) {
    const [from, span, limit] = [
      fields[start].valueAsNumber,
      fields[length].valueAsNumber,
      work.size[length],
    ];
    const within = (value, low, high) => Number.isInteger(value) && low <= value && value <= high;
    const picture = `The picture is ${limit} pixels ${extent}, so`;
    if (!within(from, 0, limit - 1)) {
      return [
        fields[start],
        `${picture} ${labels[0]} must be a whole number from 0 to ${limit - 1}.`,
      ];
    }
    if (!within(span, 1, limit - from)) {
      const range = `a whole number from 1 to ${limit - from}`;
      return [
        fields[length],
        `${picture} with ${labels[0]} at ${from}, ${labels[1]} must be ${range}.`,
      ];
    }
  }
  return null;
}

function submit(event) {
  event.preventDefault();
  const draft = drafts.get(work);
  const crossed = !isConvex(draft.corners) && [
    fields.score,
    "The outline crosses itself or bends inward. Move each corner to its own corner of the work.",
  ];
  const [culprit, message] = faultInFields() || crossed || [];
  if (!culprit) return score(draft.corners);
  draft.problem = message;
  draw();
  culprit.focus();
}

async function score(area) {
  const [scored, draft] = [work, drafts.get(work)];
  const attempt = Object.assign(new AbortController(), { progress: 0 });
  const onProgress = (progress) => {
    attempt.progress = progress;
    draw();
  };
  draft.attempt?.abort();
  Object.assign(draft, { attempt, problem: "" });
  draw();
  try {
    await rescore(scored, area, { signal: attempt.signal, onProgress });
    drafts.delete(scored);
  } catch ({ message }) {
    if (attempt.signal.aborted) return;
    Object.assign(draft, { attempt: null, problem: message });
    if (scored !== work || !isShown(form)) {
      notify(`The new area of ${scored.name} was not scored. ${message}`, { problem: true });
    }
  }
  draw();
}

form.onsubmit = submit;
for (const name of FIELDS) fields[name].oninput = readFields;
fields.square.onchange = () =>
  fields.square.checked && place(cornersOf(rectangleAround(drafts.get(work).corners)));
fields.whole.onclick = () => place(cornersOf(work.size));
fields.automatic.onclick = () => score(null);
fields.cancel.onclick = cancel;
byId("easel").addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
