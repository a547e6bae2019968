// Rulings on a round: giving its true rolls after it was paid, or voiding it.

import { askReason } from "../../floor/keyboard.js";
import { fetchOrSay, page, rail } from "../../floor/parts.js";
import { photograph } from "../../floor/photograph.js";
import { die, FACES } from "../../lib/art.js";
import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { asMoney, sum } from "../../lib/money.js";
import { toast } from "../../lib/toast.js";
import { askFirst } from "../../shell/ask-first.js";
import { facesText } from "../../shell/dice-panel.js";
import { closeView, openView, redraw } from "../../shell/screen.js";
import { currentState, preview } from "../../shell/table.js";
import { correctionHelp } from "./help.js";

const MAX_ROLLS = 3;
const VOID_REASONS = ["Late bet", "Dice tampered with", "Device fault", "Dispute"];
const CORRECTION_REASONS = ["Misread", "Keyed wrongly", "Dispute upheld", "Voided by mistake"];

// A refusal that is certain comes before any question.
const mayRuleOn = async (round) => (await preview({ type: "void_round", round, reason: "?" })).ok;

export async function voidRound(round) {
  const reason = (await mayRuleOn(round)) && (await askReason(`Void round ${round}`, VOID_REASONS));
  if (!reason) return;
  const what = `Void round ${round}: ${reason}`;
  await rule({ type: "void_round", round, reason }, { what, key: "Void it" }, "void");
}

export async function openCorrection(round) {
  const recalled = await fetchOrSay(`/floor/rounds/${round}`);
  if (!recalled) return;
  const { rolls, status } = recalled.steps.at(-1);
  if (status !== "void") {
    // A round that has only just begun has nothing to correct: the one before it is meant.
    if (rolls.length === 0 && round > 1) return openCorrection(round - 1);
    if (rolls.length === 0) return toast("No dice have been rolled yet.", { refusal: true });
    if (!(await mayRuleOn(round))) return;
  }
  const view = editor(recalled);
  openView(() => view);
}

/** Says what a ruling will cost, has it signed, and goes back to the table. */
export async function rule(command, question, outcome) {
  if (!(await askFirst(command, { ...question, cost: costOf })).ok) return;
  closeView();
  const open = currentState().casino.differences.some((it) => it.round === command.round);
  if (!open) toast(`Round ${command.round} is ${outcome}.`);
}

/** What a ruling leaves each seat on its round, with what is open there already. */
function leftBy(events) {
  const amended = events.find((it) => it.type === "round_amended");
  const { round, was, differences, written_back, payout } = amended;
  const open = currentState().casino.differences.filter((it) => it.round === round.number);
  const undone = written_back.map((it) => ({ ...it, cents: -it.cents }));
  const parts = [...open, ...differences, ...undone];
  const names = { ...was.players, ...round.players };
  const owed = [...new Set(parts.map((it) => it.seat))].sort().map((seat) => ({
    who: names[seat] ? `${seat} (${names[seat]})` : seat,
    cents: sum(parts.filter((it) => it.seat === seat).map((it) => it.cents)),
  }));
  return {
    owed: owed.filter((it) => it.cents !== 0),
    repriced: payout.length > 0,
    rollOwed: round.status === "open" && payout.length === 0 && round.rolls.length > 0,
    emptied: Object.keys(round.bets).length === 0,
  };
}

function costOf(events) {
  const { owed, repriced, rollOwed, emptied } = leftBy(events);
  const list = (verb, sign) => {
    const due = owed.filter((it) => it.cents * sign > 0);
    const each = due.map(({ who, cents }) => `seat ${who} ${asMoney(cents * sign)}`);
    return due.length > 0 && `${verb} ${each.join(", ")}.`;
  };
  return [
    list("Pay", 1),
    list("Collect from", -1),
    repriced ? "The payout on show is worked out again." : owed.length === 0 && "No chips move.",
    rollOwed && "A roll is still owed.",
    emptied && "With no bets left, the round is void.",
  ];
}

function editor({ round, on_felt, steps }) {
  const { rolls: was, status } = steps.at(-1);
  const [verb, done] = status === "void" ? ["Restore", "restored"] : ["Correct", "corrected"];
  const faces = was.flat();
  const rolls = () => faces.flatMap((face, index) => (index % 2 ? [] : [[face, faces[index + 1]]]));
  const command = () => ({ type: "correct_round", round, rolls: rolls(), reason });
  let [at, foreseen] = [faces.length - 2, null];
  let reason = CORRECTION_REASONS.at(status === "void" ? -1 : 0);

  function select(index) {
    at = index;
    redraw();
  }
  function key(face) {
    [faces[at], foreseen] = [face, null];
    select(at % 2 ? at - 1 : at + 1);
    if (!faces.includes(null)) foresee();
  }
  async function foresee() {
    const asked = JSON.stringify(faces);
    const answer = await preview(command(), { newest: true, quiet: true });
    if (asked === JSON.stringify(faces)) foreseen = answer;
    redraw();
  }
  function addRoll() {
    faces.push(null, null);
    foreseen = null;
    select(faces.length - 2);
  }
  async function changeReason() {
    reason = (await askReason(`${verb} round ${round}`, CORRECTION_REASONS)) ?? reason;
    redraw();
  }
  function submit() {
    const to = rolls().length > 0 ? ` to ${rolls().map(facesText).join(", ")}` : "";
    return rule(command(), { what: `${verb} round ${round}${to}`, key: `${verb} it` }, done);
  }

  const [list, outcome, picture] = [
    h("div", { class: "stack" }),
    h("div", { class: "outcome", role: "status" }),
    photograph(),
  ];
  const why = button(null, changeReason);
  const add = button("Add a roll", addRoll);
  const heading = [
    h("h2", {}, `${verb} round ${round}`),
    h("p", { class: "muted" }, "Tap a die, then its true face"),
  ];
  const stage = page(
    "correction",
    heading,
    h("div", { class: "halves" }, list, picture.element),
    outcome,
  );
  const faceKey = (face) => button(die(face), () => key(face), { "aria-label": `Key ${face}` });
  const faceKeys = h("div", { class: "keys" }, FACES.map(faceKey));
  const keys = rail(faceKeys, add, why, button("Cancel", closeView));
  const drawRolls = whenChanged((now, chosen) =>
    fill(
      list,
      now.map((roll, index) => rollRow(index, roll, was[index], chosen, select)),
    ),
  );

  function update() {
    drawRolls(rolls(), at);
    const thrown = steps.find((it) => it.rolls.length === Math.floor(at / 2) + 1);
    picture.show(thrown?.dice ?? {});
    faceKeys.hidden = faces.length === 0;
    // On the felt, a roll that is owed is thrown.
    add.hidden = on_felt || rolls().length === MAX_ROLLS;
    fill(why, h("span", { class: "name" }, `Why: ${reason}`));
    fill(outcome, foreseen && outcomeOf(foreseen));
    return { label: verb, hint: "Supervisor", onTap: foreseen?.ok ? submit : null };
  }
  if (status === "void") foresee();
  return { stage, rail: keys, update, help: correctionHelp };
}

function rollRow(index, roll, was, chosen, select) {
  const key = (face, side) =>
    button(die(face), () => select(2 * index + side), {
      "aria-label": `Roll ${index + 1}, die ${side + 1}`,
      "aria-pressed": 2 * index + side === chosen,
    });
  const changed = was && `${was}` !== `${roll}`;
  return h(
    "div",
    { class: "row roll" },
    h("span", { class: "label" }, `Roll ${index + 1}`),
    roll.map(key),
    changed && h("span", { class: "muted" }, `was ${facesText(was)}`),
  );
}

function outcomeOf({ ok, error, events }) {
  if (!ok) return h("p", { class: "muted" }, error);
  const { owed, rollOwed } = leftBy(events);
  const line = ({ who, cents }) => {
    const [verb, tone] = cents > 0 ? ["pay", "win"] : ["collect", "loss"];
    return h("p", { class: tone }, `Seat ${who}: ${verb} ${asMoney(Math.abs(cents))}`);
  };
  return [
    owed.map(line),
    owed.length === 0 && h("p", {}, "No chips move."),
    rollOwed && h("p", {}, "A roll is still owed."),
  ];
}
