// @ts-check
// What a chouette adds to the score sheet and to Recall: its rulings, its payments and its cubes.

import { button, h, stack } from "../../lib/dom.js";
import { closingKey, sheet } from "../../lib/sheet.js";
import { closeView } from "../../shell/screen.js";
import { currentState } from "../../shell/table.js";
import { voidGame } from "../backgammon/rulings.js";
import { openScoreSheet } from "../backgammon/score-sheet.js";
import { paymentList } from "./cards.js";
import { cubeStrip } from "./cubes.js";
import { cancelSettling, correctResult, reopen } from "./rulings.js";
import { boardOf, paymentOf } from "./words.js";

/** @typedef {import("../backgammon/board-games.js").Sitting} Sitting */

/**
 * Only the chouette that is open takes a ruling.
 * @param {Sitting} at
 */
function openTable({ number }) {
  const { table, number: onTable } = currentState().chouette;
  return number === onTable && table?.closed === false ? table : null;
}

/** @type {(at: Sitting, rule: () => Promise<any>, game?: number) => () => Promise<void>} */
const thenRedrawn =
  ({ name, number }, rule, game) =>
  async () => {
    if (!(await rule())?.ok) return;
    closeView();
    await openScoreSheet(name, number, game);
  };

/** @type {(at: Sitting, line: Api.SheetGame) => import("../backgammon/board-games.js").Ruling[]} */
export function rulings(at, line) {
  const table = openTable(at);
  if (!table) return [];
  return [
    {
      label: "Correct result",
      onTap: thenRedrawn(at, () => correctResult(table, line), line.game),
    },
    {
      label: "Void game",
      onTap: thenRedrawn(at, () => voidGame(line.game, "ch_void_game"), line.game),
    },
  ];
}

/** @type {(at: Sitting, sheet: Api.ScoreSheet) => Element} */
export function paymentsKey(at, { settlings, to_settle }) {
  const closing = openTable(at) ? null : settlings.findLast((it) => !it.leaver && !it.cancelled);
  const reopens = async () => (await reopen(at.number))?.ok && closeView();
  const body = closing
    ? [paymentList(closing.payments), closingKey("Reopen the chouette", reopens)]
    : paymentList(to_settle);
  const title = closing ? "It was settled so" : "If it closed now";
  return button("Payments", () => sheet({ title, body: stack(body), width: "68rem" }));
}

/** @type {(at: Sitting, settling: Api.Settling, number: number) => Element} */
export function settlingRow(at, { leaver, cancelled, payments }, number) {
  const title = `${leaver ? `${leaver} left` : "Closed"}${cancelled ? ", and this was not paid" : ""}`;
  const paid = payments.map(paymentOf).join(", ") || "nothing was owed";
  function open() {
    const undo = thenRedrawn(at, () => cancelSettling(number));
    const stands = payments.length > 0 && !cancelled && openTable(at);
    const key = stands && closingKey("These were not paid", undo);
    sheet({
      title,
      body: stack(paymentList(payments), key),
      width: "68rem",
    });
  }
  return button(h("span", { class: "name" }, `${title}: ${paid}`), open, { class: "settling-row" });
}

/** @type {(badge: Element) => import("../backgammon/board-games.js").RecallHeading} */
export function cubesLine(badge) {
  const strip = cubeStrip();
  return {
    element: h("div", { class: "bg-line ch-recalled" }, badge, strip.element),
    show({ sitting, cubes }) {
      strip.update(cubes);
      return boardOf(sitting);
    },
  };
}
