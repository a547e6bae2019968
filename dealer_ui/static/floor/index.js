// The floor: signing in, the shift and its tray, the dice watch, recall and reports.

import { addMenuEntry } from "../shell/menu.js";
import { cancelBuyIn } from "./buy-in.js";
import { closeShift, moveChips } from "./counts.js";
import { openDice } from "./dice-watch.js";
import { openMachine } from "./machine.js";
import { openRecall } from "./recall.js";
import { openReports } from "./reports.js";
import { openRoster } from "./roster.js";
import { inShift, signedIn, signOut, working } from "./session.js";
import { changeDealer } from "./sign-in.js";
import "./closed.js";

addMenuEntry({ label: "Recall", onTap: openRecall, order: 10 });

const ENTRIES = [
  ["Fill", () => moveChips("fill"), inShift],
  ["Credit", () => moveChips("credit"), inShift],
  ["Cancel buy-in", cancelBuyIn, (state) => inShift(state) && state.floor.last_buy_in_cents],
  ["Dice", openDice, inShift],
  ["Reports", openReports, (state) => signedIn() && state.floor.shift > 0],
  ["Staff", openRoster, working],
  ["Table", openMachine, signedIn],
  ["Close shift", closeShift, inShift],
  ["Change dealer", changeDealer, working],
  ["Sign out", signOut, signedIn],
];

for (const [index, [label, onTap, when]] of ENTRIES.entries()) {
  addMenuEntry({ label, onTap, when, order: 20 + index });
}
