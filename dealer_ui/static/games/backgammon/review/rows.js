// @ts-check
// The list of games, turns and doubts.

import { fill, h, set } from "../../../lib/dom.js";
import { disc } from "../cards.js";
import { diceOf, isOpen, onAClock } from "./parts.js";

/** @type {Record<string, string>} */
export const DOUBTS = {
  gap: "Turns are missing",
  illegal: "Not a legal play",
  dice: "Which roll?",
  cube: "Was it doubled?",
  result: "How did it end?",
  film: "A note on the film",
};

/** @type {(row: Api.ReviewRow, names: string[]) => string} */
export const scoreOf = ({ score, crawford }, names) =>
  `${names[0]} ${score[0]}, ${names[1]} ${score[1]}${crawford ? ", Crawford" : ""}`;

/** @type {(row: Api.ReviewRow, names: string[]) => unknown[]} */
function cells(row, names) {
  const time = h("time", {}, onAClock(row.at_s));
  const words = h("span", { class: "name" }, row.doubt ? DOUBTS[row.doubt] : row.words);
  if (row.kind === "game")
    return [h("b", {}, row.words), h("span", { class: "name" }, scoreOf(row, names))];
  if (row.kind === "cube") return [time, disc(row.player), words];
  if (row.kind !== "turn") return [time, words, row.left && h("small", {}, "left")];
  return [
    time,
    disc(row.player),
    diceOf(row.dice),
    words,
    row.said !== null && h("small", {}, "yours"),
    row.unseen && h("small", { class: "unseen" }, "unseen"),
  ];
}

/**
 * @param {HTMLElement} list
 * @param {(at: number) => void} onPick
 */
export function rowList(list, onPick) {
  /** @param {Api.ReviewState} state */
  function show({ rows, details }) {
    const item = (/** @type {Api.ReviewRow} */ row, /** @type {number} */ at) => {
      const attributes = { type: "button", tabindex: -1, onclick: () => onPick(at) };
      const key = h("button", attributes, cells(row, details.names));
      return h("li", { class: `${row.kind}${isOpen(row) ? " open" : ""}` }, key);
    };
    fill(list, rows.map(item));
  }

  /** @param {number} at */
  function point(at) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    set(list.children[at], { "aria-current": true }).scrollIntoView({ block: "nearest" });
  }

  return { show, point };
}
