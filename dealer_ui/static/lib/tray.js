// The dice tray as the camera sees it, with the reading drawn on; drawn dice where it has none.

import { die } from "./art.js";
import { fill, h, pause, svg, whenChanged } from "./dom.js";

const LIVE_URL = "/pictures/live.jpg";
const ROLLING_FRAME_MS = 70;
const IDLE_FRAME_MS = 1000;
// Close enough to count the pips, wide enough to see that it is the tray.
const CROP_MARGIN_DICE = 1.5;

/** `show({ live, rolling, photo, marks, faces })`: `photo` is a URL, and wins over `live`. */
export function trayView() {
  const element = h("div", { class: "tray" });
  let turn = 0;

  const show = whenChanged(async ({ live, rolling, photo, marks = [], faces = [] }) => {
    const mine = ++turn;
    const current = () => mine === turn;
    element.classList.toggle("rolling", Boolean(rolling));
    const drawn = () => fill(element, h("div", { class: "row" }, die(faces[0]), die(faces[1])));
    if (photo) {
      const image = await load(photo);
      if (current()) image ? fill(element, markedPicture(image, marks)) : drawn();
    } else if (live) {
      await watch(element, current, rolling ? ROLLING_FRAME_MS : IDLE_FRAME_MS, drawn);
    } else {
      drawn();
    }
  });

  return { element, show };
}

async function watch(element, current, pauseMs, drawn) {
  const canvas = h("canvas", { class: "picture", role: "img", "aria-label": "The dice tray" });
  let first = true;
  do {
    const frame = await liveFrame(LIVE_URL);
    if (!current()) return;
    if (frame) {
      paint(canvas, frame);
      if (!canvas.isConnected) fill(element, canvas);
    } else if (first || canvas.isConnected) {
      drawn(); // An old frame must not pass for a live one.
    }
    first = false;
    await pause(frame ? pauseMs : IDLE_FRAME_MS);
  } while (current() && element.isConnected);
}

/** The picture at `url` as an ImageBitmap, or null if there is none just now. */
export async function liveFrame(url) {
  if (document.querySelector(".lock[open]")) return null;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(3 * IDLE_FRAME_MS) });
    return response.status === 200 ? await createImageBitmap(await response.blob()) : null;
  } catch {
    return null; // The feed reports a lost table, and the fault strip a lost camera.
  }
}

export function paint(canvas, frame) {
  Object.assign(canvas, { width: frame.width, height: frame.height });
  canvas.getContext("bitmaprenderer").transferFromImageBitmap(frame);
}

function load(url) {
  return new Promise((resolve) => {
    const image = h("img", { onload: () => resolve(image), onerror: () => resolve(null) });
    image.src = url;
  });
}

function markedPicture(image, marks) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const dice = marks.map((it) => ({
    face: it.face,
    x: it.x * width,
    y: it.y * height,
    size: it.size * width,
  }));
  const box = dice.length > 0 ? crop(dice, width, height) : [0, 0, width, height];
  return svg(
    "svg",
    { class: "picture", viewBox: box.join(" "), role: "img", "aria-label": "The dice as read" },
    svg("image", { href: image.src, width, height }),
    dice.map((it) => mark(it, box)),
  );
}

/** The smallest box of the picture's own shape that holds the dice with a margin. */
function crop(dice, width, height) {
  const margin = CROP_MARGIN_DICE * Math.max(...dice.map((it) => it.size));
  const span = (values) => [Math.min(...values) - margin, Math.max(...values) + margin];
  const [left, right] = span(dice.map((it) => it.x));
  const [top, bottom] = span(dice.map((it) => it.y));
  const scale = Math.min(1, Math.max((right - left) / width, (bottom - top) / height));
  const start = (low, high, whole) =>
    Math.max(0, Math.min(whole * (1 - scale), (low + high - whole * scale) / 2));
  return [start(left, right, width), start(top, bottom, height), width * scale, height * scale];
}

/** A ring around a die, and its face on a tag that points away from the middle of the picture. */
function mark({ face, x, y, size }, [left, top, width, height]) {
  const tag = width / 9;
  const radius = size * 0.8;
  const away = (at, start, length) => {
    const wanted = at + (at < start + length / 2 ? -1 : 1) * (radius * 0.7 + tag * 0.4);
    return Math.max(start, Math.min(start + length - tag, wanted - tag / 2));
  };
  const corner = { x: away(x, left, width), y: away(y, top, height) };
  return svg(
    "g",
    { class: "mark" },
    svg("circle", { cx: x, cy: y, r: radius, "stroke-width": width / 130 }),
    svg("rect", { ...corner, width: tag, height: tag, rx: tag / 4 }),
    svg("text", { x: corner.x + tag / 2, y: corner.y + tag * 0.8, "font-size": tag * 0.84 }, face),
  );
}
