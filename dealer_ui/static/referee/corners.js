// The camera's whole view, on which a finger moves the four corners of the board's field.

import { markableView } from "../calibration/parts.js";
import { fill, svg } from "../lib/dom.js";

const FRAME_MS = 300;
const UNKNOWN = [
  [0.25, 0.15],
  [0.75, 0.15],
  [0.75, 0.85],
  [0.25, 0.85],
];

/** Corners are fractions of the picture. `onMoved(corners)` comes when the finger lifts. */
export function cornerMarker(initial, onMoved) {
  let corners, nearest;
  const { element, outline, isHeld } = markableView("/referee/picture.jpg", FRAME_MS, {
    onDown(x, y) {
      const distances = corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
      nearest = distances.indexOf(Math.min(...distances));
    },
    onMove: (x, y) => show(corners.with(nearest, [x, y])),
    onUp: () => onMoved(corners),
  });

  function show(next) {
    corners = next ?? UNKNOWN;
    const places = corners.map((corner) => corner.map((share) => `${share * 100}%`));
    const edge = ([x1, y1], at) => {
      const [x2, y2] = places[(at + 1) % places.length];
      return svg("line", { class: "edge", x1, y1, x2, y2 });
    };
    const handles = places.map(([cx, cy]) => svg("circle", { cx, cy }));
    fill(outline, places.map(edge), handles);
  }

  show(initial);
  return { element, show, isHeld };
}
