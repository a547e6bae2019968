// Everything in a sitting that is not the next step of play.

import { h } from "../../lib/dom.js";
import { askAmount, choose, closingKey, isSure, sheet } from "../../lib/sheet.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { disc } from "./cards.js";
import { openEditor } from "./editor.js";
import { PLAYERS } from "./geometry.js";
import { askResult } from "./questions.js";
import { correctResult, correctRoll, takeBack, voidGame } from "./rulings.js";
import { openScoreSheet } from "./score-sheet.js";
import { turnBoard } from "./turning.js";
import { actorOf, LEVELS, optionsOf, stakeOf } from "./words.js";

export function openMore() {
  const { sitting, sittings } = currentState().backgammon;
  const { game, terms, mode } = sitting;
  const live = actorOf(game) !== null && !game.offer && !game.proposal;
  const otherMode = mode === "moves" ? "cube_and_result" : "moves";
  const key = (label, onTap, enabled) => closingKey(label, () => onTap(sitting), enabled);
  const keys = (label, ...children) => [
    h("p", { class: "label" }, label),
    h("div", { class: "keys", style: { "--columns": 4 } }, children),
  ];
  const body = h(
    "div",
    { class: "stack bg-more" },
    h("p", { class: "muted" }, [stakeOf(terms), ...optionsOf(terms)].join(" · ")),
    keys(
      "Dealer",
      key("Resign", resign, live),
      key("Settle", settleGame, live && terms.options.settlements),
      key("Misread dice", correctRoll, Boolean(game) && !game.result),
      key("Score sheet", () => openScoreSheet(sittings)),
      key("Position IDs", showIds, Boolean(game?.position_id)),
      key("Turn the board", turn),
      key(
        mode === "moves" ? "Cube and result only" : "Enter moves",
        () => chooseMode(otherMode, game),
        live || !game,
      ),
      key("Close sitting", closeSitting, !game),
    ),
    keys(
      "Supervisor",
      key("Set position", openEditor, !sitting.match_won),
      key("Take back to last roll", takeBack, Boolean(game)),
      key("Correct result", () => correctResult(sitting, game.number), Boolean(game?.result)),
      key("Void game", () => voidGame(game.number), Boolean(game)),
    ),
  );
  sheet({ title: `Sitting ${sittings}`, body, width: "70rem" });
}

function turn() {
  turnBoard();
  redraw();
}

/** Stopping in mid game forgets the position, which only a supervisor can set again. */
async function chooseMode(mode, game) {
  if (game?.board && !(await isSure("Give up this position?", "Stop entering moves"))) return;
  await send({ type: "bg_choose_mode", mode });
}

async function closeSitting({ terms, match_won }) {
  const unfinished = terms.options.match_length > 0 && !match_won;
  if (unfinished && !(await isSure("The match is not over", "Abandon it; nothing is paid"))) return;
  await send({ type: "bg_close_sitting" });
}

async function resign({ names, game }) {
  const possible = (player, level) =>
    LEVELS.indexOf(level) <= LEVELS.indexOf(game.level_at_risk[player]);
  const answer = await askResult("Who resigns, and what?", names, possible);
  if (answer) await send({ type: "bg_resign", ...answer });
}

export async function declareResult() {
  const answer = await askResult("Who won, and what?", currentState().backgammon.sitting.names);
  if (answer) await send({ type: "bg_declare_result", winner: answer.player, level: answer.level });
}

async function settleGame({ names }) {
  const option = (value) => ({
    label: [disc(value), h("span", { class: "name" }, names[value])],
    value,
  });
  const player = await choose("Who would pay?", PLAYERS.map(option));
  const amount_cents = player === null ? null : await askAmount("Settle for");
  if (amount_cents !== null) await send({ type: "bg_offer_settlement", player, amount_cents });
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
