// The reduced copies of a picture that the page shows: one for the viewer, and a thumbnail.

import { request } from "./api.js";
import { element } from "./dom.js";
import { previews } from "./shelf.js";
import { update, works } from "./works.js";

const THUMBNAIL_SIDE = 160;

/** `address` is a `data:` URI, which a browser can store even where it cannot store a Blob. */
export async function keepPreview(work, address, { width, height }) {
  const image = element("img", { src: address });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  const scale = Math.min(1, THUMBNAIL_SIDE / Math.max(image.width, image.height));
  const [across, down] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width: across, height: down });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, across, down);
  if (!works.has(work.id)) return;
  await previews.keep(work.id, address);
  update(work, { size: { width, height }, thumbnail: canvas.toDataURL("image/jpeg") });
}

/** For a picture that the model refused: the reader may still mark an area of it. */
export async function fetchPreview(work, file, signal) {
  const answer = await request("preview", { file, signal });
  const [width, height] = answer.getResponseHeader("Picture-Size").split("x").map(Number);
  await keepPreview(work, await dataAddress(answer.response), { width, height });
}

function dataAddress(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
