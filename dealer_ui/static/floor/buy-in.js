// Cash for chips, and back. A buy-in is one tap in the header, and one on the amount.

import { button } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { askAmount, choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { askFirst } from "../shell/ask-first.js";
import { currentState, send } from "../shell/table.js";
import { isHalted, watch } from "./session.js";

const USUAL_UNITS = [20, 40, 50, 60, 80, 100, 200, 300, 400, 500, 1000];
const OTHER = "other";

/** Where the smallest chip is worth tens or hundreds, buy-ins are that much larger too. */
function usualAmounts(chipsCents) {
  const smallest = Math.min(...chipsCents);
  const unit = Math.max(100, 10 ** (`${smallest}`.length - 1));
  const isMade = (cents) => chipsCents.some((chip) => cents % chip === 0);
  return USUAL_UNITS.map((it) => it * unit).filter(isMade);
}

async function buyIn() {
  const usual = optionsFrom(usualAmounts(currentState().floor.chips_cents), asMoney);
  const options = [...usual, { label: "Other", value: OTHER }];
  const chosen = await choose("Buy-in: cash for chips", options, { columns: 4 });
  const cents = chosen === OTHER ? await askAmount("Buy-in") : chosen;
  if (cents && (await send({ type: "buy_in", cents }, { newest: true })).ok)
    toast(`Changing ${asMoney(cents)}.`);
}

export async function cashOut() {
  const cents = await askAmount("Cash-out");
  if (cents && (await send({ type: "cash_out", cents }, { newest: true })).ok)
    toast(`Take ${asMoney(cents)} in chips, and pay it in cash.`);
}

export const cancelBuyIn = ({ floor }) =>
  cancel("cancel_buy_in", "buy-in", floor.last_buy_in_cents);

export const cancelCashOut = ({ floor }) =>
  cancel("cancel_cash_out", "cash-out", floor.last_cash_out_cents);

async function cancel(type, name, cents) {
  const what = `Cancel the last ${name}, of ${asMoney(cents)}`;
  if ((await askFirst({ type }, { what, key: "Cancel it" })).ok) toast(`The ${name} is cancelled.`);
}

const key = button("Buy-in", buyIn, { id: "buy-in", hidden: true });
document.getElementById("hold").before(key);

watch((state) => {
  key.hidden = !state.shift_open || isHalted(state);
});
