// @ts-check
// What a command would pay or discard in a chouette, in words, from the table's preview of it.

import { signedMoney } from "../../lib/money.js";
import { cubeText, sittingCosts } from "../backgammon/costs.js";
import { netOf } from "./cubes.js";
import { paymentOf, teamOf } from "./words.js";

/** @type {(before: Api.ChouetteView, after: Api.ChouetteView, events: Api.Event[]) => string[]} */
export function chouetteCosts({ table: was }, { table: now }, events) {
  const said = events.flatMap(ofEvent);
  if (!was || !now || was.closed) return said;
  const onBoard = events.map((it) => (it.type === "ch_on_board" ? it.event : it));
  const changes = Object.entries(now.won_cents)
    .filter(([name, cents]) => cents !== (was.won_cents[name] ?? 0))
    .map(([name, cents]) => `${name} ${signedMoney(cents - was.won_cents[name])}`);
  if (events.some((it) => it.type === "ch_line_corrected")) {
    said.push(`The sheet changes: ${changes.join(", ") || "no change"}`);
  }
  if (was.game === now.game && (was.in_play || now.in_play)) said.push(...onCubes(was, now));
  if (orderOf(was) !== orderOf(now)) said.push(`Then ${orderOf(now)}`);
  return [...sittingCosts(was.board, now.board, onBoard), ...said];
}

/** @type {(event: Api.Event) => string[]} */
function ofEvent(event) {
  switch (event.type) {
    case "ch_left":
    case "ch_closed":
      return event.payments.length > 0 ? event.payments.map(paymentOf) : ["Nothing is owed"];
    case "ch_game_voided":
      return ["The game is struck out with every cube in it, even those that were dropped"];
    case "ch_settling_cancelled":
      return [`Owed again: ${event.payments.map(paymentOf).join(", ")}`];
    default:
      return [];
  }
}

/** @type {(was: Api.ChouetteTable, now: Api.ChouetteTable) => string[]} */
function onCubes(was, now) {
  /** @param {Api.CubeView} cube */
  function standing({ cube, offer, result }) {
    if (result) return `${signedMoney(netOf(result))} for the game`;
    const asked = offer ? `, and the ${offer.kind} to ${offer.value} to answer` : "";
    return `in the game, with the cube at ${cubeText([now.lineup.order[0], "the member"], cube)}${asked}`;
  }
  const changed = now.cubes.filter((it, at) => standing(it) !== standing(was.cubes[at]));
  const alike = [...Map.groupBy(changed, standing)].map(
    ([words, cubes]) => `${cubes.map((it) => it.member).join(", ")}: ${words}`,
  );
  return was.outcome && !now.outcome ? ["The result on show is withdrawn", ...alike] : alike;
}

/** @param {Api.ChouetteTable} table */
function orderOf({ lineup }) {
  const [captain, ...waiting] = teamOf(lineup);
  const box = `${lineup.order[0]} is in the box${lineup.partner ? ` with ${lineup.partner}` : ""}`;
  return `${box}, and ${captain} is captain${waiting.length > 0 ? `, then ${waiting.join(", ")}` : ""}`;
}
