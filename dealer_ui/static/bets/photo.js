// @ts-check
// The bet camera's photographs: the whole felt, or one seat close enough to count its chips.

import { button, fill, h, keyGrid, set, stack } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";

/**
 * @param {Api.BetsPhoto | null} kept
 * @param {number[]} seats It is cut to these, or with none is whole.
 */
export function closeUp(kept, seats) {
  const gone = h("p", { class: "muted" }, "No photograph");
  if (!kept) return h("span", { class: "bets-photo" }, gone);
  const boxes = seats.map((seat) => kept.seats[seat]).filter(Boolean);
  const edge = (/** @type {number} */ side) => boxes.map((box) => box[side]);
  const [left, top] = [0, 1].map((side) => (boxes.length ? Math.min(...edge(side)) : 0));
  const [right, bottom] = [2, 3].map((side) => (boxes.length ? Math.max(...edge(side)) : 1));
  const canvas = h("canvas", { role: "img", "aria-label": "The chips on the felt" });
  const image = new Image();
  image.onerror = () => canvas.replaceWith(gone);
  image.onload = () => {
    const [width, height] = [(right - left) * image.width, (bottom - top) * image.height];
    Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.drawImage(image, -left * image.width, -top * image.height);
  };
  image.src = kept.photo;
  return h("span", { class: "bets-photo" }, canvas);
}

/**
 * @param {string} title
 * @param {Api.BetsPhoto} kept
 * @param {number | null} first The seat to open on.
 */
export function openPhoto(title, kept, first = null) {
  const picture = h("div", { class: "bets-enlarged" });
  const seats = [null, ...Object.keys(kept.seats).map(Number)];
  const keys = seats.map((seat) => button(seat ? `Seat ${seat}` : "All", () => show(seat)));
  /** @param {number | null} seat */
  function show(seat) {
    fill(picture, closeUp(kept, seat ? [seat] : []));
    for (const [at, key] of keys.entries()) set(key, { "aria-pressed": seats[at] === seat });
  }
  show(first);
  const row = keyGrid(keys.length, keys);
  sheet({ title, body: stack(picture, row), width: "76rem" });
}

/**
 * A key that shows a seat's chips at No more bets, and enlarges them.
 * @param {Api.BetsPhoto} kept
 * @param {number | null} seat
 */
export function photoKey(kept, seat) {
  const open = () => openPhoto("At No more bets", kept, seat);
  const looks = { class: "bets-photo-key", "aria-label": "Photograph of the bets" };
  return button(closeUp(kept, seat ? [seat] : []), open, looks);
}
