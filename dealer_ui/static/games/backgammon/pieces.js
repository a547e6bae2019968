// The board's woodwork, its checkers and its cube, drawn in SVG.

import { svg } from "../../lib/dom.js";
import { BAR, BAR_WIDTH, FRAME, POINT_WIDTH, RADIUS, WIDTH } from "./geometry.js";

export const COLOURS = ["White", "Black"];

const colourClass = (player) => COLOURS[player].toLowerCase();
const stops = (...names) =>
  names.map((name, at) => svg("stop", { class: name, offset: at / (names.length - 1) }));

export function paints() {
  const down = { x1: 0, y1: 0, x2: 0, y2: 1 };
  const lit = { cx: 0.38, cy: 0.3, r: 0.8 };
  return svg(
    "defs",
    {},
    svg("linearGradient", { id: "bg-wood", ...down }, stops("wood-light", "wood", "wood-dark")),
    svg("radialGradient", { id: "bg-cloth", r: 0.8 }, stops("cloth-light", "cloth-dark")),
    svg("radialGradient", { id: "bg-white", ...lit }, stops("white-light", "white-dark")),
    svg("radialGradient", { id: "bg-black", ...lit }, stops("black-light", "black-dark")),
  );
}

/** The frame, the cloth and the points, numbered as `player` counts them. */
export function woodwork(layout, player) {
  const { height } = layout;
  const half = { y: FRAME, width: 6 * POINT_WIDTH, height: height - 2 * FRAME, rx: 2 };
  const halves = [FRAME, (WIDTH + BAR_WIDTH) / 2].map((x) => ({ ...half, x }));
  const points = Array.from({ length: 24 }, (_, at) => at + 1);
  const number = (point) => {
    const { x, y, inward } = layout.base(player, point);
    return svg("text", { class: "number", x, y: y - inward * 7.5 + 4.2 }, point);
  };
  const shade = (point) => ((player ? BAR - point : point) % 2 ? "point dark" : "point");
  return [
    svg("rect", { class: "frame", x: 0.5, y: 0.5, width: WIDTH - 1, height: height - 1, rx: 8 }),
    svg("path", { class: "seam", d: `M${WIDTH / 2} 1V${height - 1}` }),
    halves.map((box) => svg("rect", { class: "cloth", ...box })),
    points.map((point) => triangle(layout, player, point, shade(point))),
    halves.map((box) => svg("rect", { class: "inlay", ...box })),
    points.map(number),
  ];
}

export function triangle(layout, player, point, classes) {
  const { x, y, inward } = layout.base(player, point);
  const half = POINT_WIDTH / 2 - 1.5;
  const d = `M${x - half} ${y}L${x} ${y + inward * layout.pointLength}L${x + half} ${y}Z`;
  return svg("path", { class: classes, d });
}

export function checker(player, label) {
  return svg(
    "g",
    { class: `checker ${colourClass(player)}` },
    svg("circle", { class: "shadow", r: RADIUS, cy: 1.8 }),
    svg("circle", { class: "face", r: RADIUS - 0.5 }),
    svg("circle", { class: "groove", r: RADIUS * 0.66 }),
    label && svg("text", { y: 5.5 }, label),
  );
}

/** A checker that is off stands on edge in the frame. The last carries the count, `inward` of it. */
export function slab(player, count, inward) {
  return svg(
    "g",
    { class: `checker ${colourClass(player)}` },
    svg("rect", { class: "face", x: -5.5, y: -3.5, width: 11, height: 7, rx: 2 }),
    count && svg("text", { class: "number", y: 4.2 + 12 * inward }, count),
  );
}

export function cube(value) {
  const size = [19, 17, 12.5, 10][String(value).length - 1];
  return svg(
    "g",
    { class: "cube" },
    svg("rect", { class: "shadow", x: -13.5, y: -12, width: 27, height: 27, rx: 5 }),
    svg("rect", { class: "face", x: -13.5, y: -13.5, width: 27, height: 27, rx: 5 }),
    svg("text", { y: size * 0.36, "font-size": size }, value),
  );
}
