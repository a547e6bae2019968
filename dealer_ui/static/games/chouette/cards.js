// What both screens say of the money: standings, a game that is over, and payments.

import { fill, h, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney, sum } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { amount } from "../backgammon/cards.js";
import { endingOf, roleOf, teamOf } from "./words.js";

const ONE_COLUMN = 8;

export function outcomeCard() {
  const element = h("div", { class: "bg-card ch-card", role: "status", hidden: true });
  const update = whenChanged((outcome) => {
    element.hidden = !outcome;
    if (!outcome) return;
    const { line, lineup } = outcome;
    const named = (name) => nameTag(name, lineup.order);
    const row = (left, right) => h("p", { class: "spread with-name" }, left, " ", right);
    const net = (name) => row(named(name), h("b", {}, signedMoney(line.net_cents[name])));
    const next = (role, name) => row(h("span", {}, role), named(name));
    fill(
      element,
      h("p", { class: "label" }, `Game ${line.game}`),
      h("p", { class: "headline" }, endingOf(line)),
      h("div", { class: "nets halves" }, line.lineup.order.map(net)),
      h(
        "div",
        { class: "nets halves next" },
        next("Next box", lineup.order[0]),
        next("Captain", teamOf(lineup)[0]),
      ),
    );
  });
  return { element, update };
}

export function paymentList(payments) {
  const all = payments.flatMap((it) => [it.payer, it.payee]);
  const named = (name) => nameTag(name, all);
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

/** The order of play, with what each has won and not been paid. Some may since have left. */
export function standings({ lineup, balance_cents }) {
  const row = (name, cents) =>
    h(
      "p",
      {},
      nameTag(name, lineup.order),
      h("span", { class: "role" }, roleOf(lineup, name)),
      amount(cents),
    );
  const others = -sum(lineup.order.map((it) => balance_cents[it]));
  const rows = lineup.order.map((name) => row(name, balance_cents[name]));
  return h("div", { class: "ch-standings" }, rows, others !== 0 && row("Others", others));
}
