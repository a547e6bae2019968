// The floor: signing in, the shift and its tray, rulings, the dice watch, recall and reports.

import { addMenuEntry } from "../shell/menu.js";
import { cancelBuyIn } from "./buy-in.js";
import { openCorrection, voidRound } from "./correction.js";
import { closeShift, moveChips } from "./counts.js";
import { openDice } from "./dice-watch.js";
import { reopenDifferences } from "./differences.js";
import { openRecall, openRounds } from "./recall.js";
import { openReports } from "./reports.js";
import { openRoster } from "./roster.js";
import { isHalted, signedIn, signOut } from "./session.js";
import { changeDealer } from "./sign-in.js";
import "./closed.js";

const working = (state) => signedIn() && !isHalted(state);
const inShift = (state) => working(state) && state.shift_open;
const hasRound = (state) => inShift(state) && state.game === "casino" && state.floor.round > 0;

const recallRounds = ({ floor }) => openRounds({ round: floor.round, sitting: 0 });

const ENTRIES = [
  ["Recall", openRecall, () => true],
  ["Recall casino", recallRounds, (state) => state.game !== "casino" && state.floor.round > 0],
  ["Correct a round", ({ floor }) => openCorrection(floor.round), hasRound],
  ["Void a round", ({ floor }) => voidRound(floor.round), hasRound],
  ["Differences", reopenDifferences, (state) => inShift(state) && state.casino.differences.length],
  ["Fill", () => moveChips("fill"), inShift],
  ["Credit", () => moveChips("credit"), inShift],
  ["Cancel buy-in", cancelBuyIn, (state) => inShift(state) && state.floor.last_buy_in_cents],
  ["Dice", openDice, inShift],
  ["Reports", openReports, (state) => signedIn() && state.floor.shift > 0],
  ["Staff", openRoster, working],
  ["Close shift", closeShift, inShift],
  ["Change dealer", changeDealer, working],
  ["Sign out", signOut, signedIn],
];

for (const [index, [label, onTap, when]] of ENTRIES.entries()) {
  addMenuEntry({ label, onTap, when, order: 10 + index });
}
