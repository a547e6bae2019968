// A name and a PIN on the screen's own keys. The fourth digit submits it.

import { button, fill, h, set } from "../lib/dom.js";
import { nameTag } from "../lib/names.js";
import { ask, digitPad } from "../lib/sheet.js";
import { roster } from "./session.js";

const PIN_DIGITS = 4;

/** `onPin(pin)` resolves to a complaint to show, or to nothing. */
function pinPad(onPin) {
  const dots = h("p", { class: "dots", role: "img" });
  const message = h("p", { class: "message", role: "status" });
  let typed = "";

  function draw() {
    const dot = (_, index) => h("i", { class: index < typed.length ? "typed" : "" });
    fill(dots, Array.from({ length: PIN_DIGITS }, dot));
    set(dots, { "aria-label": `${typed.length} of ${PIN_DIGITS} digits` });
  }

  function reset(words, { complaint = false } = {}) {
    typed = "";
    fill(message, words).classList.toggle("loss", complaint);
    draw();
  }

  async function press(key) {
    if (typed.length === PIN_DIGITS) return;
    typed = key === "back" ? typed.slice(0, -1) : typed + key;
    draw();
    if (typed.length < PIN_DIGITS) return;
    const complaint = await onPin(typed);
    if (complaint) reset(complaint, { complaint: true });
  }

  draw();
  return { element: h("div", { class: "pin-pad stack" }, message, dots, digitPad(press)), reset };
}

/** Keys for `people`, each `{ name, note }`, `perPage` at a time. */
export function nameKeys(people, perPage, onTap, pressed) {
  const element = h("div", { class: "keys names" });
  const names = people.map((it) => it.name);
  const fits = people.length <= perPage;
  const size = fits ? perPage : perPage - 1;
  const found = people.findIndex((it) => it.name === pressed);
  let first = Math.max(0, found - (found % size));
  let chosen = pressed;

  const turnPage = () => {
    first = first + size < people.length ? first + size : 0;
    draw();
  };
  const key = ({ name, note }) => {
    const tap = () => {
      if (pressed !== undefined) chosen = name;
      draw();
      onTap(name);
    };
    const label = [nameTag(name, names), note && h("small", {}, note)];
    const state = pressed === undefined ? null : name === chosen;
    return button(label, tap, { "aria-pressed": state, "data-name": name });
  };
  function draw() {
    fill(element, people.slice(first, first + size).map(key), !fits && button("More…", turnPage));
  }

  draw();
  return element;
}

/** `onSigned({ name, pin })` resolves to the table's answer. */
export function signaturePad({ people, chosen = null, perPage, onSigned }) {
  let name = chosen;
  const pad = pinPad(async (pin) => {
    if (!name) return "Tap your name first.";
    const answer = await onSigned({ name, pin });
    return answer.ok ? null : answer.error;
  });
  const choose = (tapped) => {
    name = tapped;
    const shown = roster().find((it) => it.name === name)?.shown_pin;
    pad.reset(name ? `${name}, your PIN${shown ? ` is ${shown}` : ""}` : "Tap your name");
  };
  choose(name);
  return { names: nameKeys(people, perPage, choose, chosen), pad: pad.element };
}

/** Resolves to a PIN that was keyed twice alike, or to null if closed. */
export function askNewPin(name) {
  const build = (answer) => {
    let first = null;
    const pad = pinPad((pin) => {
      if (first === null) {
        first = pin;
        return pad.reset("Once more, to be sure");
      }
      const same = pin === first;
      first = null;
      return same ? answer(pin) : "Those differ. Choose a PIN again.";
    });
    pad.reset(`${name}, choose four digits`);
    return pad.element;
  };
  return ask("New PIN", build, "34rem");
}
