// The backgammon board. It draws what it is given, and checkers glide from where they last stood.

import { fill, h, set, svg, whenChanged } from "../../lib/dom.js";
import { BAR, geometry, OFF, PLAYERS, RADIUS, WIDTH } from "./geometry.js";
import { checker, cube, paints, slab, triangle, woodwork } from "./pieces.js";
import { orientation } from "./turning.js";

const GLIDE = { duration: 280, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };
const ARROWHEAD = 24;
const MAX_UNCOUNTED = 5;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const transform = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;
const at = (element, place) => set(element, { style: { transform: transform(place) } });

function glide(element, from, to) {
  if (!from || stillness.matches || transform(from) === transform(to)) return;
  element.animate({ transform: [transform(from), transform(to)] }, GLIDE);
}

/**
 * `show({ board, player, cube, offer, sources, chosen, targets, arrows })`: points are numbered
 * as `player` counts them, and the last four are his. With `onTap(point)`, the points take taps.
 */
export function boardView(onTap) {
  const [wood, lights, stacks, marks, cubes] = Array.from({ length: 5 }, () => svg("g"));
  const label = { role: "img", "aria-label": "The board" };
  const picture = svg("svg", label, paints(), wood, lights, stacks, marks, cubes);
  const zones = h("div", { class: "zones" });
  const element = h("div", { class: "bg-board" }, picture, zones);
  let [shown, height] = [null, 0];
  let [lastBoard, lastCube] = [null, null];
  const layout = () => geometry(height, orientation());

  const drawWood = whenChanged((player) => {
    set(picture, { viewBox: `0 0 ${WIDTH} ${height}` });
    fill(wood, woodwork(layout(), player));
    if (onTap) fill(zones, touchZones(layout(), player, onTap));
  });
  const drawCheckers = whenChanged((board) => {
    const moves = (player) => drawSide(layout(), player, board[player], lastBoard?.[player]);
    fill(stacks, board ? PLAYERS.map(moves) : []);
    lastBoard = board;
  });
  const drawCube = whenChanged((held, offer) => {
    const place = held && layout().cubePlace(held.owner, offer);
    fill(cubes, held && at(cube(offer?.value ?? held.value), place));
    if (held) glide(cubes.firstChild, lastCube, place);
    lastCube = place;
  });

  function draw() {
    if (!shown || !height) return;
    zones.hidden = !shown.board;
    const view = [height, orientation()];
    drawWood(shown.player, view);
    drawCheckers(shown.board, view);
    drawCube(shown.cube, shown.offer, view);
    const lit = (shown.targets ?? []).filter((point) => point !== OFF);
    const light = (point) => triangle(layout(), shown.player, point, "point lit");
    fill(lights, lit.map(light));
    fill(marks, rings(layout(), shown, lit), arrows(layout(), shown));
  }

  new ResizeObserver(([{ contentRect: box }]) => {
    height = box.width && Math.round((WIDTH * box.height) / box.width);
    lastCube = null;
    draw();
  }).observe(element);

  function show(next) {
    shown = next;
    draw();
  }

  return { element, show };
}

function drawSide(layout, player, counts, before = counts) {
  const spots = (from, to) =>
    from.flatMap((count, point) =>
      Array.from({ length: count }, (_, index) => ({ point, index, moved: index >= to[point] })),
    );
  const place = ({ point, index }, among) => layout.place(player, point, index, among[point]);
  const origins = spots(before, counts).filter((spot) => spot.moved);
  return spots(counts, before).map((spot) => {
    const count = counts[spot.point];
    const top = spot.index === count - 1;
    const piece =
      spot.point === OFF
        ? slab(player, top && count, player === orientation().near ? -1 : 1)
        : checker(player, top && count > (spot.point === BAR ? 2 : MAX_UNCOUNTED) && count);
    if (spot.moved) glide(piece, place(origins.shift(), before), place(spot, counts));
    return at(piece, place(spot, counts));
  });
}

/** Rings on the checkers that can move, and on the places that the chosen one can reach. */
function rings(layout, { board, player, sources = [], chosen = null }, targets) {
  const ring = (classes, point, count) =>
    at(svg("circle", { class: classes, r: RADIUS }), layout.place(player, point, count - 1, count));
  const own = (point) => board[player][point];
  return [
    chosen === null
      ? sources.map((point) => ring("ring", point, own(point)))
      : ring("ring chosen", chosen, own(chosen)),
    targets.map((point) => ring("ring target", point, own(point) + 1)),
  ];
}

/** An arrow for each step of a play, from the checker that moves to where it lands.
 * With `played`, the board is as the play left it. */
function arrows(layout, { board, player, arrows: steps = [], played }) {
  const counts = board && [...board[player]];
  for (const [start, end] of played ? steps : []) {
    counts[start]++;
    counts[end]--;
  }
  const spot = (point) =>
    layout.place(player, point, counts[point] - 1, Math.max(counts[point], board[player][point]));
  return steps
    .toSorted(([first], [second]) => second - first)
    .map(([start, end]) => {
      const from = spot(start);
      counts[start]--;
      counts[end]++;
      const to = spot(end);
      const [across, down] = [to.x - from.x, to.y - from.y];
      const shaft = Math.max(0, Math.hypot(across, down) - ARROWHEAD);
      return svg("path", {
        class: "arrow",
        d: `M0 -4h${shaft}v-9l${ARROWHEAD} 13l${-ARROWHEAD} 13v-9H0z`,
        transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`,
      });
    });
}

function touchZones(layout, player, onTap) {
  return Array.from({ length: 24 }, (_, index) => {
    const { column, row } = layout.cell(player, index + 1);
    return h("button", {
      type: "button",
      "aria-label": `Point ${index + 1}`,
      onclick: () => onTap(index + 1),
      style: { "grid-area": `${row + 1} / ${column + 1}` },
    });
  });
}
