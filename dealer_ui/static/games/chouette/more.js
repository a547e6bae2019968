// Everything in a chouette that is not the next step of play.

import { h } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { closingKey, sheet } from "../../lib/sheet.js";
import { currentState } from "../../shell/table.js";
import { chooseMode, setPosition, turn } from "../backgammon/more.js";
import { askSettlement } from "../backgammon/questions.js";
import { correctRoll, rule, takeBack, throwAgain, voidGame } from "../backgammon/rulings.js";
import { openScoreSheet } from "../backgammon/score-sheet.js";
import { isLive, stakeOf } from "../backgammon/words.js";
import { declareResult } from "./cube-keys.js";
import { askName, closeChouette, openPlayers } from "./players.js";
import { correctResult, setCube, takeBackCube } from "./rulings.js";
import { BOX, offersOf, termsOf } from "./words.js";

export function openMore() {
  const { table, number } = currentState().chouette;
  const { board, in_play, outcome } = table;
  const { game, terms, mode } = board;
  const live = isLive(board) && !outcome && offersOf(table).length === 0;
  const rolled = Boolean(game) && (game.turn !== null || game.tied);
  const otherMode = mode === "moves" ? "cube_and_result" : "moves";
  const keys = (label, ...children) => [
    h("p", { class: "label" }, label),
    h("div", { class: "keys", style: { "--columns": 4 } }, children),
  ];
  const body = h(
    "div",
    { class: "stack bg-more" },
    h(
      "p",
      { class: "muted" },
      [stakeOf(terms), ...termsOf(currentState(), terms, table.customs)].join(" · "),
    ),
    keys(
      "Dealer",
      closingKey("Game over…", declareResult, live),
      closingKey("Settle a cube", () => settleCube(table), live && terms.options.settlements),
      closingKey("Misread dice", correctRoll, rolled && live),
      closingKey("Score sheet", () => openScoreSheet("chouette", number)),
      closingKey("Turn the board", turn),
      closingKey(
        mode === "moves" ? "Cube and result only" : "Enter moves",
        () => chooseMode(otherMode, game),
        live || !in_play,
      ),
      closingKey("Players", openPlayers, !in_play),
      closingKey("Close the chouette", closeChouette, !in_play),
    ),
    keys(
      "Supervisor",
      closingKey("Take back a cube or result", takeBackCube, table.may_take_back),
      closingKey("Set a cube", () => setCube(table), in_play),
      closingKey("Correct result", () => correctResult(table, lineInPlay(table)), in_play),
      closingKey("Void game", () => voidGame(table.game, "ch_void_game"), in_play),
      closingKey("Take back a play", takeBack, rolled),
      closingKey("Throw again", throwAgain, rolled),
      closingKey("Set position", () => setPosition(board)),
    ),
  );
  sheet({ title: `Chouette ${number}`, body, width: "76rem" });
}

function lineInPlay({ game, lineup, cubes, board }) {
  const results = Object.fromEntries(cubes.map((it) => [it.member, it.result]));
  return { game, lineup, results, centred: board.game.centred };
}

async function settleCube({ cubes, lineup }) {
  const playing = cubes.filter((it) => !it.result).map((it) => it.member);
  const member = await askName("Who settles with the box?", playing);
  const names = [lineup.order[0], member];
  const { player: side, amount_cents } = (member && (await askSettlement(names))) ?? {};
  if (amount_cents === undefined) return;
  const [payer, payee] = side === BOX ? names : names.toReversed();
  const what = `${payer} settles with ${payee} for ${asMoney(amount_cents)}`;
  await rule({ type: "ch_settle", payer, payee, amount_cents }, what);
}
