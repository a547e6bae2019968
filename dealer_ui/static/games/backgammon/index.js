// Backgammon for money on the dealer's screen: its views, and its entries in the menu.

import { addRecall } from "../../floor/recall.js";
import { addGameKey } from "../../shell/game-key.js";
import { addMenuEntry } from "../../shell/menu.js";
import { addView, closeView } from "../../shell/screen.js";
import { request } from "../../shell/table.js";
import { playView } from "./play.js";
import { openRecall } from "./recall.js";
import { openScoreSheet } from "./score-sheet.js";
import { setupView } from "./setup.js";

const chosen = (state) => state.game === "backgammon";

addView({ when: (state) => chosen(state) && !state.backgammon.sitting, create: setupView });
addView({ when: (state) => chosen(state) && state.backgammon.sitting, create: playView });

addRecall("backgammon", { label: "Backgammon", unit: "sitting", open: recallLatest });

/** `start` names a sitting and a row of the journal, for a recall by time. */
async function recallLatest(latest, state, start) {
  const { number, sitting } = state.backgammon;
  const lastGame = sitting?.game?.number ?? sitting?.recent.at(-1)?.game;
  if (start) await recallAt(start);
  else if (chosen(state) && lastGame) await openRecall(number, lastGame, closeView);
  else if (latest.sitting > 0) await openScoreSheet(latest.sitting);
  return latest.sitting > 0;
}

async function recallAt({ number, row }) {
  const { game } = await request(`/backgammon/sittings/${number}/rows/${row}`);
  await (game ? openRecall(number, game, closeView) : openScoreSheet(number));
}

addGameKey("backgammon", "Play backgammon");

addMenuEntry({
  label: "Score sheets",
  when: (state) => state.backgammon.sittings > 0,
  onTap: (state) => openScoreSheet(state.backgammon.number),
});
