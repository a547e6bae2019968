// The keys for a bet: one for each amount that may be staked, over a row for side bets.

import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney, currencySign } from "../../lib/money.js";
import { redraw } from "../../shell/screen.js";
import { offeredIn } from "./words.js";

const STAKE_KEYS = 20;
const SIDE_KEYS = 9;
const MAX_KEY_CHARS = 6;
// Multiples of the minimum, in the order that players ask for them.
const USUAL_MULTIPLES = [2, 5, 10, 3, 4, 20, 15, 6, 8, 25, 30, 40, 50, 100, 12, 60, 80, 200, 7, 9];

/** Every legal stake if there are keys enough; otherwise the limits and the usual ones between. */
function stakesOnKeys({ min_cents, max_cents, step_cents }, keys) {
  const count = Math.floor((max_cents - min_cents) / step_cents) + 1;
  const stake = (index) => min_cents + index * step_cents;
  if (count <= keys) return Array.from({ length: count }, (_, index) => stake(index));
  const usual = USUAL_MULTIPLES.map((times) => times * min_cents).filter(
    (cents) => cents < stake(count - 1) && (cents - min_cents) % step_cents === 0,
  );
  return [min_cents, stake(count - 1), ...usual].slice(0, keys).sort((a, b) => a - b);
}

/** The keys are kept from seat to seat, since a tap on one that is being replaced is lost. */
function amountKeys(choose) {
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

/** Fills `element`. There is one row of keys for side bets, and its heading steps through them. */
export function betKeys(element, setStake, setSide) {
  const [stakeKeys, sideKeys] = [amountKeys(setStake), amountKeys(setSide)];
  const heading = h("h2", { class: "label" }, "Jump & Out");
  let sideShown = 0;

  function sideHeading({ name, short_name }, count) {
    if (count === 1) return h("h2", { class: "label" }, short_name);
    const next = () => {
      sideShown = (sideShown + 1) % count;
      redraw();
    };
    return button(short_name, next, { class: "side-bet", "aria-label": `${name}: next side bet` });
  }
  const drawRows = whenChanged((side, count) =>
    fill(element, heading, stakeKeys.element, side && [sideHeading(side, count), sideKeys.element]),
  );

  /** @returns {Api.SideBetView | undefined} */
  const sideIn = (casino) => offeredIn(casino)[sideShown] ?? offeredIn(casino)[0];

  /** `ofStake` and `ofSide` are each row's `{ chosen, disabled }`. */
  function show(casino, limits, ofStake, ofSide) {
    const side = sideIn(casino);
    drawRows(side, offeredIn(casino).length);
    stakeKeys.show("Jump and Out", stakesOnKeys(limits, STAKE_KEYS), ofStake);
    if (side) sideKeys.show(side.name, [0, ...stakesOnKeys(side.limits, SIDE_KEYS)], ofSide);
  }

  return { heading, sideIn, show };
}
