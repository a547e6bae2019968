// The dealer's keys for the cubes: under each member's, and for all of them at once.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { nameTag } from "../../lib/names.js";
import { currentState, send } from "../../shell/table.js";
import { twoLines } from "../backgammon/panels.js";
import { askResult } from "../backgammon/questions.js";
import { undoKey } from "../backgammon/rail.js";
import { capital, LEVELS } from "../backgammon/words.js";
import { cubeColumns } from "./cubes.js";
import { askedOf, BOX, offersOf, TEAM } from "./words.js";

const membersOf = (cubes) => cubes.map((it) => it.member);

const doubles = (side, cubes) => () =>
  send({ type: "ch_double", player: ["box", "team"][side], members: membersOf(cubes) });

// The side is named, so that a second tap cannot answer for the other one.
const answers = (verb, cubes) => () =>
  send({ type: `ch_${verb}`, members: membersOf(cubes), side: 1 - cubes[0].offer.player });

function keysFor(cube) {
  const { member, offer, result, doublers, redouble } = cube;
  if (result) return [];
  if (!offer) {
    const key = (label, side, spoken) =>
      button(label, doubles(side, [cube]), {
        disabled: !doublers.includes(side),
        "aria-label": spoken,
      });
    return [
      key("Doubles", TEAM, `${member} doubles`),
      key("Box doubles", BOX, `Box doubles ${member}`),
    ];
  }
  const key = (verb) =>
    button(
      offer.player === TEAM ? twoLines("Box", `${verb}s`) : capital(`${verb}s`),
      answers(verb, [cube]),
      {
        class: verb === "drop" ? "danger" : "",
        "aria-label": offer.player === TEAM ? `Box ${verb}s ${member}` : `${member} ${verb}s`,
      },
    );
  return [redouble && key(redouble), key("take"), key("drop")];
}

export function cubeKeys() {
  const columns = cubeColumns(keysFor);
  const together = h("div", { class: "keys" });

  const drawTogether = whenChanged((cubes) => {
    const free = (side) => cubes.filter((it) => it.doublers.includes(side));
    const all = (label, side) =>
      button(label, doubles(side, free(side)), { disabled: free(side).length === 0 });
    const offers = offersOf({ cubes });
    const asked = offers.filter((it) => it.offer.player === offers[0].offer.player);
    const who = asked[0]?.offer.player === TEAM ? ["Box takes all", "Box drops all"] : null;
    const [take, drop] = who ?? ["All take", "All drop"];
    together.style.setProperty("--columns", offers.length > 0 ? 3 : 2);
    fill(
      together,
      offers.length > 0
        ? [
            h("span"),
            button(take, answers("take", asked)),
            button(drop, answers("drop", asked), { class: "danger" }),
          ]
        : [all("Box doubles all", BOX), all("Team doubles all", TEAM)],
    );
  });

  function update(table) {
    columns.update(table.cubes, table.balance_cents);
    drawTogether(table.cubes);
  }

  return { element: h("div", { class: "ch-cube-keys stack" }, columns.element, together), update };
}

export async function declareResult() {
  const { board, lineup } = currentState().chouette.table;
  const possible = (winner, level) =>
    !board.game || LEVELS.indexOf(level) <= LEVELS.indexOf(board.game.level_at_risk[1 - winner]);
  const names = [`${lineup.order[0]}, the box`, "The team"];
  const answer = await askResult("Who won, and what?", names, { possible });
  if (answer) await send({ type: "ch_declare_result", winner: answer.player, level: answer.level });
}

/** Takes the dice panel's place while a cube is on offer. */
export function askingPanel() {
  const [says, undo] = [h("div", { class: "says panel", role: "status" }), undoKey("ch_undo")];

  function update(table) {
    const [first] = offersOf(table);
    undo.hidden = !table.may_undo;
    const { half_the_cubes, no_lone_taker } = table.customs;
    const custom =
      first.offer.player === TEAM
        ? half_the_cubes && "Doubled by all, the box takes half or more, or drops all"
        : no_lone_taker && "If the box doubles all, a lone taker must drop too";
    fill(
      says,
      h("p", { class: "name" }, nameTag(askedOf(table, first), table.lineup.order)),
      h("p", {}, `answers the ${first.offer.kind} to ${first.offer.value}`),
      custom && first.offer.kind === "double" && h("small", { class: "muted" }, custom),
    );
  }

  return {
    element: h("section", { class: "bg-answer stack", "aria-label": "The offer" }, says, undo),
    update,
  };
}
