// Casino Backgammon in words, for the dealer's screen and the players' alike.

import { asMoney } from "../../lib/money.js";

export const rangeText = (limits) => `${asMoney(limits.min_cents)}–${asMoney(limits.max_cents)}`;

export const oddsText = ([win, per]) => `${win} to ${per}`;

/** @param {Api.CasinoView} casino */
export const offeredIn = (casino) => casino.side_bets.filter((bet) => bet.offered);

export const stakesOf = ({ stake_cents, side_cents }) => ({
  jump: stake_cents,
  out: stake_cents,
  ...side_cents,
});

/** What each wager is called where there is little room. */
export const shortNames = ({ side_bets }) => ({
  jump: "Jump",
  out: "Out",
  ...Object.fromEntries(side_bets.map((bet) => [bet.wager, bet.short_name])),
});

/** Such as "Dbls $5", for each of a seat's side bets. */
export const sideStakes = (bet, names) =>
  Object.entries(bet.side_cents).map(([wager, cents]) => `${names[wager]} ${asMoney(cents)}`);

/** One line on where the round stands. */
export function standingOf(casino) {
  const parts = [`Round ${casino.round}`, `Point ${casino.point}`];
  const shoots = casino.shooter && `Seat ${casino.shooter} shoots`;
  return [...parts, casino.betting ? shoots : casino.need].filter(Boolean).join(" · ");
}

/** Such as "Seat 3" or "Seats 1, 4, 5". */
export const numbered = (noun, numbers) =>
  `${noun}${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;

/** Whose a difference is, such as "Carl" or "Seat 1 (left)". */
export function whose({ player, seat, parts }) {
  const seats = numbered("Seat", [...new Set(parts.map((it) => it.seat))]);
  return `${player ?? seats}${seat === null ? " (left)" : ""}`;
}
