// A picture with its zoom, its heat map and the outline of the area that was scored.

import { CloseUp } from "./close-up.js";
import { byId, enable } from "./dom.js";
import { findingOf } from "./examiner.js";
import { cornersOf, perspective } from "./geometry.js";
import { previews } from "./shelf.js";
import { STEP, Zoom } from "./zoom.js";

const [FOR, AGAINST] = [
  [31, 111, 208],
  [232, 106, 16],
];
const STRONGEST_TINT = 0.7;

export class Viewer {
  root = byId("viewer").content.firstElementChild.cloneNode(true);
  part = (name) => this.root.querySelector(`.${name}`);
  stage = this.part("stage");
  zoom = new Zoom(this.part("viewport"), this.stage);
  #closeUp = new CloseUp(
    this.part("close-up"),
    (words) => (this.part("remark").textContent = words),
  );
  #work = null;
  #hasPicture = false;
  #heatmap = null;
  #wantsHeat = false;
  #draft = null;

  constructor() {
    const { part, zoom } = this;
    part("zoom-in").onclick = () => zoom.by(STEP);
    part("zoom-out").onclick = () => zoom.by(1 / STEP);
    part("zoom-fit").onclick = () => zoom.to(null);
    part("zoom-real").onclick = () => zoom.to(1);
    part("show-heat").onclick = () => {
      this.#wantsHeat = !this.#wantsHeat;
      this.#showHeat();
    };
    zoom.addEventListener("move", () => this.#moved());
    part("picture").onload = () => this.#moved();
  }

  /** Show a work, or what is new about the one on show. */
  show(work) {
    if (work !== this.#work || this.#hasPicture !== Boolean(work.size)) this.#showPicture(work);
    const heatmap = findingOf(work)?.heatmap;
    if (heatmap && heatmap !== this.#heatmap) paint(this.part("heat"), heatmap.grid);
    this.#heatmap = heatmap;
    this.#showHeat();
    this.outline(this.#draft);
  }

  /** Outline these corners, or with null those that were scored. */
  outline(draft) {
    const [{ size, area }, outline] = [this.#work, this.part("outline")];
    this.#draft = draft;
    if (!size) return;
    const corners = draft ?? findingOf(this.#work)?.score.corners ?? area ?? cornersOf(size);
    const [inner, outer] = [corners, cornersOf(size)].map((points) => points.join(" "));
    outline.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    outline.querySelector("path").setAttribute("d", `M${outer}Z M${inner}Z`);
    outline.querySelector("polygon").setAttribute("points", inner);
    outline.classList.toggle("whole", !draft && inner === outer);
  }

  async #showPicture(work) {
    const picture = this.part("picture");
    [this.#work, this.#hasPicture] = [work, Boolean(work.size)];
    this.#closeUp.clear();
    this.stage.hidden = !work.size;
    this.part("scale").textContent = "";
    for (const control of this.part("zoom").querySelectorAll("button")) enable(control, work.size);
    picture.removeAttribute("src"); // The last picture must not stand beside this one's verdict.
    this.zoom.reset(work.size);
    const preview = work.size && ((await previews.get(work.id)) ?? work.thumbnail);
    if (preview && work === this.#work) Object.assign(picture, { src: preview, alt: work.name });
  }

  #showHeat() {
    const isShown = this.#wantsHeat && Boolean(this.#heatmap);
    enable(this.part("show-heat"), this.#heatmap);
    this.part("show-heat").setAttribute("aria-pressed", isShown);
    this.part("legend").hidden = !isShown;
    this.stage.classList.toggle("heated", isShown);
    this.#layHeat();
  }

  /** The canvas is as large as the picture on show, so this is redone whenever that changes. */
  #layHeat() {
    if (!this.#heatmap) return;
    const [{ image, corners }, { scale }] = [this.#heatmap, this.zoom];
    const shown = corners.map((corner) => corner.map((length) => length * scale));
    this.part("heat").style.transform = perspective(
      image.width * scale,
      image.height * scale,
      shown,
    );
  }

  #moved() {
    const { zoom } = this;
    if (!zoom.isReady) return;
    this.part("scale").textContent = `${Math.round(100 * zoom.scale)}%`;
    this.#layHeat();
    const held = this.part("picture").naturalWidth / this.#work.size.width;
    const density = zoom.scale * devicePixelRatio;
    const wantsMore = held > 0 && held < Math.min(1, density) && zoom.scale > 1.01 * zoom.fitted;
    if (wantsMore) this.#closeUp.cover(this.#work, zoom.visible, density);
  }
}

/** One canvas pixel for each cell; the browser smooths them as it stretches the canvas. */
function paint(canvas, grid) {
  [canvas.width, canvas.height] = [grid[0].length, grid.length];
  const tint = (cell) => [...(cell > 0 ? FOR : AGAINST), 255 * STRONGEST_TINT * Math.abs(cell)];
  const pixels = new Uint8ClampedArray(grid.flat().flatMap(tint));
  canvas.getContext("2d").putImageData(new ImageData(pixels, canvas.width), 0, 0);
}
