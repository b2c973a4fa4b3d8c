// Sending the works to the chosen model, a few at a time. A result gives way only to a newer one.

import { NO_KEY, call } from "./api.js";
import { fetchPreview, keepPreview } from "./previews.js";
import { cardOf, refreshServed, served, servedModel } from "./served.js";
import { changed, fileOf, inOrder, onWorkChange, update, works } from "./works.js";
import { fileSize } from "./words.js";

/** One picture is uploaded while another is measured. */
const AT_ONCE = 2;
/** The service read the file and will not judge it, so trying again would not help. */
const REFUSALS = [400, 415, 422];

const running = new Map();
const wantedAgain = new Set();
/** Why a work's last attempt came to nothing. These are not kept, so a reload tries again. */
const mishaps = new Map();
let [model, urgent] = [null, null];

export const chosenModel = () => model;
const own = (byModel) => (Object.hasOwn(byModel, model) ? byModel[model] : undefined);
export const findingOf = (work) => own(work.findings);
export const refusalOf = (work) => own(work.refusals);
export const mishapOf = (work) => mishaps.get(work);
export const isPending = (work) =>
  wantedAgain.has(work) || !(findingOf(work) || refusalOf(work) || mishapOf(work));
/** The share that has been uploaded, or undefined while the work waits its turn. */
export const progressOf = (work) => running.get(work)?.progress;

export function useModel(name) {
  model = name;
  mishaps.clear();
  wantedAgain.clear();
  for (const attempt of running.values()) attempt.abort();
  for (const work of works.values()) changed(work);
}

/** The work that the reader is looking at goes first. */
export const hurry = (work) => (urgent = work);

export function examineAgain(...again) {
  for (const work of again) {
    wantedAgain.add(work);
    mishaps.delete(work);
    changed(work);
  }
}

/** Score other corners, or with null the automatic ones. If that fails, nothing changes. */
export async function rescore(work, area, options) {
  const finding = await examine(work, area, options);
  options.signal.throwIfAborted();
  running.get(work)?.abort();
  settle(work);
  // The other models' results are of the old area, and stand only if that has not changed.
  const others = String(area) === String(work.area) ? work.findings : {};
  const findings = { ...others, [finding.score.model.name]: finding };
  update(work, { area, findings, refusals: {} });
}

function settle(work) {
  wantedAgain.delete(work);
  mishaps.delete(work);
}

function startMore() {
  if (!model || running.size >= AT_ONCE) return;
  const waiting = inOrder().filter((work) => isPending(work) && !running.has(work));
  waiting.sort((a, b) => (b === urgent) - (a === urgent));
  waiting.slice(0, AT_ONCE - running.size).forEach(run);
}

async function run(work) {
  const [attempt, name, { area }] = [
    Object.assign(new AbortController(), { progress: 0 }),
    model,
    work,
  ];
  const { signal } = attempt;
  const onProgress = (progress) => {
    attempt.progress = progress;
    changed(work);
  };
  // Another tab may choose other corners meanwhile.
  const isCurrent = () => !signal.aborted && String(work.area) === String(area);
  running.set(work, attempt);
  try {
    const finding = await examine(work, area, { signal, onProgress });
    if (isCurrent()) {
      settle(work);
      delete work.refusals[name];
      update(work, { findings: { ...work.findings, [name]: finding } });
    }
  } catch (error) {
    if (isCurrent()) fail(work, error);
  }
  running.delete(work);
  changed(work);
}

function fail(work, { message, status }) {
  if (REFUSALS.includes(status) && !findingOf(work)) {
    settle(work);
    update(work, { refusals: { ...work.refusals, [model]: message } });
    return;
  }
  // Without a key, each of the others would only ask for it again.
  for (const each of status === NO_KEY ? inOrder().filter(isPending) : [work]) {
    running.get(each)?.abort();
    wantedAgain.delete(each);
    mishaps.set(each, message);
    changed(each);
  }
}

async function examine(work, area, { signal, onProgress }) {
  const query = { model, corners: area?.join() };
  const { max_bytes: most } = served.limits;
  if (work.bytes > most) {
    const sizes = `${fileSize(work.bytes)}, and this service takes up to ${fileSize(most)}`;
    throw new Error(`The file is ${sizes}. Send a smaller copy.`);
  }
  const file = await fileOf(work);
  try {
    const { preview, ...examination } = await call("examine", { query, file, onProgress, signal });
    const { model: answering, image } = examination.score;
    if (servedModel(answering.name)?.id !== answering.id) await refreshServed();
    const card = await cardOf(answering);
    await keepPreview(work, preview, image);
    return { ...examination, card, area, reading: served.reading_revision };
  } catch (error) {
    if (error.status === 422 && !work.size)
      await fetchPreview(work, file, signal).catch(() => null);
    throw error;
  }
}

onWorkChange((work, isFromOtherTab) => {
  if (!works.has(work.id)) running.get(work)?.abort();
  // A tab that is out of sight goes on with its own batch, but does not join in another's.
  if (!(isFromOtherTab && document.hidden)) queueMicrotask(startMore);
});
document.addEventListener("visibilitychange", startMore);
addEventListener("online", () => examineAgain(...mishaps.keys()));
