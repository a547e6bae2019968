// Dice and chips, drawn in SVG. The CSS property --size sets how large.

import { h, svg } from "./dom.js";
import { dollars } from "./money.js";

export const FACES = [1, 2, 3, 4, 5, 6];

// Places in a three by three grid, counted from the top left.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die that shows `face`, or the outline of one when there is no face yet. */
export function die(face) {
  const pip = (place) =>
    svg("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: 9.5 });
  return svg(
    "svg",
    {
      class: face ? "die" : "die blank",
      viewBox: "0 0 100 100",
      role: "img",
      "aria-label": face ? `${face}` : "No die",
    },
    svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 13 }),
    PIPS[face ?? 0].map(pip),
  );
}

// The customary colours: from this many cents up, [clay, lettering].
const CLAYS = [
  [500000, "#6b4a2b", "#fff"],
  [100000, "#e9a820", "#14201b"],
  [50000, "#63389c", "#fff"],
  [10000, "#17191c", "#fff"],
  [2500, "#17753f", "#fff"],
  [500, "#bb2029", "#fff"],
  [250, "#eb9cb8", "#14201b"],
  [100, "#fbfaf5", "#14201b"],
  [0, "#2f68b5", "#fff"],
];

function chipLettering(cents) {
  if (cents < 100) return `${cents}¢`;
  return cents < 100000 ? `${cents / 100}` : `${cents / 100000}K`;
}

export function chip(cents) {
  const [, clay, ink] = CLAYS.find(([least]) => cents >= least);
  const lettering = chipLettering(cents);
  const size = [56, 48, 36][lettering.length - 1] ?? 28;
  const ring = { cx: 50, cy: 50, fill: "none" };
  const spots = { r: 43, "stroke-width": 10, pathLength: 60, "stroke-dasharray": "3 7" };
  return svg(
    "svg",
    { class: "chip", viewBox: "0 0 100 100", role: "img", "aria-label": `${dollars(cents)} chip` },
    svg("circle", { ...ring, r: 48, fill: clay, stroke: "#6f7a73", "stroke-width": 3 }),
    svg("circle", { ...ring, ...spots, stroke: ink, opacity: 0.85 }),
    // An outline in the clay's colour keeps the spots from running into the figures.
    svg(
      "text",
      { x: 50, y: 50 + size * 0.36, fill: ink, stroke: clay, "font-size": size },
      lettering,
    ),
  );
}

/** An amount in chips, from the API's `[[cents, count], ...]`. */
export function chips(breakdown) {
  const stack = ([cents, count]) => h("span", {}, chip(cents), `×${count}`);
  return h("span", { class: "chips" }, breakdown.map(stack));
}
