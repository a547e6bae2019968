// The floor: signing in, the shift and its tray, the dice watch, recall and reports.

import { addMenuEntry } from "../shell/menu.js";
import { cancelBuyIn, cancelCashOut, cashOut } from "./buy-in.js";
import { closeShift, moveChips } from "./counts.js";
import { openDice } from "./dice-watch.js";
import { openMachine } from "./machine.js";
import { openRecall } from "./recall.js";
import { openReports } from "./reports.js";
import { openRoster } from "./roster.js";
import { inShift, signedIn, signOut, working } from "./session.js";
import { openSettings } from "./settings.js";
import { changeDealer } from "./sign-in.js";
import "./closed.js";
import "./first-run.js";

addMenuEntry({ label: "Recall", onTap: openRecall, order: 10 });

const keepsTray = (state) => inShift(state) && state.floor.counted;

const ENTRIES = [
  ["Cash-out", cashOut, inShift],
  ["Fill", () => moveChips("fill"), keepsTray],
  ["Credit", () => moveChips("credit"), keepsTray],
  ["Cancel buy-in", cancelBuyIn, (state) => inShift(state) && state.floor.may_cancel_buy_in],
  ["Cancel cash-out", cancelCashOut, (state) => inShift(state) && state.floor.may_cancel_cash_out],
  ["Dice", openDice, inShift],
  ["Reports", openReports, (state) => signedIn() && state.floor.shift > 0],
  ["Staff", openRoster, working],
  ["Settings", openSettings, working],
  ["Table", openMachine, signedIn],
  ["Close shift", closeShift, inShift],
  ["Change dealer", changeDealer, working],
  ["Sign out", signOut, signedIn],
];

for (const [index, [label, onTap, when]] of ENTRIES.entries()) {
  addMenuEntry({ label, onTap, when, order: 20 + index });
}
