// The small questions that the dealer or the supervisor is asked, each in a sheet.

import { die, FACES } from "../lib/art.js";
import { button, fill, h } from "../lib/dom.js";
import { choose, sheet } from "../lib/sheet.js";
import { disc } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { capital, LEVELS } from "./words.js";

export const options = (values, label = String) =>
  values.map((value) => ({ label: label(value), value }));

export function askCubeValue(title, cap) {
  const values = Array.from({ length: Math.log2(cap) + 1 }, (_, doublings) => 2 ** doublings);
  return choose(title, options(values), { columns: 4 });
}

export const askReason = (what, reasons) =>
  choose(`${what}: why?`, options([...reasons, "Dispute", "Other"]));

/** `build(answer)` gives the body. Resolves to what is passed to `answer`, or to null if closed. */
function ask(title, build) {
  return new Promise((resolve) => {
    const answer = (value) => {
      resolve(value);
      dialog.close();
    };
    const dialog = sheet({ title, body: build(answer) });
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** Resolves to two faces, in the order tapped. */
export function askRoll(title) {
  return ask(title, (answer) => {
    const faces = [];
    const shown = h("div", { class: "row" }, die(), die());
    const press = (face) => {
      if (faces.push(face) === 2) answer(faces);
      fill(shown, die(faces[0]), die(faces[1]));
    };
    const key = (face) => button(die(face), () => press(face), { "aria-label": `Die ${face}` });
    const keys = h("div", { class: "keys", style: { "--columns": 6 } }, FACES.map(key));
    return h("div", { class: "stack bg-roll" }, shown, keys);
  });
}

/** Resolves to `{ player, level }`. */
export function askResult(title, names, possible = () => true) {
  return ask(title, (answer) => {
    const key = (player, level) =>
      button(capital(level), () => answer({ player, level }), {
        disabled: !possible(player, level),
        "aria-label": `${COLOURS[player]} ${level}`,
      });
    const column = (player) =>
      h(
        "div",
        { class: "stack" },
        h("h3", { class: "row" }, disc(player), h("span", { class: "name" }, names[player])),
        LEVELS.map((level) => key(player, level)),
      );
    return h("div", { class: "bg-columns" }, PLAYERS.map(column));
  });
}
