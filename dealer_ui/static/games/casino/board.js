// The layout: twelve points, the Jump Bar, the Out Bar, and two pieces with the pips they need.

import { fill, set, svg } from "../../lib/dom.js";

const WIDTH = 618;
const HEIGHT = 128;
const EDGE = 8;
const POINT = 36;
const BAR = 60;
const POINTS_A_SIDE = 6;
const BASE = 107;
const LANES = [53, 88];
const JUMP_X = EDGE + POINTS_A_SIDE * POINT;
const OUT_X = JUMP_X + BAR + POINTS_A_SIDE * POINT;
const HOME_X = (OUT_X + BAR + WIDTH) / 2;
const HOP_MS = 170;
const HOP_HEIGHT = 10;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The middle of the point from which a piece needs `pips` to cross the Out Bar. */
function placeOf(pips) {
  if (pips <= 0) return HOME_X;
  const index = 2 * POINTS_A_SIDE - pips;
  return EDGE + (index + 0.5) * POINT + (index < POINTS_A_SIDE ? 0 : BAR);
}

/** The pieces run from the dealer's left. The players face him, and see it `mirrored`. */
export function board({ mirrored = false } = {}) {
  const seen = (x) => (mirrored ? WIDTH - x : x);
  const points = Array.from({ length: 2 * POINTS_A_SIDE }, (_, index) => point(index, seen));
  const bars = {
    jump: bar("JUMP", seen(JUMP_X + BAR / 2)),
    out: bar("OUT", seen(OUT_X + BAR / 2)),
  };
  const pieces = LANES.map((y) => piece(y, seen));
  const element = svg(
    "svg",
    { class: "board felt", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" },
    points,
    svg("rect", { class: "home", x: seen(HOME_X) - 21, y: 31, width: 42, height: 79, rx: 21 }),
    svg("text", { class: "home-name", x: seen(HOME_X), y: 23 }, "HOME"),
    bars.jump.element,
    bars.out.element,
    pieces.map((it) => it.element),
  );

  function update(casino) {
    for (const [index, it] of points.entries()) {
      it.classList.toggle("current", numberOf(index) === casino.point);
    }
    for (const [bet, it] of Object.entries(bars)) it.show(casino.odds[bet], casino.won[bet]);
    for (const [index, it] of pieces.entries()) it.show(casino.pieces[index]);
    const needs = casino.pieces.map((it) => it.needs).join(" and ");
    set(element, { "aria-label": `Point ${casino.point}. The pieces need ${needs}.` });
  }

  return { element, update };
}

const numberOf = (index) => POINTS_A_SIDE - 1 - index;

function point(index, seen) {
  const x = seen(placeOf(2 * POINTS_A_SIDE - index));
  const half = POINT / 2 - 1;
  return svg(
    "g",
    { class: index % 2 ? "point dark" : "point light" },
    svg("path", { d: `M${x - half} ${BASE}L${x} 9L${x + half} ${BASE}Z` }),
    numberOf(index) > 0 && [
      svg("rect", { x: x - half, y: BASE + 2, width: 2 * half, height: 15, rx: 3 }),
      svg("text", { x, y: BASE + 14.5 }, numberOf(index)),
    ],
  );
}

function bar(name, middle) {
  const pays = svg("text", { class: "pays", x: middle, y: 63 });
  const per = svg("text", { class: "per", x: middle, y: 81 });
  const result = svg("text", { class: "result", x: middle, y: 111 });
  const element = svg(
    "g",
    {},
    svg("rect", { x: middle - BAR / 2 + 3, y: 6, width: BAR - 6, height: HEIGHT - 12, rx: 5 }),
    svg("text", { class: "title", x: middle, y: 26 }, name),
    [pays, per, result],
  );
  function show([wins, stakes], won) {
    const outcome = { true: "won", false: "lost" }[won];
    set(element, { class: `bar ${outcome ?? ""}` });
    fill(set(pays, { "font-size": wins < 100 ? 28 : 19 }), wins);
    fill(per, `to ${stakes}`);
    fill(result, { won: "✓ WON", lost: "✗ LOST" }[outcome]);
  }
  return { element, show };
}

function piece(y, seen) {
  const count = svg("text", { y: y + 6 });
  const element = svg(
    "g",
    { class: "piece" },
    svg("circle", { class: "shadow", cy: y + 2, r: 17 }),
    svg("circle", { cy: y, r: 16.5 }),
    svg("circle", { class: "groove", cy: y, r: 13.5 }),
    count,
  );
  const at = (pips) => ({ translate: `${seen(placeOf(pips))}px 0` });
  let stood;

  // It hops a point at a time, as a player would count it.
  function hop(from, to) {
    const hops = Array.from({ length: from - to }, (_, index) => from - index).flatMap((pips) => {
      const middle = (seen(placeOf(pips)) + seen(placeOf(pips - 1))) / 2;
      return [at(pips), { translate: `${middle}px ${-HOP_HEIGHT}px` }];
    });
    element.animate([...hops, at(to)], { duration: HOP_MS * (from - to) });
  }

  function show({ to_out, needs }) {
    set(element, { style: at(to_out) });
    if (to_out < stood && !stillness.matches) hop(stood, to_out);
    stood = to_out;
    fill(count, needs || "✓");
  }
  return { element, show };
}
