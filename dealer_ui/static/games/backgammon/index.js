// @ts-check
// Backgammon for money on the dealer's screen: its views, and its part in the shared ones.

import { addGameKey } from "../../shell/game-key.js";
import { addView, closeView } from "../../shell/screen.js";
import { currentState } from "../../shell/table.js";
import { sittingCosts } from "./costs.js";
import { addBoardGame } from "./past-games.js";
import { playView } from "./play.js";
import { twoPlayers } from "./recall.js";
import { correctResult, reopenSitting, voidGame } from "./rulings.js";
import { setupView } from "./setup.js";

/** @param {Api.State} state */
const chosen = (state) => state.game === "backgammon";

addView({ when: (state) => chosen(state) && !state.backgammon.sitting, create: setupView });
addView({ when: (state) => chosen(state) && state.backgammon.sitting, create: playView });
addGameKey("backgammon", "Play backgammon");

addBoardGame(
  "backgammon",
  { label: "Backgammon", sheets: "Score sheets" },
  {
    unit: "Sitting",
    standing(state) {
      const { sittings: count, number, sitting } = state.backgammon;
      const latest = sitting?.game?.number ?? sitting?.recent.at(-1)?.game;
      return { count, number, lastGame: (chosen(state) && latest) || 0 };
    },
    recallHeading: twoPlayers,
    costs: ({ sitting }, after, events) =>
      sitting ? sittingCosts(sitting, after.sitting, events) : [],
    rulings({ number }, line) {
      const { sitting, number: onTable } = currentState().backgammon;
      // The difference to pay shows on the table.
      /** @type {(label: string, rule: () => Promise<any>) => import("./board-games.js").Ruling} */
      const key = (label, rule) => ({
        label,
        onTap: async () => (await rule())?.ok && closeView(),
      });
      if (!chosen(currentState())) return [];
      if (!sitting || number !== onTable)
        return [key("Reopen sitting", () => reopenSitting(number))];
      return [
        key("Correct result", () => correctResult(sitting, line)),
        key("Void game", () => voidGame(line.game)),
      ];
    },
  },
);
