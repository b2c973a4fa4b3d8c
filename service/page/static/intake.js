// The ways to bring pictures: the dialogs for files and for a folder, a drop and a paste.

import { byId } from "./dom.js";
import { served } from "./served.js";
import { naturally } from "./words.js";
import { pathOf } from "./works.js";

/**
 * `listener` gets `pictures`, each a `{ file, folder }`, with the paths of a folder's `others`
 * and of what was `unreadable`. A file that the reader picked herself counts as a picture.
 */
export function onPictures(listener) {
  const take = (found, unreadable = []) => {
    const path = ({ file, folder }) => pathOf({ name: file.name, folder });
    const visible = found.filter((each) => !each.folder || isVisible(path(each)));
    visible.sort((a, b) => naturally(path(a), path(b)));
    const isWanted = ({ file, folder }) => !folder || isPicture(file);
    const others = visible.filter((each) => !isWanted(each)).map(path);
    listener({ pictures: visible.filter(isWanted), others, unreadable });
  };
  const takeFiles = (files) => files.length && take([...files].map(withFolder));

  for (const kind of ["files", "folder"]) {
    const input = byId(kind);
    for (const chooser of document.querySelectorAll(`.choose-${kind}`)) {
      chooser.onclick = () => input.click();
    }
    input.onchange = () => {
      takeFiles(input.files);
      input.value = ""; // So that the same file can be chosen again.
    };
    input.onchange(); // Chosen while the page was still starting.
  }
  document.onpaste = ({ clipboardData }) => takeFiles(clipboardData.files);

  const highlight = (on) => document.body.classList.toggle("dropping", on);
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  document.ondragover = (event) => {
    if (hasFiles(event)) event.preventDefault();
    highlight(hasFiles(event));
  };
  document.ondragleave = () => highlight(false);
  addEventListener("drop", () => highlight(false), { capture: true });
  document.ondrop = async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const [found, unreadable] = [[], []];
    // The items are emptied as soon as this handler waits for anything.
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
      if (entry?.isDirectory) await walk(entry, found, unreadable);
      else found.push(withFolder(file));
    }
    take(found, unreadable);
  };
}

const folderOf = (path) => path.split("/").slice(0, -1).join("/");
const withFolder = (file) => ({ file, folder: folderOf(file.webkitRelativePath) });

/** The folder that was brought may itself have any name. */
const isVisible = (path) =>
  path
    .split("/")
    .slice(1)
    .every((name) => !name.startsWith(".") && !served.system_folders.includes(name));

/** A file with no suffix may be a picture, and the service will say if it is not. */
function isPicture({ name }) {
  const suffix = name.toLowerCase().match(/\.[a-z][a-z0-9]*$/)?.[0];
  return !suffix || served.picture_suffixes.includes(suffix);
}

async function walk(entry, found, unreadable) {
  const path = entry.fullPath.slice(1);
  if (!isVisible(path)) return;
  try {
    if (entry.isFile) {
      found.push({ file: await new Promise(entry.file.bind(entry)), folder: folderOf(path) });
      return;
    }
    // A reader gives a hundred entries at a time, and then none.
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length;) {
      await Promise.all(batch.map((inner) => walk(inner, found, unreadable)));
    }
  } catch {
    unreadable.push(path);
  }
}
