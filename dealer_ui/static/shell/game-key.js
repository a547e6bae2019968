// @ts-check
// The menu's key that changes the table to a game.

import { ROOT } from "../lib/request.js";
import { bankedGames } from "./header.js";
import { addMenuEntry, Group } from "./menu.js";
import { closeView } from "./screen.js";
import { send } from "./table.js";

/**
 * A game that is played against the house is `banked`. Only then are its keys in the header.
 * @param {Extract<Api.Command, { type: "switch_game" }>["game"] & string} game
 * @param {string} label
 */
export function addGameKey(game, label, { banked = false } = {}) {
  if (banked) bankedGames.add(game);
  addMenuEntry({
    label,
    group: Group.GAME,
    order: 30,
    when: (state) => !ROOT && state.shift_open && state.game !== game && !state.floor.in_play,
    onTap: async () => (await send({ type: "switch_game", game })).ok && closeView(),
  });
}
