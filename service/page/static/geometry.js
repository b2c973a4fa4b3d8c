// Areas of a picture. Corners are four [x, y] in the file's pixels, clockwise from the top left.

const cross = (ax, ay, bx, by) => ax * by - ay * bx;

export const cornersOf = ({ x = 0, y = 0, width, height }) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export function rectangleAround(corners) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Whether the outline turns right at every corner, as that of a flat work does from any side. */
export function isConvex(corners) {
  return corners.every(([x, y], place) => {
    const [[nextX, nextY], [lastX, lastY]] = [1, 2].map((step) => corners[(place + step) % 4]);
    return cross(nextX - x, nextY - y, lastX - nextX, lastY - nextY) > 0;
  });
}

/** The CSS transform that takes a box of `width` by `height` pixels to `corners`, clockwise. */
export function perspective(width, height, corners) {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
  // Both are 0 for a parallelogram, which needs no foreshortening.
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = cross(x1 - x2, y1 - y2, x3 - x2, y3 - y2);
  const across = cross(skewX, skewY, x3 - x2, y3 - y2) / area;
  const down = cross(x1 - x2, y1 - y2, skewX, skewY) / area;
  const column = (x, y, depth, length) =>
    [x * (1 + depth) - x0, y * (1 + depth) - y0, 0, depth].map((entry) => entry / length);
  const columns = [column(x1, y1, across, width), column(x3, y3, down, height)];
  return `matrix3d(${[...columns, [0, 0, 1, 0], [x0, y0, 0, 1]].flat()})`;
}
