// @ts-check
// The keys and the words for a sitting's options, which follow from how the table declares them.

import { button } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { askAmount, askNumber, choose } from "../../lib/sheet.js";
import { twoLines } from "./panels.js";

/** @typedef {Record<string, any>} Chosen */

/** @param {Api.OptionView} option @param {any} value */
const written = ({ kind }, value) => (!value ? "None" : kind === "amount" ? asMoney(value) : value);

/** @param {Api.OptionView} option @param {Chosen} chosen */
const isBarred = (option, chosen) => Boolean(option.money_only && chosen.match_length);

/**
 * What was agreed, one phrase for each option that is on.
 * @param {Api.OptionView[]} declared @param {Chosen} chosen
 */
export const optionWords = (declared, chosen) =>
  declared
    .filter((it) => chosen[it.name] && !isBarred(it, chosen))
    .map((it) => (it.kind === "switch" ? it.title : `${it.title} ${written(it, chosen[it.name])}`));

/** @param {Api.OptionView[]} declared @param {Chosen} chosen @param {(it: Chosen) => void} set */
export function declaredKeys(declared, chosen, set) {
  return declared.map((option) => {
    const disabled = isBarred(option, chosen);
    const value = !disabled && chosen[option.name];
    if (option.kind === "switch") {
      const flip = () => set({ ...chosen, ...switched(declared, option, !value) });
      return button(option.title, flip, { "aria-pressed": value, disabled });
    }
    async function change() {
      const answer = await askFor(option);
      if (answer === null) return;
      set({ ...chosen, [option.name]: option.kind === "amount" ? answer || null : answer });
    }
    return button(twoLines(option.title, written(option, value)), change, { disabled });
  });
}

/**
 * One that goes on takes what it needs with it. One that goes off takes those that need it.
 * @param {Api.OptionView[]} declared @param {Api.OptionView} option @param {boolean} on
 */
function switched(declared, { name, needs }, on) {
  const others = declared.filter((it) => (on ? it.name === needs : it.needs === name));
  return Object.fromEntries([name, ...others.map((it) => it.name)].map((each) => [each, on]));
}

/** @param {Api.OptionView} option @returns {Promise<any>} */
async function askFor(option) {
  const { title, kind, offered } = option;
  if (kind === "amount") return askAmount(`${title}, or 0`);
  const keys = offered?.map((value) => ({ label: written(option, value), value }));
  return keys ? choose(title, keys, { columns: 4 }) : askNumber(title);
}
