// @ts-check
// The display's table of odds and limits.

import { fill, h } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { oddsText, rangeText } from "./words.js";

export function oddsPanel() {
  const element = h("section", { class: "odds panel", "aria-label": "Odds and limits" });

  /** @param {Api.CasinoView} casino */
  function update(casino, point = casino.point) {
    const heads = h("tr", {}, h("td"), h("th", {}, "Jump"), h("th", {}, "Out"));
    const points = casino.point_odds.map(({ jump, out }, at) =>
      row(`Point ${at + 1}`, [jump, out], at + 1 === point),
    );
    const sides = casino.side_bets
      .filter((bet) => bet.offered)
      .map(({ name, limits, lines }) =>
        table(
          name,
          limits,
          lines.map((it) => row(it.words, [it.odds])),
        ),
      );
    const chip = casino.round_down_to_cents;
    const rounding = h("p", { class: "rounding" }, `Wins are rounded down to ${asMoney(chip)}`);
    fill(element, table("Jump & Out", casino.limits, [heads, points]), sides, chip > 0 && rounding);
  }

  return { element, update };
}

/** @type {(caption: string, limits: Api.Limits, rows: unknown[]) => Element} */
function table(caption, limits, rows) {
  const title = h("caption", {}, h("b", {}, caption), h("span", {}, rangeText(limits)));
  return h("table", { class: "ledger" }, title, h("tbody", {}, rows));
}

/** @type {(head: string, odds: [number, number][], current?: boolean) => Element} */
function row(head, odds, current = false) {
  const cells = odds.map((it) => h("td", {}, oddsText(it)));
  return h("tr", { "aria-current": current }, h("th", { scope: "row" }, head), cells);
}
