// @ts-check
// The one main button. The table changes what it means, often as a finger is on its way.

import { fill, h, part, set, settle, whenChanged } from "../lib/dom.js";

/**
 * With no `onTap`, it only says what is awaited. Steps that a dealer takes as one, such as Repeat
 * and No more bets, share a `meaning`, and then the button does not rest between them.
 * @typedef {object} MainAction
 * @property {string} label
 * @property {string | false | null} [hint]
 * @property {string} [meaning]
 * @property {(() => unknown) | false | null} [onTap]
 */

const SETTLE_MS = 350;
// Nobody means two taps this close together.
const BOUNCE_MS = 120;

const main = part("main");
/** @type {{ version?: number, meaning?: string }} */
let shown = {};

const drawWords = whenChanged((/** @type {unknown} */ label, /** @type {unknown} */ hint) => {
  fill(main, h("span", {}, label), hint && h("small", {}, hint));
});

/** For when a tap on its way was meant for a table that is no longer so. */
export const restMain = () => settle(main, SETTLE_MS);

/** @type {(action: MainAction | null | undefined | void, state: Api.State) => void} */
export function drawMain(action, { version }) {
  const { label, hint, meaning = label, onTap } = action ?? {};
  if (version !== shown.version && meaning !== shown.meaning) restMain();
  shown = { version, meaning };
  const onclick = () => {
    const unfinished = onTap && onTap() instanceof Promise;
    if (unfinished) settle(main, action?.meaning ? BOUNCE_MS : SETTLE_MS);
  };
  set(main, { hidden: !action, disabled: !onTap, "data-meaning": meaning, onclick });
  drawWords(label, hint || null);
}
