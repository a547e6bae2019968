// @ts-check
// Everything in a chouette that is not the next step of play.

import { keySheet } from "../../lib/key-sheet.js";
import { asMoney } from "../../lib/money.js";
import { currentState, send } from "../../shell/table.js";
import { boardKeys, hasRolled, RULINGS } from "../backgammon/more.js";
import { askSettlement } from "../backgammon/questions.js";
import { correctStake, rule, takeBack, voidGame } from "../backgammon/rulings.js";
import { openScoreSheet } from "../backgammon/score-sheet.js";
import { hasNoBoard, isLive, stakeOf } from "../backgammon/words.js";
import { declareResult } from "./cube-keys.js";
import { askName, closeChouette, openPlayers } from "./players.js";
import { correctResult, setCube, takeBackCube } from "./rulings.js";
import { BOX, offersOf, termsOf } from "./words.js";

export function openMore() {
  const state = currentState();
  const { table, number } = state.chouette;
  if (!table) return;
  const { board, in_play, outcome } = table;
  const live = isLive(board) && !outcome && offersOf(table).length === 0;
  /** @type {(label: string, onTap: () => unknown) => import("../../lib/key-sheet.js").SheetKey} */
  const ruling = (label, onTap) => ({ label, onTap, group: RULINGS });
  const keys = [
    table.may_undo && { label: "Undo", onTap: () => send({ type: "ch_undo" }) },
    live && !hasNoBoard(board) && { label: "Game over…", onTap: declareResult },
    live &&
      board.terms.options.settlements && { label: "Settle a cube", onTap: () => settleCube(table) },
    { label: "Score sheet", onTap: () => openScoreSheet("chouette", number) },
    !in_play && { label: "Players", onTap: openPlayers },
    !in_play && { label: "Close the chouette", onTap: closeChouette },
    ...boardKeys(board, { live, over: Boolean(outcome) }),
    table.may_take_back && ruling("Take back a cube or result", takeBackCube),
    hasRolled(board) && ruling("Take back a play", takeBack),
    in_play && ruling("Set a cube", () => setCube(table)),
    in_play && ruling("Correct result", () => correctResult(table, lineInPlay(table))),
    in_play && ruling("Void game", () => voidGame(table.game, "ch_void_game")),
    ruling("Correct stake", () => correctStake("ch_correct_stake")),
  ];
  const agreed = [stakeOf(board.terms), ...termsOf(state, board.terms, table.customs)];
  keySheet(`Chouette ${number}`, keys, agreed.join(" · "));
}

/** @param {Api.ChouetteTable} table */
function lineInPlay({ game, lineup, cubes, board }) {
  const results = Object.fromEntries(cubes.map((it) => [it.member, it.result]));
  return { game, lineup, results, centred: board.game?.centred };
}

/** @param {Api.ChouetteTable} table */
async function settleCube({ cubes, lineup }) {
  const playing = cubes.filter((it) => !it.result).map((it) => it.member);
  const member = await askName("Who settles with the box?", playing);
  const names = [lineup.order[0], member];
  const agreed = member && (await askSettlement(names));
  if (!agreed) return;
  const { player, amount_cents } = agreed;
  const [payer, payee] = player === BOX ? names : names.toReversed();
  const what = `${payer} settles with ${payee} for ${asMoney(amount_cents)}`;
  await rule({ type: "ch_settle", payer, payee, amount_cents }, what);
}
