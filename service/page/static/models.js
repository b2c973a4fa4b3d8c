// Choosing a model, with what its card says that it is good for.

import { byId, element, fill, note } from "./dom.js";
import { withoutPooled } from "./evidence.js";
import { chosenModel, useModel } from "./examiner.js";
import { notify } from "./notices.js";
import {
  artistModels,
  cardOf,
  refreshServed,
  served,
  servedChanges,
  servedModel,
} from "./served.js";
import { settings } from "./shelf.js";
import { OWN_WORKS, count, listed, percent, spaced } from "./words.js";

const [NEAR_CHANCE, WEAK] = [0.65, 0.8];
/** A model tells the artist from a kind of rival if it accepts no more of them than this. */
const MOST_ACCEPTED = 0.15;
const dialog = byId("model-dialog");

export function weaknessOf({ validated: { balanced_accuracy: accuracy } }) {
  const figures = `it is right ${percent(accuracy)} of the time, where guessing gives 50%.`;
  if (accuracy < NEAR_CHANCE) return `Near chance: ${figures} Do not rely on its verdicts.`;
  return accuracy < WEAK ? `Weak: ${figures}` : "";
}

function abilities(card) {
  const { [OWN_WORKS]: own, ...rivals } = card.rates ?? pooledRates(card.overall);
  const named = (isGood) =>
    withoutPooled(rivals)
      .filter(([, { rate }]) => rate <= MOST_ACCEPTED === isGood)
      .map(([kind, { rate }]) => `${spaced(kind)} (${percent(rate)} pass)`);
  const [weakness, good, poor] = [weaknessOf(card), named(true), named(false)];
  const knowsImitations = Object.keys({ ...card.kinds, ...rivals }).some((kind) =>
    kind.endsWith("imitations"),
  );
  const line = (lead, text) => element("p", {}, element("b", {}, lead), ` ${text}.`);
  return [
    weakness && element("p", { class: "inconsistent" }, weakness),
    line("Accepts", `${percent(own.rate)} of the artist’s own works`),
    !weakness && good.length && line("Good at ruling out", listed(good)),
    poor.length && line("Poor at ruling out", listed(poor)),
    !knowsImitations && line("Not tested", "on copies or forgeries"),
  ];
}

/** The paper's method does not count its errors by kind of rival. */
const pooledRates = ({ true_positive_rate, true_negative_rate }) => ({
  [OWN_WORKS]: { rate: true_positive_rate },
  works_by_others: { rate: 1 - true_negative_rate },
});

function offer(model) {
  const [about, isChosen] = [
    element("div", {}, note("Reading its card…")),
    model.name === chosenModel(),
  ];
  cardOf(model).then(
    (card) => fill(about, abilities(card), note(`Tested on ${count(card.validated.works)} works.`)),
    ({ message }) => fill(about, note(message)),
  );
  const label = `${isChosen ? "Keep" : "Use"} ${model.name}`;
  return element(
    "li",
    { "aria-current": isChosen },
    element("h3", {}, element("bdi", {}, model.name)),
    note(`Known works of ${model.artist_label}`, isChosen && " · in use"),
    about,
    element("button", { onclick: () => choose(model.name) }, label),
  );
}

function choose(name) {
  settings.keep("model", name);
  if (name === chosenModel()) return;
  useModel(name);
  introduce();
  dispatchEvent(new Event("modelchosen"));
}

/** Name the model in use, and say what it can do, wherever the page does so. */
async function introduce() {
  const [name, warning] = [chosenModel(), byId("weak-model")];
  const model = servedModel(name);
  byId("model").hidden = false;
  byId("model").querySelector("bdi").textContent = name;
  byId("welcome-artist").textContent = model ? ` of ${model.artist_label}` : "";
  warning.hidden = true;
  fill(byId("welcome-model"));
  const card = model && (await cardOf(model).catch(() => null));
  if (!card || name !== chosenModel()) return;
  fill(byId("welcome-model"), abilities(card));
  warning.textContent = `The model is ${name}. ${weaknessOf(card)}`;
  warning.hidden = !weaknessOf(card);
}

export async function offerModels() {
  const last = await settings.get("model");
  if (last && !servedModel(last)) {
    notify(`The model ${last} is no longer served, so ${served.default} is in use.`);
    settings.discard("model");
  }
  useModel(servedModel(last) ? last : served.default);
  introduce();
  servedChanges.addEventListener("change", introduce);
  for (const opener of document.querySelectorAll(".choose-model")) {
    opener.onclick = async () => {
      await refreshServed({ quiet: true }).catch(() => null); // The list as last seen will do.
      const isDefault = ({ name }) => name === served.default;
      fill(
        byId("models"),
        artistModels()
          .sort((a, b) => isDefault(b) - isDefault(a))
          .map(offer),
      );
      dialog.showModal();
    };
  }
}
