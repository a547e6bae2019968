// Mending mistakes: a misread roll, and the rulings that a supervisor signs.

import { askReason } from "../../floor/keyboard.js";
import { asMoney } from "../../lib/money.js";
import { askAmount } from "../../lib/sheet.js";
import { askFirst } from "../../shell/ask-first.js";
import { currentState, preview, send } from "../../shell/table.js";
import { BOARD_GAMES } from "./board-games.js";
import { askFinalCube, askResult, askRoll, askSettlement } from "./questions.js";

export const ANY_REASON = "To be given";
const MISREAD = "Misread roll";

/** A refusal that is already certain is shown before any question is asked. */
export const isPossible = async (command) => (await preview(command)).ok;

/** Says what the command would discard or pay, and sends it once that is agreed or signed. */
export function rule(command, what) {
  const cost = (events, after) => {
    const state = currentState();
    return BOARD_GAMES[state.game].costs(state[state.game], after, events).map((it) => `${it}.`);
  };
  return askFirst(command, { what, cost });
}

export async function ruleWithReason(command, what, reasons) {
  if (!(await isPossible({ ...command, reason: ANY_REASON }))) return null;
  const reason = await askReason(what, reasons);
  return reason && rule({ ...command, reason }, what);
}

/** Faces that the last roll did not show, to ask whether it can be replaced at all. */
const otherFaces = () => (currentState().dice.faces?.[0] === 2 ? [3, 1] : [2, 1]);

export async function correctRoll() {
  if (!(await isPossible({ type: "bg_correct_roll", faces: otherFaces() }))) return;
  const faces = await askRoll("What did the dice show?");
  if (faces) await send({ type: "bg_correct_roll", faces });
}

export async function takeBack() {
  const command = { type: "bg_take_back", reason: ANY_REASON };
  const possible = async (faces) => (await preview({ ...command, faces }, { quiet: true })).ok;
  const [undoes, rereads] = [await possible(), await possible(otherFaces())];
  if (!undoes && !rereads) return isPossible(command);
  const entries = ["Play entered wrongly", "Wrong cube action", "Wrong ending", "Dispute"];
  const reasons = [...(rereads ? [MISREAD] : []), ...(undoes ? entries : [])];
  const reason = await askReason("Take back", reasons);
  const misread = reason && (reason === MISREAD || !undoes);
  const faces = misread ? await askRoll("What did the dice show?") : undefined;
  if (!reason || faces === null) return null;
  const what = faces ? `Take back, and make the roll ${faces.join("–")}` : "Take back";
  return rule({ ...command, reason, faces }, what);
}

export const throwAgain = () =>
  ruleWithReason({ type: "bg_throw_again" }, "Throw again", [
    "Cocked die",
    "Die left the tray",
    "Thrown too early",
    "Dispute",
  ]);

export const voidGame = (game, type = "bg_void_game") =>
  ruleWithReason({ type, game }, `Void game ${game}`, [
    "Board upset",
    "Faulty dice",
    "Player left",
    "Started by mistake",
    "Dispute",
  ]);

export async function correctStake(type) {
  const stake_cents = await askAmount("The stake that was agreed");
  if (stake_cents === null) return null;
  const what = `Make the stake ${asMoney(stake_cents)}, for every game`;
  return ruleWithReason({ type, stake_cents }, what, ["Entered wrongly", "Dispute"]);
}

export const reopenSitting = (sitting) =>
  ruleWithReason({ type: "bg_reopen_sitting", sitting }, `Reopen sitting ${sitting}`, [
    "To correct a game",
    "Closed by mistake",
    "Dispute",
  ]);

/** `line` is the game's `{ game, centred }`, as on the score sheet. */
export async function correctResult(sitting, line) {
  const [type, { game }] = ["bg_correct_result", line];
  const any = { type, game, winner: 0, level: "single", cube: 1, reason: ANY_REASON };
  if (!(await isPossible(any))) return null;
  const settled = sitting.terms.options.settlements && [{ label: "They settled", value: {} }];
  const result = await askResult(`Who won game ${game}, and what?`, sitting.names, {
    others: settled || [],
  });
  const ruling = result && (await (result.level ? asPlayed : asSettled)(sitting, line, result));
  if (!ruling) return null;
  const reason = await askReason("Correct", [...ruling.reasons, "Dispute"]);
  return reason && rule({ ...ruling.command, game, reason }, `Game ${game}: ${ruling.what}`);
}

async function asPlayed({ names, terms: { options } }, line, { player: winner, level }) {
  const final = await askFinalCube(options, level, line.centred);
  if (!final) return null;
  return {
    command: { type: "bg_correct_result", winner, level, ...final },
    what: `${names[winner]} wins a ${level} with the cube at ${final.cube}`,
    reasons: ["Wrong winner", "Wrong level", "Wrong cube", MISREAD],
  };
}

async function asSettled({ names }) {
  const { player: payer, amount_cents } = (await askSettlement(names)) ?? {};
  if (amount_cents === undefined) return null;
  return {
    command: { type: "bg_correct_settlement", winner: 1 - payer, amount_cents },
    what: `${names[payer]} settles for ${asMoney(amount_cents)}`,
    reasons: ["Wrong amount", "Wrong winner"],
  };
}
