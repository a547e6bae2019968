// Which way round the board is drawn. Each screen keeps its own, to match the board in front of it.

const KEY = "backgammon-board";
const WAYS = [
  { near: 0, homeLeft: false },
  { near: 1, homeLeft: true },
  { near: 0, homeLeft: true },
  { near: 1, homeLeft: false },
];

const asked = new URLSearchParams(location.search).get("board");
let way = Math.max(
  0,
  WAYS.findIndex((_, at) => String(at + 1) === (asked ?? localStorage.getItem(KEY))),
);

export const orientation = () => WAYS[way];

export function turnBoard() {
  way = (way + 1) % WAYS.length;
  localStorage.setItem(KEY, way + 1);
}

/** For a page that knows how the real board lies. */
export function faceBoard(near, homeLeft) {
  way = WAYS.findIndex((it) => it.near === near && it.homeLeft === homeLeft);
}
