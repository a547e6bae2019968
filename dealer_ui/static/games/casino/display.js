// @ts-check
// Casino Backgammon for the players: what they need, the layout, the dice, the odds and each seat.

import { feltTag } from "../../bets/marks.js";
import { addGame, diceView, doubtOf, pauseOf } from "../../display/screen.js";
import { die } from "../../lib/art.js";
import { fill, fitted, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney, sum, toneOf } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { board } from "./board.js";
import { howItGoes } from "./how-it-goes.js";
import { oddsPanel } from "./odds-panel.js";
import { shortNames, sideStakes, whose } from "./words.js";

const RECENT_ROUNDS = 5;
const RECENT_ROUNDS_BESIDE_LEADERS = 3;
const LEAVERS_SHOWN = 4;
// The last round's results stay up this long before the table counts as idle.
const IDLE_AFTER_MS = 45_000;

addGame("casino", "Casino Backgammon", create);

function create() {
  const [layout, dice, odds] = [board({ mirrored: true }), diceView(), oddsPanel()];
  const how = howItGoes(() => update(shown));
  const call = h("div", { class: "announcement", role: "status" });
  const seats = h("ol", { class: "places", "aria-label": "Seats" });
  const recent = h("ol", { class: "recent", "aria-label": "Recent rounds" });
  const leaders = h("section", { class: "leaders panel", "aria-label": "Leaders" });
  const leavers = h("ol", { class: "leavers", "aria-label": "Differences of those who left" });
  const past = h("div", { class: "past" }, recent, leaders);
  const [plaque, rolled] = [h("div", { class: "plaque" }), h("figcaption", { class: "row" })];
  const tray = h("figure", { class: "panel" }, dice.element, plaque, rolled);
  const stage = h(
    "div",
    { class: "casino-display" },
    h("div", { class: "play" }, call, layout.element, seats, how.element, past, leavers),
    h("div", { class: "side" }, tray, odds.element),
  );
  /** @type {Api.State} */
  let shown;
  /** @type {number | undefined} */
  let idleTimer;
  let quiet = false;

  const noteChange = whenChanged((/** @type {number} */ _version) => {
    quiet = false;
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      quiet = true;
      if (stage.isConnected) update(shown);
    }, IDLE_AFTER_MS);
  });
  /** @type {(words: Announcement) => void} */
  const announce = whenChanged(({ headline, detail, tone = "" }) => {
    set(call, { class: `announcement ${tone}` });
    fill(call, fitted(headline), h("p", { class: "name" }, detail));
  });
  /** @type {(taken: Api.Seat[], casino: SeatFacts) => void} */
  const drawSeats = whenChanged((taken, facts) =>
    // The display faces the players, so the dealer's left is on its right.
    fill(seats, taken.map((seat) => place(seat, facts)).reverse()),
  );
  /** @type {(rounds: Api.PastRound[], rolls: number[][]) => void} */
  const drawRolls = whenChanged((rounds, rolls) => {
    fill(recent, rounds.map(pastRound));
    fill(rolled, rolls.map(pair));
  });

  /** @param {Api.State} state */
  function update(state) {
    shown = state;
    noteChange(state.version);
    const { casino } = state;
    const taken = casino.seats.filter(
      (it) => it.bet || it.felt || it.player || plateOf(it, casino.betting),
    );
    const waitedOn = casino.seats.some((it) => it.bet || it.felt || it.owed_cents);
    const hasResults = casino.seats.some((it) => plateOf(it, true));
    const idle = casino.betting && !waitedOn && (quiet || !hasResults);
    if (!idle) how.stop();
    const example = idle ? how.play(casino) : null;
    const pause = pauseOf(state);
    if (pause) announce({ headline: pause, detail: idle ? "How the game goes" : whereOf(casino) });
    else if (!example) announce(announcementOf(state));
    else announce({ headline: example.headline, detail: "Place your bets. Here is how it goes." });
    layout.update(example?.layout ?? casino);
    odds.update(casino, example?.layout.point);

    const counts = !doubtOf(state) && !(casino.betting && waitedOn);
    const { phase } = state.dice;
    const thrown = example
      ? { faces: example.faces }
      : counts
        ? state.dice
        : { phase, faces: null };
    dice.update(thrown);
    dice.element.hidden = !thrown.faces && phase !== "rolling";
    const point = example?.layout.point ?? casino.point;
    plaque.hidden = !dice.element.hidden;
    fill(plaque, h("p", { class: "label" }, "Point"), h("p", { class: "figure" }, point));

    seats.hidden = idle;
    const { betting, shooter } = casino;
    const players = casino.seats.map((it) => it.player);
    drawSeats(taken, { betting, shooter, players, names: shortNames(casino) });
    const names = casino.leaders.map((it) => it.player);
    leaders.hidden = names.length === 0;
    const lines = casino.leaders.map((it, at) => leader(it, at, names));
    fill(leaders, h("h2", { class: "label" }, "Leaders"), lines);
    const count = leaders.hidden ? RECENT_ROUNDS : RECENT_ROUNDS_BESIDE_LEADERS;
    drawRolls(casino.recent.toReversed().slice(0, count), casino.rolls);
    past.hidden = leaders.hidden && (idle || casino.recent.length === 0);
    const gone = casino.owed.filter((it) => it.seat === null && it.cents !== 0);
    const unshown = gone.length - LEAVERS_SHOWN;
    const more = unshown > 0 && h("li", { class: "warning" }, `${unshown} more`);
    fill(leavers, gone.slice(0, LEAVERS_SHOWN).map(leaver), more);
  }

  return { stage, update };
}

/** @typedef {{ headline: string, detail: string, tone?: string }} Announcement */

/** @param {Api.CasinoView} casino */
function whereOf({ round, point, shooter, seats }) {
  const who = shooter && (seats[shooter - 1]?.player ?? `Seat ${shooter}`);
  return [`Round ${round}`, `Point ${point}`, who && `${who} shoots`].filter(Boolean).join(" · ");
}

/**
 * @param {Api.State} state
 * @returns {Announcement}
 */
function announcementOf(state) {
  const { casino } = state;
  const [doubt, call, hope] = [doubtOf(state), casino.call.join(". "), casino.hope ?? ""];
  if (doubt) return { headline: doubt, detail: `Bets stand. ${hope}`, tone: "doubt" };
  if (casino.betting) return { headline: call, detail: `${hope} · ${whereOf(casino)}` };
  if (!casino.seats.some((it) => it.due)) {
    return { headline: hope, detail: `${call} · ${whereOf(casino)}` };
  }
  const tone = casino.seats.some((it) => it.due?.pay_cents) ? "wins" : "";
  if (casino.call.length > 1) {
    return { headline: casino.call.map((it) => it.split(",")[0]).join(". "), detail: call, tone };
  }
  return { headline: call, detail: hope ? `Next: ${hope}` : whereOf(casino), tone };
}

/** @param {number[]} roll */
const pair = (roll) => h("span", { class: "pair" }, roll.map(die));

/**
 * @typedef {object} SeatFacts
 * @property {boolean} betting
 * @property {number | null} shooter
 * @property {(string | null)[]} players
 * @property {Record<string, string>} names Of the wagers.
 */

/** @type {(seat: Api.Seat, facts: SeatFacts) => Element} */
function place(seat, { betting, shooter, players, names }) {
  const { bet, player } = seat;
  const who = h(
    "span",
    { class: "who" },
    player && nameTag(player, players),
    seat.seat === shooter && h("span", { class: "label" }, "Shoots"),
  );
  const sides = bet && sideStakes(bet, names).join(", ");
  const plate = seat.felt ? null : plateOf(seat, betting);
  return h(
    "li",
    { class: [bet && "playing", plate?.tone === "wins" && "winner"].filter(Boolean).join(" ") },
    h("h2", { class: "spread" }, seat.seat, who),
    h(
      "div",
      { class: "stakes" },
      bet && h("p", {}, fitted(`${asMoney(bet.stake_cents)} each`)),
      sides ? h("p", { class: "muted" }, fitted(sides)) : null,
      !bet && !plate && !seat.felt && h("p", { class: "muted" }, "No bet"),
    ),
    seat.felt && feltTag(seat.felt),
    plate && h("div", { class: `net ${plate.tone}` }, h("p", {}, plate.word), fitted(plate.amount)),
  );
}

/** @type {(seat: Api.Seat, betting: boolean) => { word: string, amount: string, tone: string } | null} */
function plateOf({ results, changed_hands, owed_cents, due }, betting) {
  if (betting && owed_cents) {
    const word = owed_cents > 0 ? "Is owed" : "Owes";
    return { word, amount: asMoney(Math.abs(owed_cents)), tone: toneOf(owed_cents) };
  }
  if (due && due.pay_cents > due.take_cents) {
    return { word: "Wins", amount: asMoney(due.pay_cents), tone: "wins" };
  }
  const amounts = Object.values(results);
  if (changed_hands || amounts.length === 0) return null;
  const net = sum(amounts);
  const word = betting ? "Last round" : ["Down", "Even", "Up"][Math.sign(net) + 1];
  return { word, amount: signedMoney(net), tone: `${toneOf(net)} ${betting ? "earlier" : ""}` };
}

/** @param {Api.CasinoView["owed"][number]} owed */
function leaver(owed) {
  const amount = `${owed.cents > 0 ? "Is owed" : "Owes"} ${asMoney(Math.abs(owed.cents))}`;
  return h("li", { class: "warning" }, h("p", { class: "name" }, whose(owed)), h("b", {}, amount));
}

/** @type {(leader: Api.Leader, index: number, names: string[]) => Element} */
function leader({ player, net_cents }, index, names) {
  const net = h("b", { class: toneOf(net_cents) }, signedMoney(net_cents));
  return h("p", { class: "row" }, h("i", {}, `${index + 1}. `), nameTag(player, names), net);
}

/** @param {Api.PastRound} past */
function pastRound({ round, point, rolls, won, void: isVoid }) {
  /** @type {(name: string, wins: boolean) => Element} */
  const verdict = (name, wins) =>
    h("span", { class: wins ? "win" : "loss" }, `${wins ? "✓" : "✗"} ${name}`);
  const verdicts = isVoid ? "Void" : [verdict("Jump", won.jump), verdict("Out", won.out)];
  return h(
    "li",
    { class: "panel" },
    h("p", { class: "muted" }, `#${round} · Point ${point}`),
    h("p", { class: "row" }, rolls.map(pair)),
    h("p", { class: "row" }, verdicts),
  );
}
