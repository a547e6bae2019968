// The chouette on the dealer's screen: its views, and its entries in the menu.

import { addRecall } from "../../floor/recall.js";
import { addGameKey } from "../../shell/game-key.js";
import { addMenuEntry } from "../../shell/menu.js";
import { addView, closeView } from "../../shell/screen.js";
import { request } from "../../shell/table.js";
import { closedView, showsPayments } from "./closed.js";
import { playView } from "./play.js";
import { openRecall } from "./recall.js";
import { openScoreSheet } from "./score-sheet.js";
import { setupView } from "./setup.js";

const running = (state) => state.chouette.table?.closed === false;

addView({ when: running, create: playView });
addView({ when: showsPayments, create: closedView });
addView({ when: (state) => state.game === "chouette", create: setupView });

addRecall("chouette", { label: "Chouette", unit: "chouette", open: recallLatest });

/** `start` names a chouette and a row of the journal, for a recall by time. */
async function recallLatest(latest, state, start) {
  const { number, table } = state.chouette;
  const lastGame = table && table.game - !table.in_play;
  if (start) await recallAt(start);
  else if (lastGame) await openRecall(number, lastGame, closeView);
  else if (latest.chouette > 0) await openScoreSheet(latest.chouette);
  return latest.chouette > 0;
}

async function recallAt({ number, row }) {
  const { game } = await request(`/chouette/${number}/rows/${row}`);
  await (game ? openRecall(number, game, closeView) : openScoreSheet(number));
}

addGameKey("chouette", "Play a chouette");

addMenuEntry({
  label: "Chouette sheets",
  when: (state) => state.chouette.chouettes > 0,
  onTap: (state) => openScoreSheet(state.chouette.number),
});
