// @ts-check
// The small pieces that the review's panels share.

import { die } from "../../../lib/art.js";
import { button, h } from "../../../lib/dom.js";

const LETTERS = "ABCDEFGHI";

/** @param {number} atS */
export const onAClock = (atS) =>
  `${Math.floor(atS / 60)}:${String(Math.floor(atS % 60)).padStart(2, "0")}`;

/** @param {number[] | null} dice */
export const diceOf = (dice) =>
  h("span", { class: "dice" }, dice ? dice.map(die) : h("span", { class: "muted" }, "?-?"));

/** @param {Api.ReviewRow} row */
export const isOpen = (row) => row.kind === "doubt" && !row.left;

/**
 * A button that the keyboard presses too.
 * @param {string} key
 * @param {unknown} label
 * @param {() => unknown} onPress
 * @param {import("../../../lib/dom.js").Attributes} attributes
 */
export function keyed(key, label, onPress, attributes = {}) {
  const cap = h("kbd", { "aria-hidden": true }, key === "Escape" ? "Esc" : key);
  return button([cap, label], onPress, { "aria-keyshortcuts": key, ...attributes });
}

/**
 * Answers take letters, since a digit begins a roll.
 * @param {[unknown, () => unknown][]} answers
 */
export const lettered = (answers) =>
  answers.slice(0, LETTERS.length).map((it, at) => keyed(LETTERS[at], ...it));

/**
 * Presses the button that has this event's key, in the topmost sheet or else on the page.
 * @param {KeyboardEvent} event
 */
export function pressKeyed({ key }) {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const name = key === " " ? "Space" : key === "Backspace" ? "Delete" : key;
  const found = top.querySelector(`button[aria-keyshortcuts="${CSS.escape(name)}" i]:enabled`);
  if (found instanceof HTMLElement) found.click();
  return Boolean(found);
}
