// The dice panel of both games: the camera's view, the reading, the keypad, and no roll.

import { die, FACES } from "../lib/art.js";
import { button, fill, h, whenChanged } from "../lib/dom.js";
import { choose } from "../lib/sheet.js";
import { trayView } from "../lib/tray.js";
import { redraw } from "./screen.js";
import { send } from "./table.js";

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
  const tray = trayView();
  const caption = h("figcaption", { class: "row" });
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
    h("figure", { class: "dice-view panel" }, tray.element, caption),
    h("div", { class: "keys" }, keys),
    h("div", { class: "row dice-keys" }, clearKey, correctKey, noRollKey),
  );

  const drawCaption = whenChanged((words, faces) => {
    const reading = faces.length > 0 && h("b", {}, `${faces[0]}–${faces[1] ?? "?"}`);
    fill(caption, h("span", { class: "label" }, words), reading);
  });

  function update({ dice, version }) {
    const [command, alternative] = dice.key_commands;
    // Half-keyed dice belong to one throw, and must not be carried to the next.
    if (keyedFor !== (dice.roll_id ?? version) || !command) keyed = [];
    keyedFor = dice.roll_id ?? version;
    const keying = keyed.length > 0;
    for (const key of keys) key.disabled = !command;
    clearKey.hidden = !keying;
    correctKey.hidden = keyed.length < 2 || !alternative;
    noRollKey.hidden = keying;
    noRollKey.disabled = !dice.may_no_roll;
    tray.show(trayOf(dice));
    drawCaption(keying ? "Keyed" : captionOf(dice), keying ? keyed : (dice.faces ?? []));
    return keying ? keyedAction(keyed, command) : rollAction(dice);
  }

  return { element, update };
}

function trayOf({ phase, camera, machine_reads, photo, marks, faces }) {
  const rolling = phase === "rolling" && machine_reads;
  return { live: camera && !faces, rolling, photo, marks, faces: faces ?? [] };
}

function captionOf({ phase, source }) {
  const doing = { rolling: "Rolling", failed: "Unread" }[phase];
  return doing ?? { manual: "Keyed", camera: "Camera", shaker: "Shaker" }[source] ?? "Dice";
}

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
  const options = NO_ROLL_REASONS.map((reason) => ({ label: reason, value: reason }));
  const reason = await choose("No roll: why?", options);
  if (reason) await send({ type: "no_roll", reason });
}
