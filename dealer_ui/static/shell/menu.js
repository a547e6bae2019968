// @ts-check
// The menu: everything that is not the next step of play.

import { keySheet } from "../lib/key-sheet.js";

/** What is not in one of these stands in sight, so keep that to what play needs. */
export const Group = { CASH: "Cash", SHIFT: "Shift", GAME: "Change game", SET_UP: "Set-up" };

/**
 * Lower orders come first. Where `when` is false, the entry is left out.
 * @typedef {object} MenuEntry
 * @property {string} label
 * @property {(state: Api.State) => unknown} onTap
 * @property {(state: Api.State) => unknown} [when]
 * @property {string} [group]
 * @property {number} [order]
 */

/** @type {MenuEntry[]} */
const entries = [];

/** @param {MenuEntry} entry */
export function addMenuEntry(entry) {
  entries.push(entry);
  entries.sort((a, b) => (a.order ?? 50) - (b.order ?? 50));
}

/** @param {Api.State} state */
export function openMenu(state) {
  const keys = entries
    .filter(({ when }) => !when || when(state))
    .map(({ label, group, onTap }) => ({ label, group, onTap: () => onTap(state) }));
  const links = state.links.map(({ label, href }) => ({
    label,
    group: Group.SET_UP,
    onTap: () => location.assign(href),
  }));
  keySheet("Menu", [...keys, ...links]);
}
