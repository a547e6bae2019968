// The small questions that the dealer or the supervisor is asked, each in a sheet.

import { die, FACES } from "../../lib/art.js";
import { button, fill, h, keyGrid, stack } from "../../lib/dom.js";
import { nameTag } from "../../lib/names.js";
import { ask, askAmount, choose, optionsFrom } from "../../lib/sheet.js";
import { disc } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { capital, LEVELS } from "./words.js";

export function askCubeValue(title, cap) {
  const values = Array.from({ length: Math.log2(cap) + 1 }, (_, doublings) => 2 ** doublings);
  return choose(title, optionsFrom(values), { columns: 4 });
}

/** Resolves to `{ value, owner }`. `owners` label the first player, the centre and the second. */
export async function askOwnedCube(cap, owners) {
  const value = await askCubeValue("The cube is at", cap);
  if (value === null || value === 1) return value && { value, owner: null };
  const cubes = [0, null, 1].map((owner, at) => ({ label: owners[at], value: { value, owner } }));
  return choose("Whose is it?", cubes, { columns: 3 });
}

/**
 * Resolves to the `{ cube, doubled }` that a game ended on. Under the Jacoby rule it matters
 * whether a player turned the cube, and the game may not tell.
 */
export async function askFinalCube({ cube_cap, jacoby, automatic_doubles }, level, centred) {
  const cube = await askCubeValue("With the cube at", cube_cap);
  const unsure = jacoby && level !== "single" && cube > centred && cube <= 2 ** automatic_doubles;
  if (!cube || !unsure) return cube && { cube };
  return choose(`How did the cube reach ${cube}?`, [
    { label: "A player doubled", value: { cube, doubled: true } },
    { label: "Only by tied rolls", value: { cube, doubled: false } },
  ]);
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
    const keys = keyGrid(6, FACES.map(key));
    return h("div", { class: "stack bg-roll" }, shown, keys);
  });
}

export const askPlayer = (title, names) =>
  choose(
    title,
    optionsFrom(PLAYERS, (it) => [disc(it), nameTag(names[it], names)]),
  );

/** Resolves to `{ player, amount_cents }`, and that player pays. */
export async function askSettlement(names) {
  const player = await askPlayer("Who pays?", names);
  if (player === null) return null;
  const amount_cents = await askAmount("Settle for");
  return amount_cents === null ? null : { player, amount_cents };
}

/**
 * Resolves to `{ player, level }`, or to the value of one of `others`.
 * @type {(title: string, names: string[], options?: object) => Promise<any>}
 */
export function askResult(title, names, { possible, others = [] } = {}) {
  return ask(title, (answer) => {
    const key = (player, level) =>
      button(capital(level), () => answer({ player, level }), {
        disabled: possible?.(player, level) === false,
        "aria-label": `${COLOURS[player]} ${level}`,
      });
    const column = (player) =>
      stack(
        h("h3", { class: "row" }, disc(player), nameTag(names[player], names)),
        LEVELS.map((level) => key(player, level)),
      );
    const other = ({ label, value }) => button(label, () => answer(value));
    const columns = h("div", { class: "bg-columns halves" }, PLAYERS.map(column));
    return stack(
      columns,
      others.length > 0 && h("div", { class: "row actions" }, others.map(other)),
    );
  });
}
