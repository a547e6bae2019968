// Cash for chips, and back. A buy-in is one tap in the header, and one on the amount.

import { button } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { askAmount, choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { askFirst } from "../shell/ask-first.js";
import { isBanked } from "../shell/header.js";
import { currentState, send } from "../shell/table.js";
import { fetchOrSay } from "./parts.js";
import { isHalted, watch } from "./session.js";

const USUAL_UNITS = [20, 40, 50, 60, 80, 100, 200, 300, 400, 500, 1000];
const OTHER = "other";
const LISTED = 11;

/** Where the smallest chip is worth tens or hundreds, buy-ins are that much larger too. */
function usualAmounts(chipsCents) {
  const smallest = Math.min(...chipsCents);
  const unit = Math.max(100, 10 ** (`${smallest}`.length - 1));
  const isMade = (cents) => chipsCents.some((chip) => cents % chip === 0);
  return USUAL_UNITS.map((it) => it * unit).filter(isMade);
}

export async function buyIn() {
  const usual = optionsFrom(usualAmounts(currentState().floor.chips_cents), asMoney);
  const options = [...usual, { label: "Other", value: OTHER }];
  const chosen = await choose("Buy-in: cash for chips", options, { columns: 4 });
  const cents = chosen === OTHER ? await askAmount("Buy-in") : chosen;
  if (!cents) return;
  const what = `A buy-in of ${asMoney(cents)}`;
  if ((await send({ type: "buy_in", cents }, { what, newest: true })).ok)
    toast(`Changing ${asMoney(cents)}.`);
}

export async function cashOut() {
  const cents = await askAmount("Cash-out");
  if (!cents) return;
  const [command, what] = [{ type: "cash_out", cents }, `Cash out ${asMoney(cents)}`];
  const answer = await (cents < currentState().floor.large_cents
    ? send(command, { what, newest: true })
    : askFirst(command, { what, cost: "That is a large payment.", newest: true }));
  if (answer.ok) toast(`Take ${asMoney(cents)} in chips, and pay it in cash.`);
}

export const cancelBuyIn = () => cancel("cancel_buy_in", "buy-in", (book) => book.buy_ins);

export const cancelCashOut = () => cancel("cancel_cash_out", "cash-out", (book) => book.cash_outs);

async function cancel(type, name, listIn) {
  const book = await fetchOrSay("/floor/cash");
  if (!book) return;
  const standing = listIn(book).filter((it) => !it.cancelled);
  const chosen = standing.length > 1 ? await askWhich(name, standing.reverse()) : standing[0];
  if (!chosen) return;
  const what = `Cancel the ${name} of ${asMoney(chosen.cents)}`;
  const cost = `${chosen.taken_by} took it at ${timeOf(chosen)}.`;
  const answer = await askFirst({ type, number: chosen.number }, { what, cost, key: "Cancel it" });
  if (answer.ok) toast(`The ${name} is cancelled.`);
}

const timeOf = ({ at }) => at.slice(11, 16);

async function askWhich(name, newestFirst) {
  const label = (it) => `${asMoney(it.cents)} at ${timeOf(it)}`;
  const options = optionsFrom(newestFirst.slice(0, LISTED), label);
  if (newestFirst.length > LISTED) options.push({ label: "Earlier…", value: OTHER });
  const chosen = await choose(`Cancel which ${name}?`, options, { columns: 3, width: "64rem" });
  return chosen === OTHER ? askWhich(name, newestFirst.slice(LISTED)) : chosen;
}

const key = button("Buy-in", buyIn, { id: "buy-in", hidden: true });
document.getElementById("hold").before(key);

watch((state) => {
  key.hidden = !state.shift_open || isHalted(state) || !isBanked(state);
});
