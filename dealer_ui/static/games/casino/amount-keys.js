// A block of keys, one for each amount that may be bet.

import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney, currencySign } from "../../lib/money.js";

export const STAKE_KEYS = 20;
export const SIDE_KEYS = 9;
const MAX_KEY_CHARS = 6;
// Multiples of the minimum, in the order that players ask for them.
const USUAL_MULTIPLES = [2, 5, 10, 3, 4, 20, 15, 6, 8, 25, 30, 40, 50, 100, 12, 60, 80, 200, 7, 9];

/** Every legal stake if there are keys enough; otherwise the limits and the usual ones between. */
export function stakesOnKeys({ min_cents, max_cents, step_cents }, keys) {
  const count = Math.floor((max_cents - min_cents) / step_cents) + 1;
  const stake = (index) => min_cents + index * step_cents;
  if (count <= keys) return Array.from({ length: count }, (_, index) => stake(index));
  const usual = USUAL_MULTIPLES.map((times) => times * min_cents).filter(
    (cents) => cents < stake(count - 1) && (cents - min_cents) % step_cents === 0,
  );
  return [min_cents, stake(count - 1), ...usual].slice(0, keys).sort((a, b) => a - b);
}

/** The keys are kept from seat to seat, since a tap on one that is being replaced is lost. */
export function amountKeys(choose) {
  const element = h("div", { class: "keys" });

  const draw = whenChanged((wager, amounts, texts) => {
    const bare = currencySign().length > 2 || texts.some((text) => text.length > MAX_KEY_CHARS);
    const key = (text, index) => {
      const face = bare ? text.replace(currencySign(), "").trim() : text;
      const looks = { "aria-label": `${wager} ${text}`, style: { "--length": face.length } };
      return button(face, () => choose(amounts[index]), looks);
    };
    fill(element, texts.map(key));
  });

  function show(wager, amounts, { chosen, disabled = false }) {
    const texts = amounts.map((cents) => (cents ? asMoney(cents) : "None"));
    draw(wager, amounts, texts);
    for (const [index, key] of [...element.children].entries()) {
      set(key, { disabled, "aria-pressed": amounts[index] === chosen });
    }
  }

  return { element, show };
}
