// Casino Backgammon in words, for the dealer's screen and the players' alike.

import { dollars } from "../lib/money.js";

export const rangeText = (limits) => `${dollars(limits.min_cents)}–${dollars(limits.max_cents)}`;

export const oddsText = ([win, per]) => `${win} to ${per}`;

/** One line on where the round stands. */
export function standingOf(casino) {
  const parts = [`Round ${casino.round}`, `Point ${casino.point}`];
  const shoots = casino.shooter && `Seat ${casino.shooter} shoots`;
  return [...parts, casino.betting ? shoots : needOf(casino)].filter(Boolean).join(" · ");
}

/** What the next roll must do for the bet that it can still win. */
function needOf({ pieces, rolls, won, last_roll }) {
  if (last_roll) return "";
  if ("out" in won) return "One more roll, for Doubles";
  const needs = pieces.map((it) => it.needs).filter(Boolean);
  return `${rolls.length > 0 ? "Out" : "Jump"} needs ${needs.sort((a, b) => b - a).join(" and ")}`;
}
