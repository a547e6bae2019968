// @ts-check
// A position that is put together by touch, and its ID.

import { toast } from "../../lib/toast.js";
import { BAR, OFF, PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";

/** @typedef {number[][]} Board */

export const REMOVE = "remove";

/**
 * The board after a tap on a point, numbered for the player on roll.
 * @param {{ board: Board, turn: number, brush: number | "remove" }} placing
 * @param {number} point
 * @returns {Board}
 */
export function touched({ board, turn, brush }, point) {
  /** @param {number} player */
  const own = (player) => (point === BAR || player === turn ? point : BAR - point);
  /** @type {(player: number, from: number, to: number) => Board} */
  const shift = (player, from, to) =>
    board.with(
      player,
      board[player].with(from, board[player][from] - 1).with(to, board[player][to] + 1),
    );
  const present = PLAYERS.filter((player) => board[player][own(player)] > 0);
  const inTheWay = present.find(
    (player) => brush === REMOVE || (player !== brush && point !== BAR),
  );
  if (inTheWay !== undefined) return shift(inTheWay, own(inTheWay), OFF);
  if (brush === REMOVE) return board;
  if (board[brush][OFF] > 0) return shift(brush, OFF, own(brush));
  toast(`All fifteen of ${COLOURS[brush]}'s checkers are on the board: remove one first.`);
  return board;
}

/**
 * @param {{ board: Board, turn: number, cube: Api.Cube, dice: number[] | null, offer?: string }} now
 */
export function xgidOf({ board: [white, black], turn, cube, dice, offer }) {
  /** @type {(count: number, first: string) => string | false} */
  const letter = (count, first) =>
    count > 0 && String.fromCharCode(first.charCodeAt(0) + count - 1);
  const points = white.map(
    (count, at) =>
      (at > OFF && letter(count, "A")) || (at < BAR && letter(black[BAR - at], "a")) || "-",
  );
  /** @param {number | null} player */
  const sign = (player) => (player === null ? 0 : [1, -1][player]);
  return [
    `XGID=${points.join("")}`,
    Math.log2(cube.value),
    sign(cube.owner),
    sign(turn),
    offer?.[0].toUpperCase() ?? dice?.join("") ?? "00",
  ].join(":");
}
