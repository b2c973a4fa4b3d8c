// Four corners over a picture, moved by dragging or by the arrow keys.

import { clamp, element, styled } from "./dom.js";
import { rectangleAround } from "./geometry.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10;

export class CornerHandles {
  #corners;
  #size;

  /** `onMove` gets the new corners. While `staysSquare()`, a corner takes its neighbours along. */
  constructor(viewer, { onMove, staysSquare }) {
    Object.assign(this, { viewer, onMove, staysSquare });
    this.handles = NAMES.map((name, place) => {
      const handle = element("button", {
        class: "corner",
        "aria-label": `${name} corner. The arrow keys move it.`,
      });
      const move = (corners, shift) => this.#withCornerMoved(corners, place, shift);
      this.#followDrags(handle, move);
      handle.onkeydown = (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        // One pixel of the screen, so that a press can be seen at any zoom.
        const step = Math.ceil((event.shiftKey ? STRIDE : 1) / viewer.zoom.scale);
        onMove(
          move(
            this.#corners,
            ARROWS[event.key].map((way) => way * step),
          ),
        );
      };
      return handle;
    });
    viewer.stage.append(...this.handles);
    this.#followDrags(viewer.part("outline polygon"), (corners, shift) =>
      this.#withAllMoved(corners, shift),
    );
  }

  place(corners, size) {
    [this.#corners, this.#size] = [corners, size];
    for (const [place, [x, y]] of corners.entries()) {
      styled(this.handles[place], {
        left: `${(100 * x) / size.width}%`,
        top: `${(100 * y) / size.height}%`,
      });
    }
  }

  #followDrags(target, move) {
    target.onpointerdown = (start) => {
      const corners = this.#corners;
      target.setPointerCapture(start.pointerId);
      target.onpointermove = (event) => {
        event.stopPropagation(); // The viewer would pan.
        const shift = (axis) => Math.round((event[axis] - start[axis]) / this.viewer.zoom.scale);
        this.onMove(move(corners, [shift("clientX"), shift("clientY")]));
      };
    };
    target.addEventListener("lostpointercapture", () => (target.onpointermove = null));
  }

  #withCornerMoved(corners, place, [across, down]) {
    const moved = corners.map((corner) => [...corner]);
    const x = clamp(corners[place][0] + across, 0, this.#size.width);
    const y = clamp(corners[place][1] + down, 0, this.#size.height);
    moved[place] = [x, y];
    if (this.staysSquare()) {
      moved[[3, 2, 1, 0][place]][0] = x;
      moved[[1, 0, 3, 2][place]][1] = y;
    }
    return moved;
  }

  #withAllMoved(corners, [across, down]) {
    const { x, y, width, height } = rectangleAround(corners);
    across = clamp(across, -x, this.#size.width - x - width);
    down = clamp(down, -y, this.#size.height - y - height);
    return corners.map(([left, top]) => [left + across, top + down]);
  }
}
