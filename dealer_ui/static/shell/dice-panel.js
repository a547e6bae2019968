// The dice panel of both games: the camera's view, the reading, the keypad, and no roll.

import { die, FACES } from "../lib/art.js";
import { button, fill, h, whenChanged } from "../lib/dom.js";
import { choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { trayView } from "../lib/tray.js";
import { redraw } from "./screen.js";
import { currentState, send } from "./table.js";

const DOING = { rolling: "Rolling", failed: "Not read" };
const SOURCES = { manual: "Keyed", camera: "Camera", shaker: "Shaker" };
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
  const noRollKey = button("No roll", callNoRoll);
  const which = h("div", { class: "which-roll" });
  const element = h(
    "section",
    { class: "dice-panel stack", "aria-label": "Dice" },
    view.element,
    which,
    h("div", { class: "keys" }, keys),
    h("div", { class: "row dice-keys" }, clearKey, noRollKey),
  );

  const drawWhich = whenChanged(([enter, correct], rolls, was) =>
    fill(
      which,
      button(`Roll ${rolls} was misread as ${was}`, () => send({ type: correct, faces: keyed })),
      button(`This is roll ${rolls + 1}`, () => send({ type: enter, faces: keyed })),
    ),
  );

  function update(state) {
    const { dice } = state;
    const commands = dice.key_commands;
    // Half-keyed dice belong to one throw, and must not be carried to the next.
    if (keyedFor !== throwOf(state) || commands.length === 0) keyed = [];
    keyedFor = throwOf(state);
    for (const key of keys) key.disabled = commands.length === 0;
    clearKey.hidden = keyed.length === 0;
    noRollKey.hidden = keyed.length > 0;
    noRollKey.disabled = !dice.may_no_roll && !dice.may_no_roll_last;
    view.update(dice, keyed);
    // These faces may mend the last roll or be the next. Neither is on the main button, where
    // habit would choose it.
    const unsure = keyed.length === 2 && commands.length > 1;
    [view.element.hidden, which.hidden] = [unsure, !unsure];
    if (!unsure) return keyed.length > 0 ? keyedAction(keyed, dice) : rollAction(dice);
    drawWhich(commands, dice.rolls, facesText(dice.faces));
    return { label: "Which roll?", hint: `You keyed ${facesText(keyed)}` };
  }

  return { element, update };
}

export const facesText = (faces) => faces.join("–");

const throwOf = ({ dice, version }) => dice.roll_id ?? version;

function keyedAction(faces, { key_commands: [type], rolls }) {
  if (faces.length < 2) return { label: "Key the other die" };
  const onTap = () => send({ type, faces });
  if (type === "key_roll") {
    const hint = rolls === null ? "Recorded as keyed" : `As roll ${rolls + 1}, keyed`;
    return { label: `Enter ${facesText(faces)}`, hint, onTap };
  }
  const hint = `Replaces ${rolls === null ? "the last roll" : `roll ${rolls}`}`;
  return { label: `Correct to ${facesText(faces)}`, hint, onTap };
}

function rollAction({ phase, faces, rolls, machine_reads, may_roll_again }) {
  if (phase === "rolling") return { label: machine_reads ? "Rolling…" : "Key the dice" };
  if (phase === "read") {
    const hint = rolls !== null && `Roll ${rolls + 1}`;
    return { label: `Confirm ${facesText(faces)}`, hint, onTap: sends("confirm_roll") };
  }
  if (phase !== "failed") return null;
  if (!may_roll_again) return { label: "Key the dice", hint: "or call no roll" };
  return { label: "Roll again", hint: "Records a no roll", onTap: sends("arm_roll") };
}

export const sends = (type) => () => send({ type });

async function callNoRoll() {
  const state = currentState();
  const last = await meansLastRoll(state.dice);
  if (last === null) return;
  const title = last ? `No roll, in place of ${facesText(state.dice.faces)}` : "No roll";
  const reason = await choose(`${title}: why?`, optionsFrom(NO_ROLL_REASONS));
  if (!reason) return;
  if (throwOf(state) !== throwOf(currentState())) {
    return toast("The table has moved on from that throw: look, and tap again.", { refusal: true });
  }
  // The same throw is called off, whatever the devices have made of it meanwhile.
  await send({ type: "no_roll", reason, last }, { newest: state.dice.roll_id !== null });
}

/** Resolves to null if the dealer closes the question. */
async function meansLastRoll({ may_no_roll, may_no_roll_last, rolls, faces }) {
  if (!may_no_roll || !may_no_roll_last) return may_no_roll_last;
  return choose("Which throw was bad?", [
    { label: `Roll ${rolls}, entered as ${facesText(faces)}`, value: true },
    { label: `Roll ${rolls + 1}, not yet entered`, value: false },
  ]);
}

/** The tray, and under it where the reading came from. */
export function diceView() {
  const tray = trayView();
  const caption = h("figcaption");

  const line = ([words, faces]) =>
    h(
      "p",
      { class: "spread" },
      h("span", { class: "label" }, words),
      faces.length > 0 && h("b", {}, `${faces[0]}–${faces[1] ?? "?"}`),
    );
  const drawCaption = whenChanged((lines) => fill(caption, lines.map(line)));

  function update(dice, keyed = []) {
    // A throw that does not count is not kept on show: the dealer needs the tray as it is now.
    const calledOff = dice.no_roll && dice.phase === "idle";
    const { photo, marks, faces } = calledOff || dice.phase === "failed" ? {} : dice;
    const rolling = dice.phase === "rolling" && dice.machine_reads;
    tray.show({ live: dice.camera && !faces, rolling, photo, marks, faces: faces ?? [] });
    const readings = dice.readings.map((it) => [SOURCES[it.source], it.faces]);
    const words = calledOff ? "No roll" : (DOING[dice.phase] ?? SOURCES[dice.source] ?? "Dice");
    if (keyed.length > 0) drawCaption([[SOURCES.manual, keyed]]);
    else drawCaption(readings.length > 1 ? readings : [[words, faces ?? []]]);
  }

  return { element: h("figure", { class: "dice-view panel" }, tray.element, caption), update };
}
