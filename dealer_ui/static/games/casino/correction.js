// Rulings on a round: giving its true rolls after it was paid, or voiding it.

import { sendSigned } from "../../floor/approval.js";
import { fetchOrSay, page, rail } from "../../floor/parts.js";
import { photograph } from "../../floor/photograph.js";
import { askReason } from "../../floor/reasons.js";
import { die, FACES } from "../../lib/art.js";
import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { dollars } from "../../lib/money.js";
import { toast } from "../../lib/toast.js";
import { closeView, openView, redraw } from "../../shell/screen.js";
import { currentState, request } from "../../shell/table.js";

const MAX_ROLLS = 3;
const VOID_REASONS = [
  "Wrong bet keyed",
  "Late bet",
  "Dice tampered with",
  "Device fault",
  "Dispute",
];
const CORRECTION_REASONS = ["Misread", "Keyed wrongly", "Dispute upheld"];

export async function voidRound(round) {
  const reason = await askReason(`Void round ${round}`, VOID_REASONS);
  if (!reason) return;
  const what = `Void round ${round}: ${reason}`;
  if (!(await sendSigned({ type: "void_round", round, reason }, what)).ok) return;
  closeView();
  if (currentState().casino.differences.length === 0) toast(`Round ${round} is void.`);
}

export async function openCorrection(round) {
  const recalled = await fetchOrSay(`/floor/rounds/${round}`);
  if (!recalled) return;
  const { rolls, status } = recalled.steps.at(-1);
  if (status === "void") return toast(`Round ${round} is void.`, { refusal: true });
  // A round that has only just begun has nothing to correct: the one before it is meant.
  if (rolls.length === 0 && round > 1) return openCorrection(round - 1);
  if (rolls.length === 0) return toast("No dice have been rolled yet.", { refusal: true });
  const view = editor(round, recalled.steps);
  openView(() => view);
}

function editor(round, steps) {
  const was = steps.at(-1).rolls;
  const faces = was.flat();
  const rolls = () => faces.flatMap((face, index) => (index % 2 ? [] : [[face, faces[index + 1]]]));
  const command = () => ({ type: "correct_round", round, rolls: rolls(), reason });
  let [at, reason, preview] = [faces.length - 2, CORRECTION_REASONS[0], null];

  function select(index) {
    at = index;
    redraw();
  }
  async function key(face) {
    [faces[at], preview] = [face, null];
    select(at % 2 ? at - 1 : at + 1);
    const asked = JSON.stringify(faces);
    const answer = faces.includes(null) ? null : await request("/floor/correction", command());
    if (asked === JSON.stringify(faces)) preview = answer;
    redraw();
  }
  function addRoll() {
    faces.push(null, null);
    preview = null;
    select(faces.length - 2);
  }
  async function changeReason() {
    reason = (await askReason(`Correct round ${round}`, CORRECTION_REASONS)) ?? reason;
    redraw();
  }
  async function submit() {
    const what = `Correct round ${round} to ${rolls()
      .map((it) => it.join("–"))
      .join(", ")}`;
    if (!(await sendSigned(command(), what)).ok) return;
    closeView();
    if (currentState().casino.differences.length === 0) toast(`Round ${round} is corrected.`);
  }

  const [list, outcome, picture] = [
    h("div", { class: "stack" }),
    h("div", { class: "outcome", role: "status" }),
    photograph(),
  ];
  const why = button(null, changeReason);
  const add = button("Add a third roll", addRoll);
  const heading = [
    h("h2", {}, `Correct round ${round}`),
    h("p", { class: "muted" }, "Tap a die, then its true face"),
  ];
  const stage = page(
    "correction",
    heading,
    h("div", { class: "columns" }, list, picture.element),
    outcome,
  );
  const faceKey = (face) => button(die(face), () => key(face), { "aria-label": `Key ${face}` });
  const keys = rail(
    h("div", { class: "keys" }, FACES.map(faceKey)),
    add,
    why,
    button("Cancel", closeView),
  );
  const drawRolls = whenChanged((now, chosen) =>
    fill(
      list,
      now.map((roll, index) => rollRow(index, roll, was[index], chosen, select)),
    ),
  );

  function update({ floor }) {
    drawRolls(rolls(), at);
    const thrown = steps.find((it) => it.rolls.length === Math.floor(at / 2) + 1);
    picture.show(thrown?.dice ?? {});
    add.hidden = round === floor.round || rolls().length === MAX_ROLLS;
    fill(why, h("span", { class: "name" }, `Why: ${reason}`));
    fill(outcome, preview && previewed(preview));
    return { label: "Correct", hint: "Supervisor", onTap: preview?.ok ? submit : null };
  }
  return { stage, rail: keys, update };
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
    changed && h("span", { class: "muted" }, `was ${was.join("–")}`),
  );
}

function previewed({ ok, error, differences, roll_owed }) {
  if (!ok) return h("p", { class: "muted" }, error);
  const owed = ({ seat, cents }) => {
    const [verb, tone] = cents > 0 ? ["pay", "win"] : ["collect", "loss"];
    return h("p", { class: tone }, `Seat ${seat}: ${verb} ${dollars(Math.abs(cents))}`);
  };
  return [
    differences.map(owed),
    differences.length === 0 && h("p", {}, "No chips move."),
    roll_owed && h("p", {}, "A roll is still owed."),
  ];
}
