// @ts-check
// The floor: signing in, the shift and its tray, the dice watch, recall and reports.

import { isBanked } from "../shell/header.js";
import { addMenuEntry, Group } from "../shell/menu.js";
import { buyIn, cancelBuyIn, cancelCashOut, cashOut } from "./buy-in.js";
import { closeShift, moveChips } from "./counts.js";
import { openDice } from "./dice-watch.js";
import { openMachine } from "./machine.js";
import { openRecall } from "./recall.js";
import { openReports } from "./reports.js";
import { openRoster } from "./roster.js";
import { inShift, roster, signedIn, signOut, working } from "./session.js";
import { openSettings } from "./settings.js";
import { changeDealer } from "./sign-in.js";
import "./closed.js";
import "./first-run.js";

addMenuEntry({ label: "Recall", onTap: openRecall, order: 10 });

/** @param {Api.State} state */
const keepsTray = (state) => inShift(state) && state.floor.counted;
/** @param {Api.State} state */
const takesCash = (state) => keepsTray(state) || (inShift(state) && isBanked(state));

/** @type {Record<string, [string, () => unknown, (state: Api.State) => unknown][]>} */
const ENTRIES = {
  [Group.CASH]: [
    ["Buy-in", buyIn, (state) => takesCash(state) && !isBanked(state)],
    ["Cash-out", cashOut, takesCash],
    ["Fill", () => moveChips("fill"), keepsTray],
    ["Credit", () => moveChips("credit"), keepsTray],
    ["Cancel buy-in", cancelBuyIn, (state) => takesCash(state) && state.floor.may_cancel_buy_in],
    [
      "Cancel cash-out",
      cancelCashOut,
      (state) => takesCash(state) && state.floor.may_cancel_cash_out,
    ],
  ],
  [Group.SHIFT]: [
    ["Reports", openReports, (state) => signedIn() && state.floor.shift > 0],
    ["Dice", openDice, inShift],
    ["Close shift", closeShift, inShift],
    ["Change dealer", changeDealer, (state) => working(state) && roster().length > 1],
    ["Sign out", signOut, signedIn],
  ],
  [Group.SET_UP]: [
    ["Settings", openSettings, working],
    ["Staff", openRoster, working],
    ["Table", openMachine, signedIn],
  ],
};

for (const [group, entries] of Object.entries(ENTRIES)) {
  const order = group === Group.SET_UP ? 35 : 20;
  for (const [label, onTap, when] of entries) addMenuEntry({ label, onTap, when, group, order });
}
