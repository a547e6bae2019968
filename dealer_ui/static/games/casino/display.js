// Casino Backgammon for the players: the layout, the dice, the odds, each seat, and recent rounds.

import { addGame, diceView, pauseOf } from "../../display/screen.js";
import { die } from "../../lib/art.js";
import { fill, fitted, h, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney, sum } from "../../lib/money.js";
import { board } from "./board.js";
import { oddsText, rangeText, shortNames, sideStakes, standingOf, whose } from "./words.js";

const RECENT_ROUNDS = 5;
const RECENT_ROUNDS_BESIDE_LEADERS = 3;
const LEAVERS_SHOWN = 4;
const HOW_TO_PLAY = [
  ["Bet", "The same amount on Jump and on Out. Any side bet is extra."],
  ["Jump", "A die moves each piece. Both must cross the Jump Bar in one roll."],
  ["Out", "Both must cross the Out Bar in two rolls. A double earns a third."],
];

addGame("casino", "Casino Backgammon", create);

function create() {
  const [layout, dice] = [board({ mirrored: true }), diceView()];
  const call = h("div", { class: "announcement", role: "status" });
  const seats = h("ol", { class: "places", "aria-label": "Seats" });
  const recent = h("ol", { class: "recent", "aria-label": "Recent rounds" });
  const leaders = h("section", { class: "leaders panel", "aria-label": "Leaders" });
  const past = h("div", { class: "past" }, recent, leaders);
  const odds = h("section", { class: "odds panel", "aria-label": "Odds and limits" });
  const reading = h("figcaption", { class: "row" });
  const step = ([title, text]) => h("li", {}, h("b", {}, title), " ", text);
  const how = h("ol", { class: "how", "aria-label": "How to play" }, HOW_TO_PLAY.map(step));
  const leavers = h("ol", { class: "leavers", "aria-label": "Differences of those who left" });
  const stage = h(
    "div",
    { class: "casino-display" },
    h("div", { class: "play" }, call, layout.element, seats, past, how, leavers),
    h("div", { class: "side" }, h("figure", { class: "panel" }, dice.element, reading), odds),
  );

  const drawRolls = whenChanged((rolls) =>
    fill(
      reading,
      [0, 1, 2].map((at) => pair(rolls[at])),
    ),
  );
  const drawRecent = whenChanged((rounds, length) =>
    fill(
      recent,
      Array.from({ length }, (_, at) => pastRound(rounds[at])),
    ),
  );

  function update(state) {
    const { casino } = state;
    const pause = pauseOf(state);
    const detail = standingOf(casino);
    fill(call, fitted(pause ?? casino.call.join(". ")), h("p", { class: "muted" }, detail));
    layout.update(casino);
    const counts = state.dice.phase !== "failed" && !state.dice.no_roll;
    dice.update(counts ? state.dice : { phase: state.dice.phase });
    // The display faces the players, so the dealer's left is on its right.
    fill(
      seats,
      casino.seats.toReversed().map((seat) => place(seat, casino)),
    );
    const sideBets = casino.side_bets.filter((bet) => bet.offered);
    fill(odds, pointOdds(casino), sideBets.map(sideOdds), rounding(casino));
    drawRolls(casino.betting ? (casino.recent.at(-1)?.rolls ?? []) : casino.rolls);
    const gone = casino.owed.filter((it) => it.seat === null && it.cents !== 0);
    [how.hidden, leavers.hidden] = [gone.length > 0, gone.length === 0];
    fill(leavers, gone.slice(0, LEAVERS_SHOWN).map(leaver));
    if (gone.length > LEAVERS_SHOWN)
      leavers.append(h("li", {}, `${gone.length - LEAVERS_SHOWN} more`));
    leaders.hidden = casino.leaders.length === 0;
    fill(leaders, h("h2", { class: "label" }, "Leaders"), casino.leaders.map(leader));
    const rounds = leaders.hidden ? RECENT_ROUNDS : RECENT_ROUNDS_BESIDE_LEADERS;
    drawRecent(casino.recent.toReversed(), rounds);
  }

  return { stage, update };
}

const pair = (roll = []) => h("span", { class: "pair" }, die(roll[0]), die(roll[1]));

function place(seat, casino) {
  const { bet, player } = seat;
  const who = h(
    "span",
    { class: "who" },
    player && h("span", { class: "name" }, player),
    seat.seat === casino.shooter && h("span", { class: "label" }, "Shoots"),
  );
  return h(
    "li",
    { class: bet ? "playing" : "" },
    h("h2", {}, seat.seat, who),
    h("p", {}, bet && fitted(`${asMoney(bet.stake_cents)} each`)),
    h("p", { class: "muted" }, bet && fitted(sideStakes(bet, shortNames(casino)).join(", "))),
    result(seat, casino.betting),
  );
}

const toneOf = (cents) => ["loss", "even", "win"][Math.sign(cents) + 1];

function result({ results, changed_hands, owed_cents }, betting) {
  const plate = (word, cents, text) =>
    h("div", { class: `net ${toneOf(cents)}` }, h("p", {}, word), fitted(text));
  if (betting && owed_cents) {
    return plate(owed_cents > 0 ? "Is owed" : "Owes", owed_cents, asMoney(Math.abs(owed_cents)));
  }
  if (changed_hands) return null;
  const amounts = Object.values(results);
  const net = sum(amounts);
  const word = betting ? "Last round" : { loss: "Down", even: "Even", win: "Up" }[toneOf(net)];
  return amounts.length > 0 && plate(word, net, signedMoney(net));
}

function leaver(owed) {
  const amount = `${owed.cents > 0 ? "Is owed" : "Owes"} ${asMoney(Math.abs(owed.cents))}`;
  return h("li", {}, h("p", { class: "name" }, whose(owed)), h("b", {}, amount));
}

function leader({ player, net_cents }, index) {
  return h(
    "p",
    { class: "row" },
    h("span", { class: "name" }, `${index + 1}. ${player}`),
    h("b", { class: toneOf(net_cents) }, signedMoney(net_cents)),
  );
}

function rounding({ round_down_to_cents: chip }) {
  return chip > 0 && h("p", { class: "rounding" }, `Wins are rounded down to ${asMoney(chip)}`);
}

function pastRound(past) {
  if (!past) return h("li", { class: "panel unplayed" });
  const { round, point, rolls, won, void: isVoid } = past;
  const verdict = (name, wins) =>
    h("span", { class: wins ? "win" : "loss" }, `${wins ? "✓" : "✗"} ${name}`);
  return h(
    "li",
    { class: "panel" },
    h("p", { class: "muted" }, `#${round} · Point ${point}`),
    h("p", { class: "row" }, rolls.map(pair)),
    h(
      "p",
      { class: "row" },
      isVoid ? "Void" : [verdict("Jump", won.jump), verdict("Out", won.out)],
    ),
  );
}

function oddsTable(caption, limits, rows) {
  const title = h("caption", {}, h("b", {}, caption), h("span", {}, rangeText(limits)));
  return h("table", { class: "ledger" }, title, h("tbody", {}, rows));
}

const cells = (head, ...odds) => [
  h("th", { scope: "row" }, head),
  odds.map((it) => h("td", {}, oddsText(it))),
];

function pointOdds({ point, point_odds, limits }) {
  const row = ({ jump, out }, index) =>
    h("tr", { "aria-current": index + 1 === point }, cells(`Point ${index + 1}`, jump, out));
  const heads = h("tr", {}, h("td"), h("th", {}, "Jump"), h("th", {}, "Out"));
  return oddsTable("Jump & Out", limits, [heads, point_odds.map(row)]);
}

function sideOdds({ name, limits, lines }) {
  const row = ({ words, odds }) => h("tr", {}, cells(words, odds));
  return oddsTable(name, limits, lines.map(row));
}
