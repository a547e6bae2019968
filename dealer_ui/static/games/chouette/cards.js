// What both screens say of the money: standings, a game that is over, and payments.

import { fill, h, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney } from "../../lib/money.js";
import { amount } from "../backgammon/cards.js";
import { endingOf, roleOf, teamOf } from "./words.js";

const ONE_COLUMN = 8;

export const named = (name) => h("span", { class: "name" }, name);

export function outcomeCard() {
  const element = h("div", { class: "bg-card ch-card", role: "status", hidden: true });
  const update = whenChanged((outcome) => {
    element.hidden = !outcome;
    if (!outcome) return;
    const { line, lineup } = outcome;
    const net = (name) =>
      h("p", {}, named(name), " ", h("b", {}, signedMoney(line.net_cents[name])));
    const next = (role, name) => h("p", {}, h("span", {}, role), " ", named(name));
    fill(
      element,
      h("p", { class: "label" }, `Game ${line.game}`),
      h("p", { class: "headline" }, endingOf(line)),
      h("div", { class: "nets" }, line.lineup.order.map(net)),
      h(
        "div",
        { class: "nets next" },
        next("Next box", lineup.order[0]),
        next("Captain", teamOf(lineup)[0]),
      ),
    );
  });
  return { element, update };
}

export function paymentList(payments) {
  const row = ({ payer, payee, cents }) =>
    h(
      "p",
      {},
      named(payer),
      h("span", {}, " pays "),
      named(payee),
      " ",
      h("b", {}, asMoney(cents)),
    );
  return h(
    "div",
    { class: payments.length > ONE_COLUMN ? "ch-payments many" : "ch-payments" },
    payments.length > 0 ? payments.map(row) : h("p", {}, "Nothing is owed"),
  );
}

/** The order of play, with what each has won and not been paid. */
export function standings({ lineup, balance_cents }) {
  const row = (name) =>
    h(
      "p",
      {},
      named(name),
      h("span", { class: "role" }, roleOf(lineup, name)),
      amount(balance_cents[name]),
    );
  return h("div", { class: "ch-standings" }, lineup.order.map(row));
}
