// @ts-check
// What setting up the dice camera and the board's share: a view to mark, and a line of advice.

import { h, set, svg, whileShown } from "../lib/dom.js";
import { liveFrame, paint } from "../lib/tray.js";

/** @typedef {(x: number, y: number) => void} AtPlace Takes fractions of the picture. */

/**
 * The camera's whole view, with an `outline` to draw on, and a finger that drags over it.
 * @param {string} url
 * @param {number} frameMs
 * @param {{ onDown: AtPlace, onMove: AtPlace, onUp?: () => void }} finger
 */
export function markableView(url, frameMs, { onDown, onMove, onUp }) {
  const canvas = h("canvas", { role: "img", "aria-label": "The camera's view" });
  const outline = svg("svg", { class: "outline", "aria-hidden": "true" });
  const frame = h("div", { class: "frame" }, canvas, outline);
  const missing = h("p", { class: "muted", hidden: true }, "No picture from the camera.");
  const element = h("div", { class: "view panel" }, frame, missing);
  let held = false;

  /** @type {(event: PointerEvent) => [number, number]} */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [inside((clientX - left) / width), inside((clientY - top) / height)];
  }

  element.onpointerdown = (event) => {
    if (element.classList.contains("locked") || frame.hidden) return;
    held = true;
    element.setPointerCapture(event.pointerId);
    onDown(...placeOf(event));
    onMove(...placeOf(event));
  };
  element.onpointermove = (event) => held && onMove(...placeOf(event));
  element.onlostpointercapture = () => {
    if (held) onUp?.();
    held = false;
  };

  whileShown(element, frameMs, async () => {
    const picture = await liveFrame(url);
    [frame.hidden, missing.hidden] = [!picture, Boolean(picture)];
    if (picture) {
      set(frame, { style: { "--shape": picture.width / picture.height } });
      paint(canvas, picture);
    }
  });
  return { element, outline, isHeld: () => held };
}

const inside = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));

/** @param {{ topic: string, good?: boolean, sentence: string }} advice */
export function adviceLine({ topic, good, sentence }) {
  const verdict = h("span", { class: good ? "win" : "loss" }, good ? "Good" : "Poor");
  const title = h("p", { class: "spread label" }, topic, verdict);
  return h("div", { class: "advice panel" }, title, h("p", {}, sentence));
}
