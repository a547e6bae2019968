// A sitting in words, for the dealer's screen, the player display and recall.

import { asMoney, signedMoney } from "../../lib/money.js";
import { START } from "./geometry.js";
import { optionWords } from "./options.js";

export const LEVELS = /** @type {const} */ (["single", "gammon", "backgammon"]);

const [PROMPT_LETTERS, CUT_LETTERS] = [9, 6];
const ENDINGS = { resignation: "resigned", ruling: "ruled", time: "on time" };

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const points = (count) => `${count} point${count === 1 ? "" : "s"}`;

export function stakeOf({ stake_cents, options }) {
  if (!options.match_length) return `${asMoney(stake_cents)} a point`;
  return `Match to ${options.match_length}${stake_cents ? ` for ${asMoney(stake_cents)}` : ""}`;
}

export function clockOf({ delay_s, reserve_s }) {
  const reserve = reserve_s ? ` + ${Math.round(reserve_s / 6) / 10} min` : "";
  return `${delay_s} s${reserve}`;
}

export function optionsOf(state, { options, stake_cents, commission_basis_points: share }, clock) {
  const declared = state.backgammon.options.filter((it) => stake_cents || it.kind !== "amount");
  return [
    clock && `Clock ${clockOf(clock)}`,
    clock && !options.match_length && `A time-out loses a ${clock.time_out}`,
    ...optionWords(declared, options),
    share > 0 && stake_cents > 0 && `Commission ${share / 100}%`,
  ].filter(Boolean);
}

/** How a player stands in the sitting: his score in a match, else what he has won. */
export function standingOf({ terms, score, net_cents }, player) {
  const length = terms.options.match_length;
  if (!length) return signedMoney(net_cents[player]);
  return score[player] < length ? `${score[player]} of ${length}` : "Won";
}

/** A name short enough for a key or a prompt, and still unlike the other player's. */
export function shortName(names, player) {
  const [name, other] = [names[player], names[1 - player]].map((it) => [...it]);
  const [first, othersFirst] = [player, 1 - player].map((it) => names[it].split(" ")[0]);
  if (name.length <= PROMPT_LETTERS) return names[player];
  if (first !== othersFirst && [...first].length <= PROMPT_LETTERS) return first;
  const alike = [...name, null].findIndex((letter, at) => letter !== other[at]);
  const letters = (start, count) => name.slice(start, start + count).join("");
  if (alike < CUT_LETTERS) return `${letters(0, CUT_LETTERS)}…`;
  const word = name.lastIndexOf(" ", alike) + 1;
  const from = alike - word < 3 ? word : alike;
  return `${letters(0, 3)}…${letters(from, 3)}`;
}

export function endingOf({ ending, level, cube, multiplier }) {
  if (ending === "time" && !multiplier) return "Lost on time";
  if (ending === "settlement") return "Settled";
  const parts = [
    ending === "drop" ? "dropped" : level,
    cube > 1 && `cube ${cube}`,
    ENDINGS[ending],
  ];
  return capital(parts.filter(Boolean).join(", "));
}

export function proposalOf({ kind, level, amount_cents }) {
  return kind === "resignation" ? `resigns a ${level}` : `offers to pay ${asMoney(amount_cents)}`;
}

/** Who must act now, or null. Without moves, the table does not know whose turn it is. */
export function actorOf(game) {
  if (!game || game.result) return null;
  const waiting = game.offer ?? game.proposal;
  if (waiting) return 1 - waiting.player;
  return game.board ? game.turn : null;
}

export const hasNoBoard = ({ game, mode }) => (game ? !game.board : mode !== "moves");

/** Whether a double, a resignation or a result could be given now. */
export function isLive(sitting) {
  const { game, match_won, difference_cents } = sitting;
  if (!game) return hasNoBoard(sitting) && !match_won && !difference_cents;
  return !(game.result || game.offer || game.proposal) && (!game.board || game.turn !== null);
}

export function cubeOf({ names, game, crawford_next }) {
  const { value, owner } = game?.cube ?? { value: 1, owner: null };
  if (game?.crawford || crawford_next) return "Crawford game: no cube";
  return owner === null
    ? `Cube at ${value}, in the centre`
    : `${names[owner]} holds the cube at ${value}`;
}

/**
 * One line on what the table is waiting for, as `[name, words]` so that a long name can be cut
 * short without losing the verb. `throwing` says that a throw is in hand.
 */
export function callOf(sitting, throwing = false) {
  const { names, game, match_won, score } = sitting;
  if (match_won) return [names[score[0] > score[1] ? 0 : 1], "wins the match"];
  if (game?.result) return [names[game.result.figures.winner], "wins the game"];
  if (sitting.crawford_next) return [null, "The Crawford game"];
  const { offer, proposal, dice, rolled, tied, turn = null } = game ?? {};
  if (offer) return [names[offer.player], `${offer.kind}s to ${offer.value}`];
  if (proposal) return [names[proposal.player], proposalOf(proposal)];
  if (hasNoBoard(sitting) && !throwing) {
    if (rolled) return [names[rolled.player], `rolled ${rolled.faces.join("–")}`];
    if (!tied) return [null, `Game ${game?.number ?? (sitting.recent.at(-1)?.game ?? 0) + 1}`];
  }
  if (turn === null) return [null, tied ? "A tie: throw again" : "The opening roll"];
  return [names[turn], dice ? `to play ${dice.join("–")}` : "to roll"];
}

/** What the board should show of a sitting. */
export function boardOf({ game, mode }) {
  if (!game) return { board: mode === "moves" ? START : null, player: 0, cube: null };
  const cube = game.crawford ? null : game.cube;
  return { board: game.board, player: game.turn ?? 0, cube, offer: game.offer };
}
