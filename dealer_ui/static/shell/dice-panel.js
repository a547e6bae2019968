// The dice panel of both games: the camera's view, the reading, the keypad, and no roll.

import { die, FACES } from "../lib/art.js";
import { button, h } from "../lib/dom.js";
import { choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { diceView } from "./dice-view.js";
import { redraw } from "./screen.js";
import { currentState, send } from "./table.js";

const NO_ROLL_REASONS = [
  "Cocked die",
  "Die left the tray",
  "Short throw",
  "Dice were touched",
  "Thrown too early",
  "Device fault",
];

/**
 * `update(state)` returns the main button while the dice have the floor (being keyed, rolling,
 * spoilt, or read), and null when the next step is the game's to offer.
 */
export function dicePanel() {
  const view = diceView();
  let keyed = [];
  let keyedFor;

  const press = (face) => {
    keyed = keyed.length === 2 ? [face] : [...keyed, face];
    redraw();
  };
  const clear = () => {
    keyed = [];
    redraw();
  };
  const keys = FACES.map((face) =>
    button(die(face), () => press(face), { "aria-label": `Key ${face}` }),
  );
  const clearKey = button("Clear", clear);
  const correctKey = button("Fix last roll", () => send({ type: "correct_roll", faces: keyed }));
  const noRollKey = button("No roll", callNoRoll);
  const element = h(
    "section",
    { class: "dice-panel", "aria-label": "Dice" },
    view.element,
    h("div", { class: "keys" }, keys),
    h("div", { class: "row dice-keys" }, clearKey, correctKey, noRollKey),
  );

  function update(state) {
    const { dice } = state;
    const [command, alternative] = dice.key_commands;
    // Half-keyed dice belong to one throw, and must not be carried to the next.
    if (keyedFor !== throwOf(state) || !command) keyed = [];
    keyedFor = throwOf(state);
    const keying = keyed.length > 0;
    for (const key of keys) key.disabled = !command;
    clearKey.hidden = !keying;
    correctKey.hidden = keyed.length < 2 || !alternative;
    noRollKey.hidden = keying;
    noRollKey.disabled = !dice.may_no_roll;
    view.update(dice, keyed);
    return keying ? keyedAction(keyed, command) : rollAction(dice);
  }

  return { element, update };
}

const throwOf = ({ dice, version }) => dice.roll_id ?? version;

function keyedAction(faces, type) {
  if (faces.length < 2) return { label: "Key the other die" };
  const onTap = () => send({ type, faces });
  const both = faces.join("–");
  if (type === "key_roll") return { label: `Enter ${both}`, hint: "Recorded as keyed", onTap };
  return { label: `Correct to ${both}`, hint: "Replaces the last roll", onTap };
}

function rollAction({ phase, faces, machine_reads }) {
  if (phase === "rolling") return { label: machine_reads ? "Rolling…" : "Key the dice" };
  if (phase === "failed") return { label: "Roll again", hint: "Records a no roll", onTap: roll };
  if (phase !== "read") return null;
  return { label: `Confirm ${faces.join("–")}`, onTap: () => send({ type: "confirm_roll" }) };
}

const roll = () => send({ type: "arm_roll" });

async function callNoRoll() {
  const meant = throwOf(currentState());
  const reason = await choose("No roll: why?", optionsFrom(NO_ROLL_REASONS));
  if (!reason) return;
  if (meant === throwOf(currentState())) await send({ type: "no_roll", reason });
  else toast("The table has moved on from that throw: look, and tap again.", { refusal: true });
}
