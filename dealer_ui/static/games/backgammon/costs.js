// @ts-check
// What a command would discard or pay in a sitting, in words, from the table's preview of it.

import { asMoney } from "../../lib/money.js";

/** @param {number[]} faces */
const rollOf = (faces) => faces.join("-");

/** @type {(names: string[], cube: Api.Cube) => string} */
export const cubeText = (names, { value, owner }) =>
  `${value} ${owner === null ? "in the centre" : `with ${names[owner]}`}`;

/**
 * What each must pay or receive after a correction. The tray's share is commission.
 * @type {(names: string[], owed: number[]) => string[]}
 */
export function differences(names, owed) {
  const shares = [...owed, -owed[0] - owed[1]];
  return [...names, "The tray"].flatMap((who, at) =>
    shares[at]
      ? `${who} ${shares[at] > 0 ? "receives" : "pays"} ${asMoney(Math.abs(shares[at]))}`
      : [],
  );
}

/** @type {(was: Api.SittingView, now: Api.SittingView | null, events: Api.Event[]) => string[]} */
export function sittingCosts(was, now, events) {
  const said = events.flatMap((it) => ofEvent(was, now, it));
  if (was.game && now?.game) said.push(...discards(was.names, was.game, now.game, events));
  if (now?.difference_cents && (was.terms.stake_cents || now.terms.stake_cents)) {
    const owed = differences(was.names, now.difference_cents);
    said.push(...(owed.length > 0 ? owed : ["No money moves"]));
  }
  return said;
}

/** @type {(was: Api.SittingView, now: Api.SittingView | null, event: Api.Event) => string[]} */
function ofEvent({ names, terms, match_won }, now, event) {
  switch (event.type) {
    case "no_roll_called": {
      const faces = !event.throw?.fault && event.throw?.readings[0]?.faces;
      return [`The throw ${faces ? `of ${rollOf(faces)} ` : ""}that is showing is discarded`];
    }
    case "bg_taken_back":
      return [takenBack(event, now?.game?.next_roll)];
    case "bg_position_set":
      return event.board.flatMap(([off], at) => (off ? `${names[at]} has ${off} borne off` : []));
    case "bg_game_ended":
    case "bg_stake_corrected":
      return now?.game?.result ? [now.game.result.payment] : [];
    case "bg_game_voided":
      return ["The game is struck out, and counts for nothing"];
    case "bg_sitting_closed": {
      const unfinished = terms.options.match_length > 0 && !match_won;
      const final = "Only a supervisor can open the sitting again";
      return unfinished ? ["The match is not over, so nobody wins it", final] : [final];
    }
    default:
      return [];
  }
}

/** @type {(event: Api.Event & { type: "bg_taken_back" }, kept?: number[] | null) => string} */
function takenBack({ faces, to }, kept) {
  if (!faces) return "The last double or ending is undone";
  const roll = rollOf(faces);
  if (to === "play" && kept)
    return `${roll} is played again, and then the roll of ${rollOf(kept)} stands`;
  return to === "throw"
    ? `The roll of ${roll} is struck out with all that followed, and is thrown again`
    : `All that was done since the roll of ${roll} is undone`;
}

/** @type {(names: string[], was: Api.GameView, now: Api.GameView, events: Api.Event[]) => string[]} */
function discards(names, was, now, events) {
  const { offer, proposal, result } = was;
  const [cube, cubeNow] = [was, now].map((it) => cubeText(names, it.cube));
  const isSet = events.some((it) => it.type === "bg_position_set");
  return [
    offer &&
      offer.value !== now.offer?.value &&
      !result &&
      !now.result &&
      `${names[offer.player]}'s ${offer.kind} to ${offer.value} is withdrawn`,
    proposal &&
      !now.proposal &&
      !now.result &&
      `${names[proposal.player]}'s ${proposal.kind} is withdrawn`,
    cube !== cubeNow && !now.next_roll && `The cube goes from ${cube} to ${cubeNow}`,
    isSet && was.dice && !now.dice && `The roll of ${rollOf(was.dice)} is discarded`,
    was.next_roll && !now.next_roll && `The next roll, ${rollOf(was.next_roll)}, is discarded`,
    result &&
      JSON.stringify(result) !== JSON.stringify(now.result) &&
      `This replaces the result on show: ${result.payment}`,
  ].filter((it) => typeof it === "string");
}
