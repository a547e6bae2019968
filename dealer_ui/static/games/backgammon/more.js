// @ts-check
// Everything in a sitting that is not the next step of play, and what a chouette shares of it.

import { h, stack } from "../../lib/dom.js";
import { keySheet } from "../../lib/key-sheet.js";
import { sheet } from "../../lib/sheet.js";
import { askFirst } from "../../shell/ask-first.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { openAnalysis } from "./analysis.js";
import { giveTime, pauseOrResume, setClock } from "./clock-keys.js";
import { openEditor } from "./editor.js";
import { askResult, askSettlement } from "./questions.js";
import { enterByTouch, isWatched } from "./rail.js";
import * as rulings from "./rulings.js";
import { openScoreSheet } from "./score-sheet.js";
import { turnBoard } from "./turning.js";
import { hasNoBoard, isLive, LEVELS, optionsOf, stakeOf } from "./words.js";

export const RULINGS = "Rulings";
const BOARD = "Board";

export function openMore() {
  const state = currentState();
  const { sitting, number } = state.backgammon;
  if (!sitting) return;
  const { game, terms, clock } = sitting;
  const live = isLive(sitting);
  const pause = clock && clock.turn !== null && pauseOrResume(clock);
  const line = game && { game: game.number, centred: game.centred };
  const keys = [
    sitting.may_undo && { label: "Undo", onTap: () => send({ type: "bg_undo" }) },
    live && { label: "Resign", onTap: () => resign(sitting) },
    live && terms.options.settlements && { label: "Settle", onTap: () => settleGame(sitting) },
    pause && { label: pause[0], onTap: pause[1] },
    { label: "Score sheet", onTap: () => openScoreSheet("backgammon", number) },
    !game &&
      sitting.recent.length > 0 && {
        label: "Analysis",
        onTap: () => openAnalysis("backgammon", number),
      },
    !game && !sitting.match_won && { label: "Clock", onTap: () => setClock(sitting) },
    !game && { label: "Close sitting", onTap: closeSitting },
    ...boardKeys(sitting, { live, over: Boolean(game?.result) || sitting.match_won }),
    game && { label: "Take back", group: RULINGS, onTap: rulings.takeBack },
    game?.result && {
      label: "Correct result",
      group: RULINGS,
      onTap: () => rulings.correctResult(sitting, line),
    },
    game && { label: "Void game", group: RULINGS, onTap: () => rulings.voidGame(game.number) },
    {
      label: "Correct stake",
      group: RULINGS,
      onTap: () => rulings.correctStake("bg_correct_stake"),
    },
    clock && { label: "Give time back", group: RULINGS, onTap: () => giveTime(sitting) },
  ];
  const agreed = [stakeOf(terms), ...optionsOf(state, terms, sitting.clock_terms)];
  keySheet(`Sitting ${number}`, keys, agreed.join(" · "));
}

/**
 * The keys for the dice and the checkers. `live` says that no answer or result is waiting.
 * @param {Api.SittingView} sitting
 * @param {{ live: boolean, over: boolean }} standing
 */
export function boardKeys(sitting, { live, over }) {
  const { game, mode, match_won } = sitting;
  const drawn = !hasNoBoard(sitting);
  const rolled = hasRolled(sitting);
  const unplayed = Boolean(game?.dice ?? game?.rolled ?? game?.tied);
  return [
    unplayed && !over && { label: "Misread dice", onTap: rulings.correctRoll },
    drawn && !over && isWatched(currentState()) && { label: "Enter by touch", onTap: enterByTouch },
    drawn && { label: "Turn the board", group: BOARD, onTap: turn },
    game?.position_id && { label: "Position IDs", group: BOARD, onTap: () => showIds(game) },
    (live || !game) &&
      !match_won && {
        label: mode === "moves" ? "Cube and result only" : "Enter moves",
        group: BOARD,
        onTap: () => changeMode(sitting),
      },
    !match_won && { label: "Set position", group: RULINGS, onTap: () => setPosition(sitting) },
    rolled && { label: "Throw again", group: RULINGS, onTap: rulings.throwAgain },
  ];
}

/** @param {Api.SittingView} sitting */
export const hasRolled = ({ game }) => Boolean(game && (game.turn !== null || game.tied));

/** @param {Api.SittingView} sitting */
async function setPosition(sitting) {
  const position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00";
  if (await rulings.isPossible({ type: "bg_set_position", position, reason: rulings.ANY_REASON })) {
    openEditor(sitting);
  }
}

function turn() {
  turnBoard();
  redraw();
}

/** @param {Api.SittingView} sitting */
function changeMode({ mode, game }) {
  /** @type {Api.Command} */
  const command = { type: "bg_choose_mode", mode: mode === "moves" ? "cube_and_result" : "moves" };
  if (!game?.board) return send(command);
  const cost = "The position is forgotten, and only a supervisor can set it again.";
  return askFirst(command, /** @type {any} */ ({ what: "Stop entering moves", cost }));
}

export const closeSitting = () => rulings.rule({ type: "bg_close_sitting" }, "Close the sitting");

/** @param {Api.SittingView} sitting */
async function resign({ names, game }) {
  /** @type {(player: number, level: (typeof LEVELS)[number]) => boolean} */
  const possible = (player, level) =>
    !game || LEVELS.indexOf(level) <= LEVELS.indexOf(game.level_at_risk[player]);
  const answer = await askResult("Who resigns, and what?", names, { possible });
  if (answer) await send({ type: "bg_resign", ...answer });
}

/** @param {Api.SittingView} sitting */
async function settleGame({ names }) {
  const offer = await askSettlement(names);
  if (offer) await send({ type: "bg_offer_settlement", ...offer });
}

/** @param {Api.GameView} game */
function showIds({ position_id, xgid }) {
  /** @type {(label: string, text: string | null) => unknown} */
  const id = (label, text) =>
    text && [h("p", { class: "label" }, label), h("p", { class: "bg-id panel" }, text)];
  const body = stack(id("GNU Backgammon Position ID", position_id), id("XGID", xgid));
  sheet({ title: "Position IDs", body, width: "72rem" });
}
