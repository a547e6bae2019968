// @ts-check
// The score sheet of any sitting or chouette, from which a game is recalled, exported or corrected.

import { fetchOrSay } from "../../floor/parts.js";
import { button, h } from "../../lib/dom.js";
import { keySheet } from "../../lib/key-sheet.js";
import { sum } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { pager } from "../../lib/pager.js";
import { closeView, openView } from "../../shell/screen.js";
import { currentState } from "../../shell/table.js";
import { openAnalysis } from "./analysis.js";
import { BOARD_GAMES, routeOf } from "./board-games.js";
import { amount } from "./cards.js";
import { openRecall } from "./recall.js";
import { openTakeHome } from "./take-home.js";

const ROWS = 6;
const COLUMNS = 8;

/**
 * @typedef {import("./board-games.js").Sitting} Sitting
 * @typedef {{ rows: (Api.SheetGame | Api.Settling)[], names: Set<string> }} Page
 */

/**
 * Opens at the page that holds `game`, or at the latest.
 * @type {(name: string, number: number, game?: number) => Promise<unknown>}
 */
export async function openScoreSheet(name, number, game) {
  const sheet = await fetchOrSay(routeOf(name, `/sittings/${number}`));
  if (!sheet) return;
  const pages = pagesOf(sheet);
  const holding = pages.findIndex(({ rows }) =>
    rows.some((it) => "game" in it && it.game === game),
  );
  const at = { name, number, unit: BOARD_GAMES[name].unit };
  openView(() => scoreSheet(at, sheet, pages, holding < 0 ? pages.length - 1 : holding));
}

/**
 * Games and settlings in order. A page ends when it is full, or has more names than fit.
 * @param {Api.ScoreSheet} sheet
 */
function pagesOf({ names: all, games, settlings }) {
  /** @param {number} game */
  const after = (game) => settlings.filter((it) => it.after_game === game);
  /** @type {Page[]} */
  const pages = [{ rows: [], names: new Set(games.length > 0 ? [] : all.slice(-COLUMNS)) }];
  for (const row of [...after(0), ...games.flatMap((it) => [it, ...after(it.game)])]) {
    const page = pages[pages.length - 1];
    const playing = "game" in row ? (row.lineup?.order ?? all) : [];
    const names = new Set([...page.names, ...playing]);
    if (page.rows.length < ROWS && names.size <= COLUMNS) {
      Object.assign(page, { rows: [...page.rows, row], names });
    } else pages.push({ rows: [row], names: playing.length > 0 ? new Set(playing) : page.names });
  }
  return pages;
}

/** @type {(at: Sitting, sheet: Api.ScoreSheet, pages: Page[], page: number) => any} */
function scoreSheet(at, sheet, pages, page) {
  const { name, number, unit } = at;
  const kind = BOARD_GAMES[name];
  const { rows, names } = pages[page];
  const shown = sheet.names.filter((it) => names.has(it));
  const stage = h(
    "section",
    { class: `bg-ledger ${name}-sheet felt`, "aria-label": "Score sheet" },
    totals(sheet, shown),
    rows.map((it) =>
      "game" in it
        ? button(gameCells(sheet, it, shown), () => openGame(at, it), { class: "line" })
        : kind.settlingRow?.(at, it, sheet.settlings.indexOf(it) + 1),
    ),
    rows.length === 0 && h("p", { class: "muted empty" }, "No game has been played yet."),
  );
  stage.style.setProperty("--players", `${stage.children[0].childElementCount - 1}`);

  const turner = pager("Page", (/** @type {number} */ to) =>
    openView(() => scoreSheet(at, sheet, pages, to - 1)),
  );
  const sittings = pager(unit, (/** @type {number} */ to) => openScoreSheet(name, to));
  turner.show(page + 1, pages.length);
  sittings.show(number, kind.standing(currentState()).count);
  const href = `/${name}/sittings/${number}/match.mat`;
  const rail = h(
    "section",
    { class: "bg-pager", "aria-label": "Pages" },
    h(
      "p",
      { class: "terms" },
      sheet.terms,
      sheet.games[0]?.lineup && h("small", {}, "The box is ringed"),
    ),
    turner.element,
    sittings.element,
    sheet.games.length > 0 && [
      button("Analysis", () => openAnalysis(name, number)),
      button("Take home", () => openTakeHome(name, number)),
      h("a", { class: "button", href, download: true }, "Export .mat"),
    ],
    kind.paymentsKey?.(at, sheet),
  );
  return { stage, rail, update: () => ({ label: "Back to the table", onTap: closeView }) };
}

/** @type {(sheet: Api.ScoreSheet, shown: string[]) => Element} */
function totals({ names, totals: won, in_points }, shown) {
  /** @type {(name: string, total: number) => Element} */
  const head = (name, total) =>
    h("div", {}, nameTag(name, names), in_points ? h("b", {}, total) : amount(total));
  const others = sum(names.filter((it) => !shown.includes(it)).map((it) => won[it]));
  return h(
    "header",
    { class: "line" },
    h("p", { class: "muted" }, "Total"),
    shown.map((name) => head(name, won[name])),
    others !== 0 && head("Others", others),
  );
}

/** @type {(sheet: Api.ScoreSheet, line: Api.SheetGame, shown: string[]) => unknown[]} */
function gameCells({ in_points }, { game, words, corrected, figures, lineup }, shown) {
  /** @param {string} name */
  function figure(name) {
    if (Object.hasOwn(figures, name))
      return in_points ? `+${figures[name]}` : amount(figures[name]);
    return lineup?.order.includes(name) && "Void";
  }
  const about = lineup ? corrected && "*" : ` ${words}${corrected ? " (corrected)" : ""}`;
  return [
    h("span", { class: "about" }, h("b", {}, game), about),
    shown.map((it) => [" ", h("span", { class: it === lineup?.order[0] && "boxed" }, figure(it))]),
  ];
}

/** @type {(at: Sitting, line: Api.SheetGame) => void} */
function openGame(at, line) {
  const [{ name, number }, { game }] = [at, line];
  const back = () => openScoreSheet(name, number, game);
  const stands = Object.keys(line.figures).length > 0;
  keySheet(`Game ${game}: ${line.words}${line.corrected ? " (corrected)" : ""}`, [
    { label: "Recall", onTap: () => openRecall(name, number, game, back) },
    stands && { label: "Analysis", onTap: () => openAnalysis(name, number, game) },
    stands && {
      label: "Export .mat",
      onTap: () =>
        h("a", { href: `/${name}/sittings/${number}/games/${game}.mat`, download: true }).click(),
    },
    ...BOARD_GAMES[name].rulings(at, line),
  ]);
}
