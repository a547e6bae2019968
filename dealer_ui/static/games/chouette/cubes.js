// Every member's cube and its owner, as both screens show them.

import { fill, fitted, h, whenChanged } from "../../lib/dom.js";
import { signedMoney, toneOf } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { amount } from "../backgammon/cards.js";
import { BOX, leftEarly, TEAM } from "./words.js";

const OWNERS = ["box", "own"];

export const netOf = ({ winner, credit_cents, debit_cents }) =>
  winner === TEAM ? credit_cents : -debit_cents;

/** A cube has its owner's colour, and a word says the same. */
function stateOf({ cube, offer, result }) {
  if (result) {
    const kind = leftEarly(result) ? "out early" : "out";
    return { kind, value: result.cube, words: signedMoney(netOf(result)) };
  }
  if (offer) {
    const words = offer.player === BOX ? "Offered" : "To box";
    return { kind: "offered", value: offer.value, words };
  }
  const words = ["Box's", "Own"][cube.owner] ?? "Centre";
  return { kind: OWNERS[cube.owner] ?? "centred", value: cube.value, words };
}

function tile(cube, cubes, { role, standing, keys }) {
  const { kind, value, words } = stateOf(cube);
  return h(
    "section",
    { class: `ch-tile panel ${kind}`, "aria-label": `${cube.member}'s cube` },
    role !== undefined && h("p", { class: "role" }, role),
    h(
      "b",
      { class: "name" },
      nameTag(
        cube.member,
        cubes.map((it) => it.member),
      ),
    ),
    standing !== undefined && amount(standing),
    h(
      "p",
      { class: "held row" },
      h("span", { class: "ch-cube", style: { "--digits": String(value).length } }, value),
      h("span", { class: `whose ${cube.result ? toneOf(netOf(cube.result)) : ""}` }, fitted(words)),
    ),
    keys && h("div", { class: "acts" }, keys),
  );
}

/** One small tile for each member, to stand beside the board. */
export function cubeStrip() {
  const element = h("div", { class: "ch-strip abreast" });
  const update = whenChanged((cubes) =>
    fill(
      element,
      cubes.map((it) => tile(it, cubes, {})),
    ),
  );
  return { element, update };
}

/** One column for each member, in the board's place. `keysFor(cube)` gives the keys under it. */
export function cubeColumns(keysFor = () => null) {
  const element = h("div", { class: "ch-columns abreast" });
  const update = whenChanged((cubes, balances) => {
    const mover = cubes.find((it) => !it.result);
    const column = (cube, place) => {
      const role = place === 0 ? "Captain" : cube === mover ? "Moves" : "";
      return tile(cube, cubes, { role, standing: balances?.[cube.member], keys: keysFor(cube) });
    };
    fill(element, cubes.map(column));
  });
  return { element, update };
}
