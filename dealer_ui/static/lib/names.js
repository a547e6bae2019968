// @ts-check
// People's names in little room. What tells one from another is the last thing to be cut.

import { h } from "./dom.js";

// Names that part within this many letters are told apart in any room.
const ALWAYS_SHOWN = 3;
const TELLING_LETTERS = 3;

/**
 * `name`, cut to its box but distinct from the `others`, which may include it:
 * beside Alexander Popov, Alexander Petrov becomes "Alex…Pet…".
 * @param {string} name
 * @param {(string | null)[]} others
 */
export function nameTag(name, others) {
  const letters = [...name];
  const rivals = others.filter((other) => other && other !== name);
  const shared = Math.max(0, ...rivals.map((other) => lettersAlike(letters, [...(other ?? "")])));
  if (shared < ALWAYS_SHOWN || shared === letters.length) return h("span", { class: "name" }, name);
  const wordStart = letters.lastIndexOf(" ", shared) + 1;
  const from = shared - wordStart < TELLING_LETTERS ? wordStart : shared;
  const to = from + TELLING_LETTERS;
  return h(
    "span",
    { class: "name parted", role: "group", "aria-label": name },
    h("span", { class: "name" }, letters.slice(0, from).join("")),
    h("span", {}, letters.slice(from, to).join("")),
    h("span", { class: "name" }, letters.slice(to).join("")),
  );
}

/**
 * @param {string[]} first
 * @param {string[]} second
 */
function lettersAlike(first, second) {
  const at = first.findIndex((letter, index) => letter !== second[index]);
  return at < 0 ? first.length : at;
}
