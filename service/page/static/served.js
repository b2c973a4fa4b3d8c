// What the service offers. Its models can be replaced while the page is open.

import { call } from "./api.js";

const cards = new Map();

/** The answer of `GET /v1/models`, as last seen. */
export const served = {};
export const servedChanges = new EventTarget();

export async function refreshServed(options) {
  const [before, now] = [JSON.stringify(served), await call("models", options)];
  Object.assign(served, now);
  if (JSON.stringify(served) !== before) servedChanges.dispatchEvent(new Event("change"));
}

export const artistModels = () => served.models.filter(({ artist }) => artist);
export const servedModel = (wanted) => artistModels().find(({ name }) => name === wanted);

/** Whether the service would no longer give this finding. */
export const isOutdated = ({ score: { model }, reading }) =>
  servedModel(model.name)?.id !== model.id || reading !== served.reading_revision;

/** What the page shows of a model's card. */
export async function cardOf({ name, id }) {
  if (!cards.has(id)) {
    const card = await call(`models/${encodeURIComponent(name)}`);
    const { rates, detail_rates, k_fold, leave_one_out } = card.validation;
    const { limits, validated, data } = card;
    const overall = leave_one_out ?? k_fold;
    cards.set(card.id, { limits, validated, kinds: data.kinds, overall, rates, detail_rates });
  }
  if (!cards.has(id)) throw new Error(`The model ${name} has just been replaced. Try again.`);
  return cards.get(id);
}
