// @ts-check
// A position put right by touch, from which play goes on whatever led to it.

import { fill, h } from "../../../lib/dom.js";
import { disc } from "../cards.js";
import { BAR, OFF, PLAYERS } from "../geometry.js";
import { REMOVE, touched } from "../placing.js";
import { keyed } from "./parts.js";

/**
 * @param {import("./index.js").Page} page
 * @param {Api.ReviewRow} row the turn that starts from it
 * @returns {import("./index.js").Editor}
 */
export function positionEditor(page, row) {
  const { names } = page.state().details;
  /** @type {Parameters<typeof touched>[0]} */
  const now = { board: row.before, turn: row.player ?? 0, brush: REMOVE };
  const [brushes, off] = [h("div", { class: "row" }), h("p", { class: "muted" })];
  const save = () =>
    page.change({
      type: "say",
      said: { type: "position", at_s: row.at_s, board: now.board, turn: now.turn },
    });
  const element = [
    h("h2", {}, "The position before this roll"),
    off,
    brushes,
    h(
      "div",
      { class: "row" },
      keyed("Enter", "Go on from here", save, { class: "primary" }),
      keyed("Escape", "Cancel", page.close),
    ),
  ];

  /** @param {Partial<typeof now>} fields */
  function change(fields = {}) {
    Object.assign(now, fields);
    /** @type {(key: string, label: unknown, brush: typeof now.brush) => HTMLElement} */
    const brush = (key, label, it) =>
      keyed(key, label, () => change({ brush: it }), { "aria-pressed": now.brush === it });
    fill(
      brushes,
      PLAYERS.map((it) => brush(`${it + 1}`, [disc(it), "Add"], it)),
      brush("3", "Remove", REMOVE),
      keyed("B", "Touch the bar", () => tap(BAR)),
      keyed("T", `${names[now.turn]} to roll`, () => change({ turn: 1 - now.turn })),
    );
    const counts = PLAYERS.map((it) => `${names[it]} ${now.board[it][OFF]}`).join(", ");
    fill(off, `Touch the points. Whatever is not on the board is borne off: ${counts}.`);
    page.board.show({ board: now.board, player: now.turn, cube: row.cube });
  }

  /** @param {number} point */
  const tap = (point) => change({ board: touched(now, point) });

  return { element, start: change, tap };
}
