// A chouette in words, for the dealer's screen, the player display and recall.

import { asMoney } from "../../lib/money.js";
import { optionWords } from "../backgammon/options.js";
import * as backgammon from "../backgammon/words.js";

export const [BOX, TEAM] = [0, 1];
export const SIDES = ["Box", "Team"];
export const [MIN_PLAYERS, MAX_PLAYERS] = [3, 8];

export const teamOf = ({ order, partner }) => order.slice(1).filter((name) => name !== partner);

export const paymentOf = ({ payer, payee, cents }) => `${payer} pays ${payee} ${asMoney(cents)}`;

export function termsOf(state, terms, customs) {
  return [...backgammon.optionsOf(state, terms), ...optionWords(state.chouette.options, customs)];
}

export function roleOf(lineup, name) {
  if (name === lineup.order[0]) return "Box";
  if (name === lineup.partner) return "Partner";
  return name === teamOf(lineup)[0] ? "Captain" : "";
}

/** The cubes that wait for an answer, in the order of answering: the captain's is last. */
export const offersOf = ({ cubes }) => cubes.filter((it) => it.offer).reverse();

/** Who must answer the offer on this cube. */
export const askedOf = ({ lineup }, { member, offer }) =>
  offer.player === BOX ? member : lineup.order[0];

export const leftEarly = ({ ending }) => ending === "drop" || ending === "settlement";

/** How a game ended for the cubes that stayed to its end, or that none did. */
export function endingOf({ results }) {
  const all = Object.values(results);
  if (all.length === 0) return "Void";
  const played = all.filter((it) => !leftEarly(it));
  const ways = new Set(played.map((it) => `${SIDES[it.winner]} wins a ${it.level}`));
  if (ways.size > 0) return ways.size === 1 ? [...ways][0] : "As ruled";
  return all.every((it) => it.ending === "drop") ? "Every cube dropped" : "Settled";
}

/** One line on what the table is waiting for, as `[name, words]`. */
export function callOf(table, throwing) {
  if (table.outcome) return [null, endingOf(table.outcome.line)];
  if (table.lineup.order.length < MIN_PLAYERS) return [null, "Another player is wanted"];
  const [first] = offersOf(table);
  if (first) return [askedOf(table, first), `to answer the ${first.offer.kind}`];
  const [name, words] = backgammon.callOf(table.board, throwing);
  return name || !words.startsWith("Game") ? [name, words] : [null, `Game ${table.game}`];
}

/** What the board should show. The cubes stand beside it. */
export const boardOf = (board) => ({ ...backgammon.boardOf(board), cube: null, offer: null });
