// Where a work falls among the known works and each kind of rival.

import { clamp, shape } from "./dom.js";
import { OWN_WORKS, count, heading } from "./words.js";

const [WIDTH, LEFT, RIGHT, TOP, ROW, BINS] = [440, 96, 10, 22, 34, 56];

export function distanceChart(score, card) {
  const known = card.known_distances; // Each list comes sorted.
  const quantile = (kind, share) => known[kind][Math.floor(share * known[kind].length)];
  const rank = (kind) => (kind === OWN_WORKS ? -1 : quantile(kind, 0.1));
  const kinds = Object.keys(known).sort((a, b) => rank(a) - rank(b));
  // A few far-flung works must not squeeze the rest.
  const bulk = Math.max(...kinds.map((kind) => quantile(kind, 0.9)));
  const [low, high] = card.threshold_interval;
  const end = 1.08 * Math.max(bulk, high, Math.min(score.distance, 2 * bulk));
  const x = (distance) => LEFT + (WIDTH - LEFT - RIGHT) * Math.min(distance / end, 1);
  const floor = TOP + ROW * kinds.length;

  const mark = (name, label, distance, top, bottom, textY) => {
    const at = x(distance);
    const text = { x: clamp(at, 50, WIDTH - 50), y: textY };
    const line = shape("line", { x1: at, x2: at, y1: top, y2: bottom });
    return shape("g", { class: name }, line, shape("text", text, `${label} ${distance.toFixed(2)}`));
  };
  const description = `Distances of known works. This work: ${score.distance.toFixed(2)}.`;
  return shape(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${floor + 24}`, role: "img", "aria-label": description },
    shape("rect", { class: "band", x: x(low), y: TOP, width: x(high) - x(low), height: floor - TOP }),
    kinds.map((kind, row) => histogram(kind, known[kind], x, end, TOP + ROW * (row + 1))),
    mark("threshold", "threshold", score.threshold, TOP, floor + 6, floor + 18),
    mark("this-work", "this work", score.distance, TOP - 6, floor, TOP - 10),
    x(score.threshold) < WIDTH - 150 &&
      shape("text", { x: WIDTH - RIGHT, y: floor + 18, "text-anchor": "end" }, "less alike →"),
  );
}

function histogram(kind, distances, x, end, floor) {
  const counts = Array(BINS).fill(0);
  for (const distance of distances) counts[Math.min(Math.floor((BINS * distance) / end), BINS - 1)]++;
  const [tallest, width] = [Math.max(...counts), (x(end) - x(0)) / BINS];
  const bars = counts.map((works, bin) => {
    const height = Math.max(1.5, ((ROW - 7) * works) / tallest);
    return works && shape("rect", { x: x(0) + bin * width, y: floor - height, width: width - 1, height });
  });
  return shape(
    "g",
    { class: kind === OWN_WORKS ? "own" : "rival" },
    shape("line", { x1: 0, x2: x(end), y1: floor, y2: floor }),
    shape("text", { class: "kind", x: 0, y: floor - 17 }, heading(kind)),
    shape("text", { x: 0, y: floor - 5 }, count(distances.length)),
    bars,
  );
}
