// Casino Backgammon's entries in the menu.

import { inShift } from "../../floor/session.js";
import { addGameKey } from "../../shell/game-key.js";
import { addMenuEntry } from "../../shell/menu.js";
import { openCorrection, voidRound } from "./correction.js";
import { reopenDifferences } from "./differences.js";
import { openRounds } from "./recall.js";

const hasRound = (state) => inShift(state) && state.game === "casino" && state.floor.round > 0;
const recallRounds = (state) => openRounds({ round: state.floor.round }, state);

addGameKey("casino", "Play Casino Backgammon");

const ENTRIES = [
  ["Recall casino", recallRounds, (state) => state.game !== "casino" && state.floor.round > 0],
  ["Correct a round", ({ floor }) => openCorrection(floor.round), hasRound],
  ["Void a round", ({ floor }) => voidRound(floor.round), hasRound],
  ["Differences", reopenDifferences, (state) => inShift(state) && state.casino.differences.length],
];

for (const [index, [label, onTap, when]] of ENTRIES.entries()) {
  addMenuEntry({ label, onTap, when, order: 11 + index });
}
