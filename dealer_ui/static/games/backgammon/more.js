// Everything in a sitting that is not the next step of play.

import { h } from "../../lib/dom.js";
import { closingKey, sheet } from "../../lib/sheet.js";
import { askFirst } from "../../shell/ask-first.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { openAnalysis } from "./analysis.js";
import { giveTime, pauseOrResume, setClock } from "./clock-keys.js";
import { openEditor } from "./editor.js";
import { askResult, askSettlement } from "./questions.js";
import {
  correctResult,
  correctRoll,
  isPossible,
  rule,
  takeBack,
  throwAgain,
  voidGame,
} from "./rulings.js";
import { openScoreSheet } from "./score-sheet.js";
import { turnBoard } from "./turning.js";
import { isLive, LEVELS, optionsOf, stakeOf } from "./words.js";

export function openMore() {
  const { sitting, number } = currentState().backgammon;
  const { game, terms, mode, clock } = sitting;
  const live = isLive(sitting);
  const otherMode = mode === "moves" ? "cube_and_result" : "moves";
  const key = (label, onTap, enabled) => closingKey(label, () => onTap(sitting), enabled);
  const keys = (label, ...children) => [
    h("p", { class: "label" }, label),
    h("div", { class: "keys", style: { "--columns": 5 } }, children),
  ];
  const line = game && { game: game.number, centred: game.centred };
  const body = h(
    "div",
    { class: "stack bg-more" },
    h(
      "p",
      { class: "muted" },
      [stakeOf(terms), ...optionsOf(currentState(), terms, sitting.clock_terms)].join(" · "),
    ),
    keys(
      "Dealer",
      key("Resign", resign, live),
      key("Settle", settleGame, live && terms.options.settlements),
      key("Misread dice", correctRoll, Boolean(game) && !game.result),
      key("Score sheet", () => openScoreSheet("backgammon", number)),
      key("Analysis", () => openAnalysis("backgammon", number), !game && sitting.recent.length > 0),
      key("Position IDs", showIds, Boolean(game?.position_id)),
      key("Turn the board", turn),
      key(
        mode === "moves" ? "Cube and result only" : "Enter moves",
        () => chooseMode(otherMode, game),
        live || !game,
      ),
      game && clock ? key(...pauseOrResume(clock)) : key("Clock", setClock, !game),
      key("Close sitting", closeSitting, !game),
    ),
    keys(
      "Supervisor",
      key("Set position", setPosition, !sitting.match_won),
      key("Take back", takeBack, Boolean(game)),
      key("Throw again", throwAgain, Boolean(game)),
      key("Correct result", () => correctResult(sitting, line), Boolean(game?.result)),
      key("Void game", () => voidGame(game.number), Boolean(game)),
      clock && key("Give time back", giveTime),
    ),
  );
  sheet({ title: `Sitting ${number}`, body, width: "76rem" });
}

export async function setPosition(sitting) {
  const position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00";
  if (await isPossible({ type: "bg_set_position", position, reason: "To be given" })) {
    openEditor(sitting);
  }
}

export function turn() {
  turnBoard();
  redraw();
}

export function chooseMode(mode, game) {
  const command = { type: "bg_choose_mode", mode };
  if (!game?.board) return send(command);
  const cost = "The position is forgotten, and only a supervisor can set it again.";
  return askFirst(command, { what: "Stop entering moves", cost });
}

export const closeSitting = () => rule({ type: "bg_close_sitting" }, "Close the sitting");

async function resign({ names, game }) {
  const possible = (player, level) =>
    !game || LEVELS.indexOf(level) <= LEVELS.indexOf(game.level_at_risk[player]);
  const answer = await askResult("Who resigns, and what?", names, { possible });
  if (answer) await send({ type: "bg_resign", ...answer });
}

export async function declareResult() {
  const answer = await askResult("Who won, and what?", currentState().backgammon.sitting.names);
  if (answer) await send({ type: "bg_declare_result", winner: answer.player, level: answer.level });
}

async function settleGame({ names }) {
  const offer = await askSettlement(names);
  if (offer) await send({ type: "bg_offer_settlement", ...offer });
}

function showIds({ game }) {
  const id = (label, text) =>
    text && [h("p", { class: "label" }, label), h("p", { class: "bg-id panel" }, text)];
  const body = h(
    "div",
    { class: "stack" },
    id("GNU Backgammon Position ID", game.position_id),
    id("XGID", game.xgid),
  );
  sheet({ title: "Position IDs", body, width: "72rem" });
}
