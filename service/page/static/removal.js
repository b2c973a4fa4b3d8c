// Removing works, with a way back.

import { notify } from "./notices.js";
import { counted } from "./words.js";
import { remove } from "./works.js";

export async function removeWithUndo(works) {
  const restore = await remove(works);
  const what = works.length === 1 ? works[0].name : counted(works.length, "picture");
  notify(`Removed ${what}.`, { topic: "removal", action: { label: "Undo", run: restore } });
}
