// The questions behind a result or a supervisor's ruling.

import { button, h } from "../lib/dom.js";
import { choose, sheet } from "../lib/sheet.js";
import { send } from "../shell/table.js";
import { disc } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { capital, LEVELS } from "./words.js";

export const options = (values, label = String) =>
  values.map((value) => ({ label: label(value), value }));

export const cubeValues = (cap) => Array.from({ length: Math.log2(cap) + 1 }, (_, at) => 2 ** at);

export const askReason = (what, reasons) =>
  choose(`${what}: why?`, options([...reasons, "Dispute", "Other"]));

/** Resolves to `{ player, level }`, or null if closed. */
export function askResult(title, names, possible = () => true) {
  return new Promise((resolve) => {
    const key = (player, level) => {
      const tap = () => {
        resolve({ player, level });
        dialog.close();
      };
      const label = `${COLOURS[player]} ${level}`;
      return button(capital(level), tap, {
        disabled: !possible(player, level),
        "aria-label": label,
      });
    };
    const column = (player) =>
      h(
        "div",
        { class: "stack" },
        h("h3", { class: "row" }, disc(player), h("span", { class: "name" }, names[player])),
        LEVELS.map((level) => key(player, level)),
      );
    const dialog = sheet({ title, body: h("div", { class: "bg-columns" }, PLAYERS.map(column)) });
    dialog.addEventListener("close", () => resolve(null));
  });
}

export async function correctResult({ names, terms }, game) {
  const result = await askResult(`Who won game ${game}, and what?`, names);
  const values = options(cubeValues(terms.options.cube_cap));
  const cube = result && (await choose("With the cube at", values, { columns: 4 }));
  const reason =
    cube &&
    (await askReason("Correct", ["Wrong winner", "Wrong level", "Wrong cube", "Misread roll"]));
  if (!reason) return null;
  return send({
    type: "bg_correct_result",
    game,
    winner: result.player,
    level: result.level,
    cube,
    reason,
  });
}

export async function voidGame(game) {
  const reason = await askReason(`Void game ${game}`, [
    "Board upset",
    "Faulty dice",
    "Player left",
    "Started by mistake",
  ]);
  return reason && send({ type: "bg_void_game", game, reason });
}
