// A sitting in words, for the dealer's screen, the player display and recall.

import { dollars, signedDollars } from "../../lib/money.js";
import { START } from "./geometry.js";

export const LEVELS = ["single", "gammon", "backgammon"];

const ENDINGS = { resignation: "resigned", ruling: "ruled" };

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const points = (count) => `${count} point${count === 1 ? "" : "s"}`;
export const toneOf = (cents) => ["loss", "", "win"][Math.sign(cents) + 1];

export function stakeOf({ stake_cents, options }) {
  const stake = dollars(stake_cents);
  return options.match_length
    ? `Match to ${options.match_length} for ${stake}`
    : `${stake} a point`;
}

export function optionsOf({ options, commission_basis_points: share }) {
  return [
    options.match_length > 0 && "Crawford",
    options.beavers && "Beavers",
    options.raccoons && "Raccoons",
    options.jacoby && "Jacoby",
    options.automatic_doubles > 0 && `Automatic doubles ${options.automatic_doubles}`,
    options.settlements && "Settlements",
    `Cube to ${options.cube_cap}`,
    options.loss_limit_cents !== null && `Loss limit ${dollars(options.loss_limit_cents)}`,
    share > 0 && `Commission ${share / 100}%`,
  ].filter(Boolean);
}

/** How a player stands in the sitting: his score in a match, else what he has won. */
export function standingOf({ terms, score, net_cents }, player) {
  const length = terms.options.match_length;
  return length ? `${score[player]} of ${length}` : signedDollars(net_cents[player]);
}

export function endingOf({ ending, level, cube }) {
  if (ending === "settlement") return "Settled";
  const parts = [
    ending === "drop" ? "dropped" : level,
    cube > 1 && `cube ${cube}`,
    ENDINGS[ending],
  ];
  return capital(parts.filter(Boolean).join(", "));
}

export function proposalOf({ kind, level, amount_cents }) {
  return kind === "resignation" ? `resigns a ${level}` : `offers to pay ${dollars(amount_cents)}`;
}

/** Who must act now, or null. */
export function actorOf(game) {
  if (!game || game.result) return null;
  const waiting = game.offer ?? game.proposal;
  return waiting ? 1 - waiting.player : game.turn;
}

/** One line on what the table is waiting for. */
export function callOf({ names, game, match_won, score }) {
  if (match_won) return `${names[score[0] > score[1] ? 0 : 1]} wins the match`;
  if (game?.result) return `Game to ${names[game.result.figures.winner]}`;
  if (!game || game.turn === null) return game ? "A tie: throw again" : "The opening roll";
  const { offer, proposal, dice, turn } = game;
  if (offer) return `${names[offer.player]} ${offer.kind}s to ${offer.value}`;
  if (proposal) return `${names[proposal.player]} ${proposalOf(proposal)}`;
  return `${names[turn]} to ${dice ? `play ${dice.join("–")}` : "roll"}`;
}

/** What the board should show of a sitting. */
export function boardOf({ game, mode }) {
  if (!game) return { board: mode === "moves" ? START : null, player: 0, cube: null };
  const cube = game.crawford ? null : game.cube;
  return { board: game.board, player: game.turn ?? 0, cube, offer: game.offer };
}
