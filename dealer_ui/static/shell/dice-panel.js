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
 * `update(state)` returns the main button while the dice have the floor (being keyed, rolling, or
 * read and awaiting a confirmation), and null when the next step is the game's to offer.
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
  const clearKey = button("Clear dice", clear);
  const noRollKey = button("No roll", callNoRoll);
  const element = h(
    "section",
    { class: "dice-panel", "aria-label": "Dice" },
    h("figure", { class: "dice-view panel" }, tray.element, caption),
    h("div", { class: "keys" }, keys),
    h("div", { class: "stack" }, clearKey, noRollKey),
  );

  const drawCaption = whenChanged((words, faces) => {
    const shown = h("span", { class: "row" }, die(faces[0]), die(faces[1]));
    fill(caption, h("span", { class: "label" }, words), shown);
  });

  function update({ dice }) {
    // Half-keyed dice belong to one throw, and must not be carried to the next.
    if (keyedFor !== dice.throw || !dice.may_key) keyed = [];
    keyedFor = dice.throw;
    const keying = keyed.length > 0;
    for (const key of keys) key.disabled = !dice.may_key;
    clearKey.hidden = !keying;
    noRollKey.hidden = keying;
    noRollKey.disabled = !dice.may_no_roll;
    tray.show(trayOf(dice));
    drawCaption(keying ? "Keyed" : captionOf(dice), keying ? keyed : (dice.faces ?? []));
    return keying ? keyedAction(keyed) : rollAction(dice);
  }

  return { element, update };
}

function trayOf({ phase, camera, photo, marks, faces }) {
  const rolling = phase === "rolling";
  return { live: camera && (rolling || !faces), rolling, photo, marks, faces: faces ?? [] };
}

function captionOf({ phase, source }) {
  if (phase === "rolling") return "Rolling";
  if (phase === "failed") return "Not read";
  if (phase === "read") return "Read";
  return { manual: "Keyed", camera: "Camera", shaker: "Shaker" }[source] ?? "Dice";
}

function keyedAction(faces) {
  if (faces.length < 2) return { label: "Key the other die" };
  return {
    label: `Enter ${faces.join("–")}`,
    hint: "Recorded as keyed",
    onTap: () => send({ type: "key_roll", faces }),
  };
}

function rollAction({ phase, faces }) {
  if (phase === "rolling") return { label: "Rolling…" };
  if (phase !== "read") return null;
  return { label: `Confirm ${faces.join("–")}`, onTap: () => send({ type: "confirm_roll" }) };
}

async function callNoRoll() {
  const options = NO_ROLL_REASONS.map((reason) => ({ label: reason, value: reason }));
  const reason = await choose("No roll: why?", options);
  if (reason) await send({ type: "no_roll", reason });
}
