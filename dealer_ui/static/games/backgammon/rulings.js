// Mending mistakes: a misread roll, and the rulings that a supervisor signs.

import { sendSigned } from "../../floor/approval.js";
import { askReason } from "../../floor/reasons.js";
import { send } from "../../shell/table.js";
import { askCubeValue, askResult, askRoll } from "./questions.js";

export async function correctRoll() {
  const faces = await askRoll("What did the dice show?");
  if (faces) await send({ type: "bg_correct_roll", faces });
}

export async function takeBack() {
  const reason = await askReason("Take back", [
    "Misread roll",
    "Play entered wrongly",
    "Wrong cube action",
    "Wrong ending",
    "Dispute",
  ]);
  const faces = reason === "Misread roll" ? await askRoll("What did the dice show?") : undefined;
  if (!reason || faces === null) return;
  const what = `Take the game back to the last roll${faces ? `, as ${faces.join("–")}` : ""}.`;
  await sendSigned({ type: "bg_take_back", reason, faces }, what);
}

export async function correctResult({ names, terms }, game) {
  const result = await askResult(`Who won game ${game}, and what?`, names);
  const cube = result && (await askCubeValue("With the cube at", terms.options.cube_cap));
  const reason =
    cube &&
    (await askReason("Correct", [
      "Wrong winner",
      "Wrong level",
      "Wrong cube",
      "Misread roll",
      "Dispute",
    ]));
  if (!reason) return null;
  const { player: winner, level } = result;
  const what = `Game ${game}: ${names[winner]} wins a ${level} with the cube at ${cube}.`;
  return sendSigned({ type: "bg_correct_result", game, winner, level, cube, reason }, what);
}

export async function voidGame(game) {
  const reason = await askReason(`Void game ${game}`, [
    "Board upset",
    "Faulty dice",
    "Player left",
    "Started by mistake",
    "Dispute",
  ]);
  return reason && sendSigned({ type: "bg_void_game", game, reason }, `Void game ${game}.`);
}
