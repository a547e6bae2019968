// @ts-check
// The way in to the past of any game on a board: the menu's score sheets, and Recall.

import { addRecall } from "../../floor/recall.js";
import { request } from "../../lib/request.js";
import { addMenuEntry } from "../../shell/menu.js";
import { closeView } from "../../shell/screen.js";
import { BOARD_GAMES, routeOf } from "./board-games.js";
import { openRecall } from "./recall.js";
import { openScoreSheet } from "./score-sheet.js";

/**
 * @param {string} name
 * @param {{ label: string, sheets: string }} words For Recall, and for the menu.
 * @param {import("./board-games.js").BoardGame} game
 */
export function addBoardGame(name, { label, sheets }, game) {
  const unit = game.unit.toLowerCase();
  BOARD_GAMES[name] = game;

  /**
   * @param {Record<string, number>} latest
   * @param {Api.State} state
   * @param {{ number: number, row: number }} [start] For a recall by time.
   */
  async function open(latest, state, start) {
    let { number, lastGame } = game.standing(state);
    if (start) {
      const found = await request(routeOf(name, `/sittings/${start.number}/rows/${start.row}`));
      [number, lastGame] = [start.number, found.ok ? found.game : 0];
    }
    if (lastGame) await openRecall(name, number, lastGame, closeView);
    else if (latest[unit] > 0) await openScoreSheet(name, start?.number ?? latest[unit]);
    return latest[unit] > 0;
  }

  addRecall(name, { label, unit, open });
  addMenuEntry({
    label: sheets,
    when: (state) => state.game === name && game.standing(state).count > 0,
    onTap: (state) => openScoreSheet(name, game.standing(state).number),
  });
}
