// @ts-check
// While nobody bets, the display plays a round through, at this table's odds.

import { h, set } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { oddsText } from "./words.js";

const STEP_MS = 6000;

/** @param {[number, number]} odds */
const pays = (odds) => oddsText(odds).replaceAll(" ", "\u00a0");

/**
 * One moment of the example, from point 1. `to_out` is how far each piece has to go.
 * @typedef {object} Moment
 * @property {string} title
 * @property {string} words
 * @property {string} headline
 * @property {[number, number]} to_out
 * @property {[number, number] | null} faces
 * @property {Record<string, boolean>} won
 */

/**
 * @param {Api.CasinoView} casino
 * @returns {Moment[]}
 */
function momentsOf({ point_odds, limits }) {
  const [first, second] = point_odds;
  const best = point_odds[point_odds.length - 1];
  return [
    {
      title: "Bet",
      words: `Put the same amount on Jump and on Out, from ${asMoney(limits.min_cents)}.`,
      headline: "Two pieces race home",
      to_out: [8, 8],
      faces: null,
      won: {},
    },
    {
      title: "Jump",
      words: `Each die moves a piece. Both over the Jump Bar in one roll pays ${pays(first.jump)}.`,
      headline: "5 and 3: both jump the bar",
      to_out: [3, 5],
      faces: [5, 3],
      won: { jump: true },
    },
    {
      title: "Out",
      words: `Both past the Out Bar in two rolls pays ${pays(first.out)}. A double earns a third.`,
      headline: "6 and 4: both are out",
      to_out: [0, 0],
      faces: [6, 4],
      won: { jump: true, out: true },
    },
    {
      title: "Go on",
      words: `Win either, and start one point back. At point 5, Jump pays ${pays(best.jump)}.`,
      headline: `At point 2, Jump pays ${pays(second.jump)}`,
      to_out: [9, 9],
      faces: null,
      won: {},
    },
  ];
}

/** @param {() => void} redraw Called when the next step is due. */
export function howItGoes(redraw) {
  const element = h("ol", { class: "how", "aria-label": "How the game goes", hidden: true });
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  function stop() {
    clearTimeout(timer);
    [timer, step, element.hidden] = [undefined, 0, true];
  }

  /**
   * Returns what the rest of the display is to show for it.
   * @param {Api.CasinoView} casino
   */
  function play(casino) {
    const moments = momentsOf(casino);
    timer ??= setTimeout(() => {
      [timer, step] = [undefined, (step + 1) % moments.length];
      if (element.isConnected) redraw();
    }, STEP_MS);
    const card = (/** @type {Moment} */ { title, words }, /** @type {number} */ at) =>
      h(
        "li",
        { class: "panel", "aria-current": at === step },
        h("h2", {}, title),
        h("p", {}, words),
      );
    set(element, { hidden: false }).replaceChildren(...moments.map(card));
    const { headline, to_out, faces, won } = moments[step];
    const point = step === moments.length - 1 ? 2 : 1;
    const pieces = to_out.map((pips) => ({ to_out: pips, needs: faces ? pips : point + 1 }));
    return { headline, faces, layout: { point, pieces, won, odds: casino.point_odds[point - 1] } };
  }

  return { element, play, stop };
}
