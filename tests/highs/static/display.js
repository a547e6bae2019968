// Highs on the players' display.

import { addGame, diceView } from "/static/display/screen.js";

addGame("highs", "Highs", () => {
  const dice = diceView();
  return { stage: dice.element, update: (state) => dice.update(state.dice) };
});
