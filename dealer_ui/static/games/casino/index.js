// The Casino Backgammon dealer screen: the call, the layout, the seats, and the next step.

import { showLateChips } from "../../bets/late-chips.js";
import { heldUp } from "../../bets/marks.js";
import { die } from "../../lib/art.js";
import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney, sum } from "../../lib/money.js";
import { askFirst } from "../../shell/ask-first.js";
import { dicePanel, facesText, sends } from "../../shell/dice-panel.js";
import { addView, redraw } from "../../shell/screen.js";
import { currentState, isAnswering, send } from "../../shell/table.js";
import { betPad } from "./bet-pad.js";
import { board } from "./board.js";
import { differencesKey } from "./differences.js";
import { helpFor } from "./help.js";
import { openRestake } from "./restake.js";
import { seatCard } from "./seat.js";
import { numbered, shortNames, stakesOf, standingOf } from "./words.js";
import "./menu.js";

addView({ when: (state) => state.game === "casino", create });
showLateChips(openRestake, shortNames);

// The round's last Paid is on its way, so a tap on a seat is already for the next round.
let ending = false;

async function pay() {
  ending = currentState().casino.last_roll;
  await send({ type: "paid" });
  ending = false;
  redraw();
}

function create() {
  const [top, layout, owed, dice] = [callLine(), board(), differencesKey(), dicePanel()];
  const pad = betPad();
  const seats = seatRow((seat) => {
    const { betting, round } = currentState().casino;
    return betting || ending ? pad.open(seat) : openRestake(round, seat);
  });
  const felt = h("div", { class: "layout" }, layout.element, owed.element);
  const table = h("div", { class: "casino-table stack" }, top.element, felt);

  function update(state) {
    const { casino } = state;
    const chosen = pad.update(casino, casino.betting || ending);
    table.hidden = dice.element.hidden = chosen !== null;
    top.update(state);
    layout.update(casino);
    owed.update(casino);
    seats.update(casino, chosen);
    const next = casino.betting
      ? (heldUp(casino, pad.open) ?? closeBets(casino))
      : nextInRound(casino, state);
    return dice.update(state) ?? next;
  }

  const stage = h("div", { class: "casino stack" }, table, pad.element, seats.element);
  return { stage, rail: [dice.element, pad.rail], update, help: helpFor };
}

function nextInRound({ seats, rolls, last_roll, paid_confirms, large }, { dice, floor }) {
  const next = rolls.length + 1;
  const unconfirmed = paid_confirms && dice.may_no_roll_last;
  const hint = (usual) => (unconfirmed ? `Confirms ${facesText(rolls.at(-1))}` : usual);
  if (!seats.some((seat) => seat.due)) {
    return { label: "Roll", hint: hint(`Roll ${next}`), onTap: sends("arm_roll") };
  }
  if (large) {
    const question = {
      what: "Pay this large win",
      cost: [large, "Look at the dice."],
      key: "Paid",
    };
    const onTap = () => askFirst({ type: "paid" }, question);
    return { label: "Paid", hint: floor.solo ? "Large win" : "Supervisor signs", onTap };
  }
  return {
    label: seats.some((seat) => seat.due?.pay_cents) ? "Paid" : "Taken",
    hint: hint(last_roll ? "Ends the round" : `Then roll ${next}`),
    onTap: pay,
  };
}

const seatsToRepeat = ({ seats }) =>
  seats.filter((it) => it.last_bet && !it.bet).map((it) => it.seat);

/** No round starts while a seat that played the last has neither bet nor sat out. */
function nextToClose({ casino }) {
  if (!casino.betting) return null;
  if (casino.watched || seatsToRepeat(casino).length === 0) return { type: "arm_roll" };
  return { type: "repeat_bets", roll: casino.paid_confirms };
}

function closeBets(casino) {
  const staked = (bets) => asMoney(sum(bets.flatMap((bet) => Object.values(stakesOf(bet)))));
  const bets = casino.seats.map((seat) => seat.bet ?? seat.last_bet).filter(Boolean);
  const [waiting, meaning] = [seatsToRepeat(casino), "Close the betting"];
  const onTap = (bets.length > 0 || isAnswering()) && (() => send(nextToClose));
  const idle = casino.watched
    ? ["No bets yet", "The camera is watching"]
    : ["Tap a seat", "to take a bet"];
  if (bets.length === 0) return { label: idle[0], hint: idle[1], meaning, onTap };
  if (waiting.length === 0) {
    return {
      label: "No more bets",
      hint: `${staked(bets)} down`,
      meaning,
      onTap,
    };
  }
  const [all, roll] = [waiting.length === bets.length, casino.paid_confirms];
  const labels = roll ? ["Same bets, roll", "Rest same, roll"] : ["Repeat bets", "Repeat the rest"];
  return {
    label: labels[all ? 0 : 1],
    meaning,
    hint: all ? staked(bets) : numbered("Seat", waiting),
    onTap,
  };
}

function passDice() {
  const { shooter: seat, point, seats } = currentState().casino;
  const cost =
    point > 1 ? `Play returns from point ${point} to point 1.` : "Play stays at point 1.";
  askFirst(
    { type: "pass_dice", seat },
    { what: `${seats[seat - 1].player ?? `Seat ${seat}`} passes`, cost, key: "Pass the dice" },
  );
}

const restSitOut = () => send(({ casino }) => ({ type: "sit_out", seats: seatsToRepeat(casino) }));

function warningOf({ payout_unconfirmed, large }, { solo }) {
  if (payout_unconfirmed) return "UNCONFIRMED: was this paid already?";
  return large && `LARGE WIN: ${solo ? "check the dice" : "call the supervisor"} first`;
}

function callLine() {
  const words = h("div", { class: "call", role: "status" });
  const rolls = h("ol", { class: "rolls", "aria-label": "This round's rolls" });
  const sitOut = button("Rest sit out", restSitOut);
  const undo = button("Undo", sends("undo_bet"));
  const repeat = button("Repeat", sends("repeat_bets"));
  const pass = button("Pass dice", passDice);
  const keys = h("div", { class: "row" }, sitOut, undo, repeat, pass);

  const draw = whenChanged((call, standing, warning, faces) => {
    words.classList.toggle("long", call.length > 1 || Boolean(warning));
    fill(
      words,
      call.map((sentence) => h("p", { class: "spoken" }, sentence)),
      warning && h("p", { class: "unconfirmed warning" }, warning),
      !warning && call.length === 1 && h("p", { class: "muted" }, standing),
    );
    fill(
      rolls,
      faces.map((roll) => h("li", {}, roll.map(die))),
    );
  });

  function update({ casino, floor }) {
    keys.hidden = !casino.betting;
    rolls.hidden = casino.betting;
    // What the table has yet to answer may make these possible.
    const behind = isAnswering();
    sitOut.hidden = !casino.may_repeat || !(behind || casino.seats.some((seat) => seat.bet));
    undo.disabled = !casino.may_undo && !behind;
    repeat.hidden = casino.watched;
    repeat.disabled = !casino.may_repeat && !behind;
    pass.disabled = casino.shooter === null;
    const trouble = casino.seats.find((it) => it.felt?.trouble)?.felt.trouble;
    draw(casino.call, trouble ?? standingOf(casino), warningOf(casino, floor), casino.rolls);
  }

  return { element: h("div", { class: "call-line spread" }, words, rolls, keys), update };
}

function seatRow(pick) {
  const element = h("div", { class: "seats abreast" });
  const cards = new Map();

  function card(number) {
    const key = button(null, () => pick(number), {
      class: "seat",
      "data-seat": number,
      "data-meaning": `Seat ${number}`,
    });
    element.append(key);
    return { key, draw: whenChanged((seat, round) => fill(key, seatCard(seat, round))) };
  }

  function update(casino, chosen) {
    const { seats, betting, shooter } = casino;
    const players = seats.map((it) => it.player);
    for (const [number, { key }] of cards) key.hidden = number > seats.length;
    for (const seat of seats) {
      if (!cards.has(seat.seat)) cards.set(seat.seat, card(seat.seat));
      const { key, draw } = cards.get(seat.seat);
      set(key, { "aria-expanded": seat.seat === chosen?.seat });
      key.classList.toggle("up-next", seat.seat === chosen?.next);
      key.classList.toggle("playing", Boolean(seat.bet));
      draw(seat, { betting, shooter, players, names: shortNames(casino) });
    }
  }

  return { element, update };
}
