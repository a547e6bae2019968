// What corrections and voids leave each person, until it is paid, collected or written off.

import { page, rail } from "../../floor/parts.js";
import { isHalted } from "../../floor/session.js";
import { button, fill, fitted, h, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney, sum } from "../../lib/money.js";
import { choose, optionsFrom } from "../../lib/sheet.js";
import { askFirst } from "../../shell/ask-first.js";
import { addView, closeView, Layer, redraw } from "../../shell/screen.js";
import { currentState, onState, send } from "../../shell/table.js";
import { differencesHelp } from "./help.js";
import { numbered, whose } from "./words.js";

const ROUNDS_NAMED = 3;
const CARDS = 7;

// Those that the dealer has seen and left for later. Any other stops play again.
let putOff = [];
const keysOf = ({ casino }) => casino.differences.map((it) => JSON.stringify(it));

onState((state) => {
  putOff = keysOf(state).filter((key) => putOff.includes(key));
});

addView({
  layer: Layer.INTERRUPTION,
  when: (state) => keysOf(state).some((key) => !putOff.includes(key)) && !isHalted(state),
  create,
});

function show(later) {
  putOff = later;
  redraw();
}

export function reopenDifferences() {
  closeView();
  show([]);
}

/** Keeps what was left for later in sight of the dealer. */
export function differencesKey() {
  const element = button(null, reopenDifferences, { class: "open-differences" });
  const draw = whenChanged((nets) => {
    const total = (words, sign) => {
      const cents = sum(nets.map((it) => Math.max(0, it.cents * sign)));
      return cents > 0 && [h("span", {}, words), fitted(asMoney(cents))];
    };
    element.hidden = nets.length === 0;
    fill(element, h("b", {}, "Differences"), total("to pay", 1), total("to collect", -1));
  });
  return { element, update: ({ owed }) => draw(owed) };
}

function create() {
  const title = h("h2");
  const cards = h("div", { class: "cards" });
  const hint = h("p", { class: "muted" });
  const later = button("Later", () => show(keysOf(currentState())));
  const draw = whenChanged((seats, shown, more) => {
    const rounds = [...new Set(shown.flatMap((it) => it.parts.map((part) => part.round)))];
    const many = rounds.length > ROUNDS_NAMED;
    rounds.sort((a, b) => a - b);
    fill(title, `${many ? `${rounds.length} rounds` : numbered("Round", rounds)}: differences`);
    fill(hint, more > 0 ? `${more} more after these` : "Move the chips, then record it");
    // Each card stands at its seat, unless one seat has had several players.
    const at = (seat) => shown.filter((it) => it.parts[0].seat === seat);
    const inPlace = seats.every((seat) => at(seat).length <= 1);
    const cardOf = (owed) => card(owed, rounds.length > 1);
    const placed = (seat) => (at(seat).length > 0 ? cardOf(at(seat)[0]) : emptyCard(seat));
    fill(cards, inPlace ? seats.map(placed) : shown.map(cardOf));
  });

  function update({ casino: { seats, owed } }) {
    const shown = owed.slice(0, CARDS);
    draw(
      seats.map((it) => it.seat),
      shown,
      owed.length - shown.length,
    );
    const onTap = () => settle(shown.flatMap((it) => it.parts));
    return { label: "All settled", hint: "Paid and collected", onTap };
  }

  return {
    stage: page("differences", [title, hint], cards),
    rail: rail(later),
    update,
    help: differencesHelp,
  };
}

const SIDES = [
  { verb: "COLLECT", done: "Collected", tone: "loss" },
  { verb: "EVEN", done: "Settled", tone: "" },
  { verb: "PAY", done: "Paid", tone: "win" },
];

const seatLabel = (seat) => h("h3", { class: "label" }, `Seat ${seat}`);
const emptyCard = (seat) => h("div", { class: "card empty" }, seatLabel(seat));

function card(net, namesRounds) {
  const name = h(
    "div",
    { class: "whose" },
    seatLabel(net.seat ?? net.parts[0].seat),
    net.player && h("p", { class: "name" }, net.player),
    net.seat === null && h("p", { class: "left" }, "Has left"),
  );
  const { verb, done, tone } = SIDES[Math.sign(net.cents) + 1];
  const from = ({ round, cents }) =>
    h("span", { class: "from" }, fitted(`#${round} ${signedMoney(cents)}`));
  return h(
    "div",
    { class: "card felt", role: "group", "aria-label": whose(net) },
    name,
    h(
      "p",
      { class: `amount ${tone}` },
      h("b", {}, verb),
      fitted(asMoney(Math.abs(net.cents))),
      namesRounds && net.parts.map(from),
    ),
    button(done, () => settle(net.parts)),
    button("Write off", () => writeOff(net)),
  );
}

const settle = (differences) => send({ type: "settle_differences", differences });

async function writeOff({ player, parts }) {
  const options = optionsFrom(parts, (it) => `Round ${it.round}: ${signedMoney(it.cents)}`);
  const difference = parts.length > 1 ? await choose("Write off which?", options) : parts[0];
  if (!difference) return;
  const { round, seat, cents } = difference;
  const amount = asMoney(Math.abs(cents));
  const cost =
    cents > 0
      ? `The player is never paid the ${amount} due from round ${round}.`
      : `The house loses the ${amount} due from round ${round}.`;
  const command = { type: "resolve_difference", ...difference, how: "written_off" };
  await askFirst(command, {
    what: `Write off ${amount} ${player ? `for ${player}` : `at seat ${seat}`}`,
    cost,
    key: "Write it off",
  });
}
