// The Casino Backgammon dealer screen: the call, the layout, the seats, and the next step.

import { die } from "../../lib/art.js";
import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { dollars, sum } from "../../lib/money.js";
import { isSure } from "../../lib/sheet.js";
import { dicePanel } from "../../shell/dice-panel.js";
import { addView, redraw } from "../../shell/screen.js";
import { send } from "../../shell/table.js";
import { betPad } from "./bet-pad.js";
import { board } from "./board.js";
import { seatCard } from "./seat.js";
import { shortNames, stakesOf, standingOf } from "./words.js";
import "./menu.js";

addView({ when: (state) => state.game === "casino", create });

function create() {
  let chosen = null;
  const pick = (seat) => {
    chosen = seat === chosen ? null : seat;
    redraw();
  };
  const [top, layout, dice] = [callLine(), board(), dicePanel()];
  const pad = betPad(() => pick(null));
  const seats = seatRow(pick);
  const table = h("div", { class: "casino-table" }, top.element, layout.element);

  function update(state) {
    const { casino } = state;
    if (!casino.betting) chosen = null;
    table.hidden = dice.element.hidden = chosen !== null;
    pad.element.hidden = pad.rail.hidden = chosen === null;
    if (chosen) pad.update(casino.seats[chosen - 1], casino);
    top.update(casino);
    layout.update(casino);
    seats.update(casino, chosen);
    return dice.update(state) ?? nextStep(state);
  }

  const stage = h("div", { class: "casino" }, table, pad.element, seats.element);
  return { stage, rail: [dice.element, pad.rail], update };
}

const sends = (type) => () => send({ type });

function nextStep({ casino }) {
  if (casino.seats.some((seat) => seat.due)) {
    const hint = casino.last_roll ? "Ends the round" : `Then roll ${casino.rolls.length + 1}`;
    const pays = casino.seats.some((seat) => seat.due?.pay_cents);
    return { label: pays ? "Paid" : "Taken", hint, onTap: sends("paid") };
  }
  if (!casino.betting) return { label: "Roll", onTap: sends("arm_roll") };
  const bets = casino.seats.map((seat) => seat.bet).filter(Boolean);
  if (bets.length > 0) {
    const cents = sum(bets.flatMap((bet) => Object.values(stakesOf(bet))));
    return { label: "No more bets", hint: `${dollars(cents)} down`, onTap: sends("arm_roll") };
  }
  if (casino.may_repeat) return { label: "Repeat bets", onTap: sends("repeat_bets") };
  return { label: "Tap a seat", hint: "to take a bet" };
}

// Undo does not bring the point back, and this key stands next to Repeat.
async function passDice() {
  if (await isSure("Pass the dice?", "Pass, and return to point 1")) send({ type: "pass_dice" });
}

function callLine() {
  const words = h("div", { class: "call", role: "status" });
  const rolls = h("ol", { class: "rolls", "aria-label": "This round's rolls" });
  const undo = button("Undo", sends("undo_bet"));
  const repeat = button("Repeat", sends("repeat_bets"));
  const pass = button("Pass dice", passDice);
  const keys = h("div", { class: "row" }, undo, repeat, pass);

  const draw = whenChanged((call, standing, unconfirmed, faces) => {
    words.classList.toggle("long", call.length > 1 || unconfirmed);
    const warning = h("p", { class: "unconfirmed" }, "UNCONFIRMED: was this paid already?");
    fill(
      words,
      call.map((sentence) => h("p", { class: "spoken" }, sentence)),
      unconfirmed ? warning : call.length === 1 && h("p", { class: "muted" }, standing),
    );
    fill(
      rolls,
      faces.map((roll) => h("li", {}, roll.map(die))),
    );
  });

  function update(casino) {
    keys.hidden = !casino.betting;
    rolls.hidden = casino.betting;
    undo.disabled = !casino.may_undo;
    repeat.disabled = !casino.may_repeat;
    pass.disabled = casino.shooter === null;
    draw(casino.call, standingOf(casino), casino.payout_unconfirmed, casino.rolls);
  }

  return { element: h("div", { class: "call-line" }, words, rolls, keys), update };
}

function seatRow(pick) {
  const element = h("div", { class: "seats" });
  const cards = new Map();

  function card(number) {
    const key = button(null, () => pick(number), { class: "seat", "data-seat": number });
    element.append(key);
    return { key, draw: whenChanged((seat, round) => fill(key, seatCard(seat, round))) };
  }

  function update(casino, chosen) {
    const { seats, betting, shooter } = casino;
    for (const seat of seats) {
      if (!cards.has(seat.seat)) cards.set(seat.seat, card(seat.seat));
      const { key, draw } = cards.get(seat.seat);
      set(key, { disabled: !betting, "aria-expanded": seat.seat === chosen });
      key.classList.toggle("playing", Boolean(seat.bet));
      draw(seat, { betting, shooter, names: shortNames(casino) });
    }
  }

  return { element, update };
}
