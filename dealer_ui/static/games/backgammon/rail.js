// @ts-check
// The keys beside the board that a sitting and a chouette share: Undo, and those under a camera.

import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { twoLines } from "./panels.js";

/** @type {string | null} */
let byTouchFor = null;

/** @param {Api.State} state */
function turnOf({ backgammon, chouette, game: playing }) {
  const game = (playing === "chouette" ? chouette.table?.board : backgammon.sitting)?.game;
  return `${playing} ${game?.number} ${game?.position_id}`;
}

/** Brings up the keys for the dice, until the next play is made. */
export function enterByTouch() {
  byTouchFor = turnOf(currentState());
  redraw();
}

/**
 * The board camera enters the rolls and the plays, and nobody has asked to do it by touch.
 * @param {Api.State} state
 */
export function isWatched(state) {
  if (byTouchFor !== turnOf(state)) byTouchFor = null;
  const { referee, dice } = state;
  return Boolean(referee?.following && !referee.question && !byTouchFor && dice.phase === "idle");
}

/** @param {"bg_undo" | "ch_undo"} type */
export const undoKey = (type) =>
  button(twoLines("Undo", "The last tap"), () => send({ type }), { class: "undo" });

/**
 * Takes the dice panel's place under a camera, where only the cube needs a tap.
 * `update(value)` takes what Double would say, or null while nobody may.
 * @param {() => unknown} onDouble
 */
export function watchedPanel(onDouble) {
  const double = button(null, onDouble, { class: "primary" });
  const update = whenChanged((/** @type {string | null} */ hint) => {
    fill(set(double, { disabled: hint === null }), hint ? twoLines("Double", hint) : "Double");
  });
  return {
    element: h("section", { class: "bg-watched", "aria-label": "The cube" }, double),
    update,
  };
}
