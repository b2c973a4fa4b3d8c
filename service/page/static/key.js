// The service's key, which is asked for when it is needed and kept until the tab is closed.

import { byId } from "./dom.js";
import { recall, remember } from "./session.js";

const KEY = "brushprint-key";
let question = null;

export const givenKey = () => recall(KEY);

/** Whether a key was given. Calls that are refused together share one dialog. */
export function askForKey() {
  return (question ??= ask().finally(() => (question = null)));
}

function ask() {
  const dialog = byId("key-dialog");
  const form = dialog.querySelector("form");
  byId("key-refused").hidden = givenKey() === null;
  form.reset();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (dialog.returnValue) remember(KEY, form.elements.key.value.trim());
      resolve(Boolean(dialog.returnValue));
    };
  });
}
