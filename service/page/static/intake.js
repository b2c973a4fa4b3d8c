// The three ways to bring pictures: the file dialog, a drop and a paste.

import { byId } from "./dom.js";

export function onPictures(listener) {
  const input = byId("files");
  const take = (files) => files.length && listener([...files]);
  for (const button of document.querySelectorAll(".choose")) button.onclick = () => input.click();
  input.onchange = () => {
    take(input.files);
    input.value = ""; // So that the same file can be chosen again.
  };
  document.onpaste = ({ clipboardData }) => take(clipboardData.files);

  const highlight = (on) => document.body.classList.toggle("dropping", on);
  document.ondragover = (event) => {
    event.preventDefault();
    highlight(event.dataTransfer.types.includes("Files"));
  };
  document.ondragleave = () => highlight(false);
  document.ondrop = (event) => {
    event.preventDefault();
    highlight(false);
    take(event.dataTransfer.files);
  };
  take(input.files); // Chosen while the page was still starting.
}
