// One seat's card: its bet, how the bet stands, and what to pay or take there now.

import { feltCard, feltTag, holdsUp } from "../../bets/marks.js";
import { chips } from "../../lib/art.js";
import { fitted, h } from "../../lib/dom.js";
import { asMoney, signedMoney } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { sideStakes, stakesOf } from "./words.js";

export function seatCard(seat, { betting, shooter, players, names }) {
  // A ruling can reopen a round after one of its players has gone.
  const gone = !betting && seat.bet && seat.changed_hands;
  const head = h(
    "span",
    { class: "seat-head spread" },
    h("b", {}, seat.seat),
    h(
      "span",
      { class: "who" },
      seat.player && nameTag(seat.player, players),
      gone ? label("Has left") : seat.seat === shooter && label("Shoots"),
    ),
  );
  if (seat.due) return [head, workedFrom(seat), due(seat.due, names)];
  if (!betting) return [head, seat.bet && standing(seat, names)];
  if (seat.felt && holdsUp(seat.felt)) return [head, feltCard(seat.felt, names)];
  const body = seat.bet ? placed(seat.bet, names) : empty(seat, names);
  return [head, body, seat.felt && feltTag(seat.felt)];
}

const label = (text) => h("span", { class: "label" }, text);

function empty({ last_bet }, names) {
  if (!last_bet) return h("span", { class: "seat-body vacant" }, h("span", { class: "spot" }, "+"));
  return h(
    "span",
    { class: "seat-body vacant" },
    h("span", { class: "spot" }, "+"),
    h("span", { class: "was" }, "Last ", asMoney(last_bet.stake_cents)),
    sideStakes(last_bet, names).map((text) => h("span", { class: "was" }, text)),
  );
}

function placed({ stake_cents, side_cents }, names) {
  const side = ([wager, cents]) =>
    h("span", { class: "stake side" }, fitted(asMoney(cents)), label(names[wager]));
  return h(
    "span",
    { class: "seat-body" },
    h("span", { class: "stake" }, fitted(asMoney(stake_cents)), label("each")),
    Object.entries(side_cents).map(side),
  );
}

function standing({ bet, results }, names) {
  const stakes = stakesOf(bet);
  const line = ([wager, name]) => {
    const cents = results[wager];
    const amount = cents ? signedMoney(cents) : asMoney(stakes[wager]);
    const tone = cents ? `settled ${cents > 0 ? "win" : "loss"}` : "";
    return stakes[wager] > 0 && h("span", { class: `wager ${tone}` }, label(name), fitted(amount));
  };
  return h("span", { class: "seat-body wagers" }, Object.entries(names).map(line));
}

/** The stakes behind what is due, to be checked against the felt before any chip moves. */
function workedFrom({ bet, due }) {
  const sides = Object.entries(bet.side_cents).filter(([wager]) => due.results[wager]);
  const line = due.results.jump || due.results.out;
  const stakes = [line && bet.stake_cents, ...sides.map(([, cents]) => cents)].filter(Boolean);
  const text = `On ${stakes.map((cents) => asMoney(cents)).join("+")}`;
  return h("span", { class: "worked-from" }, fitted(text));
}

function due({ results, pay_cents, pay_chips, take_cents }, names) {
  const wagers = (sign) =>
    Object.keys(names)
      .filter((wager) => results[wager] * sign > 0)
      .map((wager) => names[wager])
      .join("+");
  const block = (verb, sign, cents, breakdown) =>
    cents > 0 &&
    h(
      "span",
      { class: `due ${verb.toLowerCase()}` },
      h("b", {}, verb),
      fitted(asMoney(cents)),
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
