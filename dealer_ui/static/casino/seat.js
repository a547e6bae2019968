// One seat's card: its bet, how the bet stands, and what to pay or take there now.

import { chips } from "../lib/art.js";
import { fitted, h } from "../lib/dom.js";
import { dollars, signedDollars } from "../lib/money.js";

const WAGERS = { jump: "Jump", out: "Out", doubles: "Dbls" };

export function seatCard(seat, { betting, shooter }) {
  const head = h(
    "span",
    { class: "seat-head" },
    h("b", {}, seat.seat),
    seat.seat === shooter && label("Shoots"),
  );
  if (seat.due) return [head, due(seat.due)];
  if (!seat.bet) return [head, betting && empty(seat)];
  return [head, betting ? placed(seat.bet) : standing(seat)];
}

const label = (text) => h("span", { class: "label" }, text);

function empty({ last_bet }) {
  if (!last_bet) return h("span", { class: "seat-body vacant" }, h("span", { class: "spot" }, "+"));
  return h(
    "span",
    { class: "seat-body vacant" },
    h("span", { class: "spot" }, "+"),
    h("span", { class: "was" }, "Last ", dollars(last_bet.stake_cents)),
    last_bet.doubles_cents > 0 &&
      h("span", { class: "was" }, "Dbls ", dollars(last_bet.doubles_cents)),
  );
}

function placed({ stake_cents, doubles_cents }) {
  return h(
    "span",
    { class: "seat-body" },
    h("span", { class: "stake" }, fitted(dollars(stake_cents)), label("each")),
    doubles_cents > 0 &&
      h("span", { class: "stake side" }, fitted(dollars(doubles_cents)), label("Dbls")),
  );
}

function standing({ bet, results }) {
  const stakes = { jump: bet.stake_cents, out: bet.stake_cents, doubles: bet.doubles_cents };
  const line = ([wager, name]) => {
    const cents = results[wager];
    const amount = cents ? signedDollars(cents) : dollars(stakes[wager]);
    const tone = cents ? `settled ${cents > 0 ? "win" : "loss"}` : "";
    return stakes[wager] > 0 && h("span", { class: `wager ${tone}` }, label(name), fitted(amount));
  };
  return h("span", { class: "seat-body wagers" }, Object.entries(WAGERS).map(line));
}

function due({ results, pay_cents, pay_chips, take_cents }) {
  const wagers = (sign) =>
    Object.keys(WAGERS)
      .filter((wager) => results[wager] * sign > 0)
      .map((wager) => WAGERS[wager])
      .join("+");
  const block = (verb, sign, cents, breakdown) =>
    cents > 0 &&
    h(
      "span",
      { class: `due ${verb.toLowerCase()}` },
      h("b", {}, verb),
      fitted(dollars(cents)),
      h("span", { class: "for" }, wagers(sign)),
      breakdown,
    );
  // A dealer takes the losing bets before paying the winning ones.
  return h(
    "span",
    { class: "seat-body dues" },
    block("Take", -1, take_cents),
    block("Pay", 1, pay_cents, chips(pay_chips)),
  );
}
