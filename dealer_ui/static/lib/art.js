// Dice and chips, drawn in SVG. The CSS property --size sets how large.

import { h, svg } from "./dom.js";
import { asMoney, chipColour, currencySign } from "./money.js";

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

export const CLAYS = {
  White: "#fbfaf5",
  Red: "#bb2029",
  Blue: "#2f68b5",
  Green: "#17753f",
  Black: "#17191c",
  Purple: "#63389c",
  Yellow: "#e9a820",
  Orange: "#e8772e",
  Pink: "#eb9cb8",
  Brown: "#6b4a2b",
  Grey: "#9aa3a0",
};

// The customary colours, from this many cents up.
const CUSTOMARY = [
  [500000, CLAYS.Brown],
  [100000, CLAYS.Yellow],
  [50000, CLAYS.Purple],
  [10000, CLAYS.Black],
  [2500, CLAYS.Green],
  [500, CLAYS.Red],
  [250, CLAYS.Pink],
  [100, CLAYS.White],
  [0, CLAYS.Blue],
];

function inkOn(clay) {
  const [red, green, blue] = clay.match(/\w\w/g).map((it) => Number.parseInt(it, 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#14201b" : "#fff";
}

function chipLettering(cents) {
  if (cents < 100)
    return currencySign().includes("$") ? `${cents}¢` : (cents / 100).toFixed(2).slice(1);
  if (cents >= 1e8) return `${cents / 1e8}M`;
  return cents < 1e5 ? `${cents / 100}` : `${cents / 1e5}K`;
}

/** In the house's colour for it, unless `colour` gives another, or null for the customary one. */
export function chip(cents, colour = chipColour(cents)) {
  const clay = colour ?? CUSTOMARY.find(([least]) => cents >= least)[1];
  const [ink, lettering] = [inkOn(clay), chipLettering(cents)];
  const size = [56, 48, 36][lettering.length - 1] ?? 28;
  const ring = { cx: 50, cy: 50, fill: "none" };
  const spots = { r: 43, "stroke-width": 10, pathLength: 60, "stroke-dasharray": "3 7" };
  return svg(
    "svg",
    { class: "chip", viewBox: "0 0 100 100", role: "img", "aria-label": `${asMoney(cents)} chip` },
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
