// Zooming a stage within its viewport. Panning is the viewport's own scrolling.

import { clamp } from "./dom.js";

export const STEP = Math.SQRT2;
const [MARGIN, MOST_SCALE] = [24, 4];

/** Its `scale` is screen pixels to one of the file's. It sends "move" after each zoom and pan. */
export class Zoom extends EventTarget {
  scale = 1;
  #size = null;
  #isFitted = true;

  constructor(viewport, stage) {
    super();
    Object.assign(this, { viewport, stage });
    viewport.onscroll = () => this.dispatchEvent(new Event("move"));
    new ResizeObserver(() => this.to(this.#isFitted ? null : this.scale)).observe(viewport, {
      box: "border-box",
    });
    this.#followKeysAndMouse();
    this.#followPinch();
  }

  /** Begin with a picture of this size, or with none. */
  reset(size) {
    this.#size = size;
    this.to(null);
  }

  get fitted() {
    const room = ["offsetWidth", "offsetHeight"].map((side) => this.viewport[side] - 2 * MARGIN);
    return Math.min(room[0] / this.#size.width, room[1] / this.#size.height);
  }

  /** The part of the file that the viewport spans, in the file's pixels. */
  get visible() {
    const [frame, stage] = [this.viewport, this.stage].map((node) => node.getBoundingClientRect());
    const [x, y, width, height] = [
      frame.x - stage.x,
      frame.y - stage.y,
      frame.width,
      frame.height,
    ].map((length) => length / this.scale);
    return { x, y, width, height };
  }

  get isReady() {
    return Boolean(this.#size) && this.viewport.offsetWidth > 0;
  }

  /** Zoom to a scale, or with null to fit. The point under `pointer`, or the middle, stays put. */
  to(scale, pointer = {}) {
    this.#isFitted = scale === null;
    if (!this.isReady) return;
    const [{ fitted, viewport, stage }, frame] = [this, this.viewport.getBoundingClientRect()];
    const { clientX = frame.x + frame.width / 2, clientY = frame.y + frame.height / 2 } = pointer;
    const before = stage.getBoundingClientRect();
    this.scale = clamp(scale ?? fitted, Math.min(fitted, 1), MOST_SCALE * Math.max(fitted, 1));
    stage.style.width = `${this.#size.width * this.scale}px`;
    stage.style.height = `${this.#size.height * this.scale}px`;
    const after = stage.getBoundingClientRect();
    viewport.scrollBy(
      after.x + ((clientX - before.x) * after.width) / before.width - clientX,
      after.y + ((clientY - before.y) * after.height) / before.height - clientY,
    );
    stage.classList.toggle("zoomed", this.scale > 1.01 * fitted);
    this.dispatchEvent(new Event("move"));
  }

  by(factor, pointer) {
    this.to(this.scale * factor, pointer);
  }

  /** Show the same part of this picture as `leader` does of its own. */
  follow(leader) {
    if (!this.isReady || !leader.isReady) return;
    this.to(leader.#isFitted ? null : (this.fitted * leader.scale) / leader.fitted);
    const [from, to] = [leader.viewport, this.viewport];
    const middle = (start, shown, whole) =>
      (to[whole] * (from[start] + from[shown] / 2)) / from[whole] - to[shown] / 2;
    to.scrollTo(
      middle("scrollLeft", "clientWidth", "scrollWidth"),
      middle("scrollTop", "clientHeight", "scrollHeight"),
    );
  }

  #followKeysAndMouse() {
    const { viewport, stage } = this;
    const keys = {
      "+": () => this.by(STEP),
      "-": () => this.by(1 / STEP),
      0: () => this.to(null),
      1: () => this.to(1),
    };
    viewport.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey) keys[key === "=" ? "+" : key]?.();
    };
    viewport.onwheel = (event) => {
      if (!event.ctrlKey) return; // A pinch on a trackpad arrives with this key.
      event.preventDefault();
      this.by(Math.exp(-clamp(event.deltaY, -30, 30) / 100), event);
    };
    stage.ondblclick = (event) => this.to(this.#isFitted ? 3 * this.fitted : null, event);
    stage.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons && pointerType === "mouse") viewport.scrollBy(-movementX, -movementY);
    };
  }

  #followPinch() {
    let lastSpan = 0;
    const pinch = (event) => {
      const [a, b] = event.touches;
      const span = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
      if (span && event.cancelable) event.preventDefault();
      if (span && lastSpan && event.type === "touchmove") {
        this.by(span / lastSpan, {
          clientX: (a.clientX + b.clientX) / 2,
          clientY: (a.clientY + b.clientY) / 2,
        });
      }
      lastSpan = span;
    };
    for (const type of ["touchstart", "touchmove"])
      this.viewport.addEventListener(type, pinch, { passive: false });
  }
}
