// The menu's key that changes the table to a game.

import { addMenuEntry } from "./menu.js";
import { closeView } from "./screen.js";
import { send } from "./table.js";

export function addGameKey(game, label) {
  addMenuEntry({
    label,
    order: 5,
    when: (state) => state.shift_open && state.game !== game,
    onTap: async () => (await send({ type: "switch_game", game })).ok && closeView(),
  });
}
