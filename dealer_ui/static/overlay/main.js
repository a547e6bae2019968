// The overlay for a video stream, and the list of the games that have one. It only reads.

import { overlayOf as backgammon } from "../games/backgammon/overlay.js";
import { overlayPanel } from "../games/backgammon/overlay-panel.js";
import { overlayOf as chouette } from "../games/chouette/overlay.js";
import { follow } from "../lib/feed.js";
import { useCurrency } from "../lib/money.js";

const GAMES = { backgammon, chouette };

const draw = overlayPanel(document.getElementById("stage"));

follow("/api/v1/events", (state) => {
  if (state.money) useCurrency(state.money);
  draw(GAMES[state.game]?.(state), state);
});
