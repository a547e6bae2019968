// @ts-check
// The chouette on the dealer's screen: its views, and its part in the shared ones.

import { addGameKey } from "../../shell/game-key.js";
import { addView } from "../../shell/screen.js";
import { addBoardGame } from "../backgammon/past-games.js";
import { closedView, showsPayments } from "./closed.js";
import { chouetteCosts } from "./costs.js";
import { cubesLine, paymentsKey, rulings, settlingRow } from "./past.js";
import { playView } from "./play.js";
import { setupView } from "./setup.js";

addView({ when: (state) => state.chouette.table?.closed === false, create: playView });
addView({ when: showsPayments, create: closedView });
addView({ when: (state) => state.game === "chouette", create: setupView });
addGameKey("chouette", "Play a chouette");

addBoardGame(
  "chouette",
  { label: "Chouette", sheets: "Chouette sheets" },
  {
    unit: "Chouette",
    standing: ({ chouette: { chouettes, number, table } }) => ({
      count: chouettes,
      number,
      lastGame: table ? table.game - Number(!table.in_play) : 0,
    }),
    recallHeading: cubesLine,
    costs: chouetteCosts,
    rulings,
    paymentsKey,
    settlingRow,
  },
);
