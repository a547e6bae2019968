// The camera's whole view, on which a finger moves the corners of the tray.

import { fill, svg } from "../lib/dom.js";
import { markableView } from "./parts.js";

const FRAME_MS = 100;
const MIN_SPAN = 0.12;

/** `tray` is `{ left, top, right, bottom }`, as fractions of the picture. */
export function trayMarker(initial) {
  const tray = { ...initial };
  let side, end;
  const { element, outline } = markableView("/calibration/picture.jpg", FRAME_MS, {
    onDown(x, y) {
      side = x < (tray.left + tray.right) / 2 ? "left" : "right";
      end = y < (tray.top + tray.bottom) / 2 ? "top" : "bottom";
    },
    onMove(x, y) {
      moveEdge(tray, side, x);
      moveEdge(tray, end, y);
      draw();
    },
  });

  function draw() {
    const { left, top, right, bottom } = tray;
    const handle = (x, y) => svg("circle", { cx: percent(x), cy: percent(y) });
    fill(
      outline,
      box("shade", 0, 0, 1, top),
      box("shade", 0, bottom, 1, 1),
      box("shade", 0, top, left, bottom),
      box("shade", right, top, 1, bottom),
      box("edge", left, top, right, bottom),
      [left, right].map((x) => [handle(x, top), handle(x, bottom)]),
    );
  }

  draw();
  return { element, tray, lock: (locked) => element.classList.toggle("locked", locked) };
}

const percent = (part) => `${part * 100}%`;

function box(kind, left, top, right, bottom) {
  const size = { width: percent(right - left), height: percent(bottom - top) };
  return svg("rect", { class: kind, x: percent(left), y: percent(top), ...size });
}

function moveEdge(tray, edge, to) {
  const [least, most] = {
    left: [0, tray.right - MIN_SPAN],
    right: [tray.left + MIN_SPAN, 1],
    top: [0, tray.bottom - MIN_SPAN],
    bottom: [tray.top + MIN_SPAN, 1],
  }[edge];
  tray[edge] = Number(Math.max(0, Math.min(1, most, Math.max(least, to))).toFixed(3));
}
