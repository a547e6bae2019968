// The camera's whole view, on which a finger moves the four corners of the board's field.

import { fill, h, set, svg } from "../lib/dom.js";
import { liveFrame } from "../lib/tray.js";

const FRAME_MS = 300;
const UNKNOWN = [
  [0.25, 0.15],
  [0.75, 0.15],
  [0.75, 0.85],
  [0.25, 0.85],
];

/** Corners are fractions of the picture. `onMoved(corners)` comes when the finger lifts. */
export function cornerMarker(initial, onMoved) {
  const canvas = h("canvas", { role: "img", "aria-label": "The camera's view" });
  const outline = svg("svg", { class: "outline", "aria-hidden": "true" });
  const frame = h("div", { class: "frame" }, canvas, outline);
  const element = h("div", { class: "view panel" }, frame);
  let corners;
  let held = null;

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

  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share) => Math.max(0, Math.min(1, share)));
  }

  element.onpointerdown = (event) => {
    if (frame.hidden) return;
    const [x, y] = placeOf(event);
    const distances = corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
    held = distances.indexOf(Math.min(...distances));
    element.setPointerCapture(event.pointerId);
    element.onpointermove(event);
  };
  element.onpointermove = (event) => {
    if (held !== null) show(corners.with(held, placeOf(event)));
  };
  element.onlostpointercapture = () => {
    if (held === null) return;
    held = null;
    onMoved(corners);
  };

  async function watch() {
    do {
      const picture = await liveFrame("/referee/picture.jpg");
      frame.hidden = !picture;
      if (picture) {
        set(frame, { style: { "--shape": picture.width / picture.height } });
        Object.assign(canvas, { width: picture.width, height: picture.height });
        canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
      }
      await new Promise((wake) => setTimeout(wake, FRAME_MS));
    } while (element.isConnected);
  }

  show(initial);
  watch();
  return { element, show, isHeld: () => held !== null };
}
