// The camera's whole view, on which a finger moves the corners of the tray.

import { fill, h, set, svg } from "../lib/dom.js";
import { liveFrame } from "../lib/tray.js";

const PICTURE_URL = "/calibration/picture.jpg";
const FRAME_MS = 100;
const MIN_SPAN = 0.12;

/** `tray` is `{ left, top, right, bottom }`, as fractions of the picture. */
export function trayMarker(initial) {
  const tray = { ...initial };
  const canvas = h("canvas", { role: "img", "aria-label": "The camera's view" });
  const outline = svg("svg", { class: "outline", "aria-hidden": "true" });
  const frame = h("div", { class: "frame" }, canvas, outline);
  const missing = h("p", { class: "muted", hidden: true }, "No picture from the camera.");
  const element = h("div", { class: "view panel" }, frame, missing);
  let corner = null;

  function pointOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
  }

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

  element.onpointerdown = (event) => {
    if (element.classList.contains("locked") || frame.hidden) return;
    const { x, y } = pointOf(event);
    corner = {
      side: x < (tray.left + tray.right) / 2 ? "left" : "right",
      end: y < (tray.top + tray.bottom) / 2 ? "top" : "bottom",
    };
    element.setPointerCapture(event.pointerId);
    element.onpointermove(event);
  };
  element.onpointermove = (event) => {
    if (!corner) return;
    const { x, y } = pointOf(event);
    moveEdge(tray, corner.side, x);
    moveEdge(tray, corner.end, y);
    draw();
  };
  element.onlostpointercapture = () => {
    corner = null;
  };

  async function watch() {
    do {
      const picture = await liveFrame(PICTURE_URL);
      frame.hidden = !picture;
      missing.hidden = Boolean(picture);
      if (picture) {
        set(frame, { style: { "--shape": picture.width / picture.height } });
        Object.assign(canvas, { width: picture.width, height: picture.height });
        canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
      }
      await new Promise((wake) => setTimeout(wake, FRAME_MS));
    } while (element.isConnected);
  }

  draw();
  watch();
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
