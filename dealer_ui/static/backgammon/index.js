// Backgammon for money on the dealer's screen: its views, and its entries in the menu.

import { addMenuEntry } from "../shell/menu.js";
import { addView, closeView } from "../shell/screen.js";
import { send } from "../shell/table.js";
import { playView } from "./play.js";
import { openScoreSheet } from "./score-sheet.js";
import { setupView } from "./setup.js";

const chosen = (state) => state.game === "backgammon";

addView({ when: (state) => chosen(state) && !state.backgammon.sitting, create: setupView });
addView({ when: (state) => chosen(state) && state.backgammon.sitting, create: playView });

for (const [game, label] of [
  ["backgammon", "Play backgammon"],
  ["casino", "Play Casino Backgammon"],
]) {
  addMenuEntry({
    label,
    order: 5,
    when: (state) => state.shift_open && state.game !== game,
    onTap: async () => (await send({ type: "switch_game", game })).ok && closeView(),
  });
}

addMenuEntry({
  label: "Score sheets",
  when: (state) => state.backgammon.sittings > 0,
  onTap: (state) => openScoreSheet(state.backgammon.sittings),
});
