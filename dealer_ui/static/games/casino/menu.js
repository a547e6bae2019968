// @ts-check
// Casino Backgammon's entries in the menu.

import { inShift } from "../../floor/session.js";
import { addGameKey } from "../../shell/game-key.js";
import { addMenuEntry } from "../../shell/menu.js";
import { openCorrection, voidRound } from "./correction.js";
import { reopenDifferences } from "./differences.js";
import "./recall.js";
import { openRestake } from "./restake.js";

/** @param {Api.State} state */
const hasRound = (state) => inShift(state) && state.game === "casino" && state.floor.round > 0;

addGameKey("casino", "Play Casino Backgammon", { banked: true });

/** @type {[string, (state: Api.State) => unknown, (state: Api.State) => unknown, string?][]} */
const ENTRIES = [
  ["Correct a stake", ({ floor }) => openRestake(floor.round), hasRound],
  ["Correct a round", ({ floor }) => openCorrection(floor.round), hasRound],
  ["Void a round", ({ floor }) => voidRound(floor.round), hasRound, "Rulings"],
  [
    "Differences",
    reopenDifferences,
    (state) => inShift(state) && state.casino.differences.length,
    "Rulings",
  ],
];

for (const [index, [label, onTap, when, group]] of ENTRIES.entries()) {
  addMenuEntry({ label, onTap, when, group, order: 11 + index });
}
