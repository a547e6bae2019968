// The rulings that a supervisor signs on a chouette's cubes, results and payments.

import { askReason } from "../../floor/keyboard.js";
import { button, fill, h } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { ask, choose } from "../../lib/sheet.js";
import { twoLines } from "../backgammon/panels.js";
import {
  askCubeValue,
  askFinalCube,
  askOwnedCube,
  askResult,
  askSettlement,
} from "../backgammon/questions.js";
import { ANY_REASON, isPossible, rule, ruleWithReason } from "../backgammon/rulings.js";
import { askName } from "./players.js";
import { BOX, leftEarly, TEAM, teamOf } from "./words.js";

const PLAYED_OUT = ["declared", "bear_off"];

export const takeBackCube = () =>
  ruleWithReason({ type: "ch_take_back" }, "Take back", [
    "Wrong cube action",
    "Wrong ending",
    "Dispute",
  ]);

export const cancelSettling = (settling) =>
  ruleWithReason({ type: "ch_cancel_settling", settling }, "These were not paid", [
    "Left by mistake",
    "Closed by mistake",
    "Left without paying",
  ]);

export async function reopen(chouette) {
  const command = { type: "ch_reopen", chouette, paid: true };
  if (!(await isPossible({ ...command, reason: ANY_REASON }))) return null;
  const paid = await choose("Were the closing payments made?", [
    { label: "Yes, they were paid", value: true },
    { label: "No, nothing was paid", value: false },
  ]);
  if (paid === null) return null;
  const reasons = ["To correct a game", "Closed by mistake", "Dispute"];
  return ruleWithReason({ ...command, paid }, `Reopen chouette ${chouette}`, reasons);
}

export async function setCube({ lineup, board }) {
  const member = await askName("Whose cube?", teamOf(lineup));
  const owners = ["The box's", "In the centre", "The member's"];
  const cube = member && (await askOwnedCube(board.terms.options.cube_cap, owners));
  const command = { type: "ch_set_cube", member, cube };
  const reasons = ["Double not entered", "Wrong cube action", "Dispute"];
  return cube && ruleWithReason(command, `Set ${member}'s cube`, reasons);
}

/** `line` is the game as on the score sheet; a member who is still in it has no result. */
export async function correctResult({ board: { terms } }, line) {
  const [type, { game }] = ["ch_correct_result", line];
  const any = teamOf(line.lineup).map((member) => ({ member, winner: BOX }));
  if (!(await isPossible({ type, game, verdicts: any, reason: ANY_REASON }))) return null;
  const verdicts = await askVerdicts(terms, line);
  const reasons = ["Wrong winner", "Wrong level", "Wrong cube", "Dispute"];
  const reason = verdicts && (await askReason("Correct", reasons));
  return reason && rule({ type, game, verdicts, reason }, `Correct game ${game}`);
}

function verdictOf(member, result) {
  if (!result) return null;
  const { winner, level, cube, ending, debit_cents, automatic } = result;
  const verdict = { member, winner, level, cube, ...(automatic && { doubled: false }) };
  if (ending === "drop") return { ...verdict, dropped: true };
  return ending === "settlement" ? { ...verdict, settled_cents: debit_cents } : verdict;
}

const isOut = ({ dropped, settled_cents }) => dropped || settled_cents !== undefined;

function wordsOf({ winner, level, cube, settled_cents, dropped }) {
  if (dropped) return `${winner === TEAM ? "Box dropped" : "Dropped"} at ${cube}`;
  const what = settled_cents === undefined ? `${level} at ${cube}` : asMoney(settled_cents);
  return `${winner === TEAM ? "Wins" : "Loses"} ${what}`;
}

/** Resolves to the verdicts that were changed. */
function askVerdicts(terms, line) {
  const [box, team] = [line.lineup.order[0], teamOf(line.lineup)];
  const changed = new Map();
  const shown = (member) => changed.get(member) ?? verdictOf(member, line.results[member]);
  const end = Object.values(line.results).find((it) => it && PLAYED_OUT.includes(it.ending));
  // A ruling that differs from how the game ended was on someone who had left it.
  const sawTheEnd = (it) =>
    it && !leftEarly(it) && (!end || (it.winner === end.winner && it.level === end.level));
  const stayers = () => team.filter((it) => sawTheEnd(line.results[it]) && !isOut(shown(it)));

  const build = (answer) => {
    const body = h("div", { class: "stack" });
    async function one(member) {
      const verdict = await askVerdict(terms, line, [box, member]);
      if (verdict) changed.set(member, { member, ...verdict });
      draw();
    }
    async function all() {
      const result = await askResult("Who won, and what?", [`${box}, the box`, "The team"]);
      for (const member of result ? stayers() : []) {
        const { cube, doubled } = shown(member);
        changed.set(member, { member, winner: result.player, level: result.level, cube, doubled });
      }
      draw();
    }
    function draw() {
      const key = (member) =>
        button(
          twoLines(nameTag(member, team), shown(member) ? wordsOf(shown(member)) : "No result"),
          () => one(member),
          { "aria-pressed": changed.has(member) },
        );
      fill(
        body,
        h("p", { class: "muted" }, "Tap each member whose result is wrong."),
        h("div", { class: "keys ch-verdicts", style: { "--columns": 4 } }, team.map(key)),
        button("Change who won, for all who stayed in", all, { disabled: stayers().length === 0 }),
        button("Go on", () => answer([...changed.values()]), {
          class: "primary",
          disabled: changed.size === 0,
        }),
      );
    }
    draw();
    return body;
  };
  return ask(`Correct game ${line.game}`, build, "76rem");
}

async function askVerdict({ options }, { centred }, names) {
  const others = [
    { label: "The member dropped", value: { player: BOX, dropped: true } },
    { label: "The box dropped", value: { player: TEAM, dropped: true } },
    ...(options.settlements ? [{ label: "They settled", value: {} }] : []),
  ];
  const result = await askResult("Who won, and what?", names, { others });
  if (!result) return null;
  if (result.dropped) {
    const cube = await askCubeValue("Before the double, the cube was at", options.cube_cap);
    return cube && { winner: result.player, cube, dropped: true };
  }
  if (!result.level) {
    const { player, amount_cents } = (await askSettlement(names)) ?? {};
    return amount_cents === undefined ? null : { winner: 1 - player, settled_cents: amount_cents };
  }
  const final = await askFinalCube(options, result.level, centred);
  return final && { winner: result.player, level: result.level, ...final };
}
