// The game clock beside a question, which covers the players' own. It is stopped meanwhile.

import { disc } from "../games/backgammon/cards.js";
import { clockFace, followTime } from "../games/backgammon/clock.js";
import { PLAYERS } from "../games/backgammon/geometry.js";
import { fill, h } from "../lib/dom.js";

/** `holder(parts, player)` makes the element for one player's name and time. */
export function clockRow(holder) {
  const faces = PLAYERS.map(clockFace);
  const names = PLAYERS.map(() => h("span", { class: "name" }));
  const sides = PLAYERS.map((it) => holder([disc(it), names[it], " ", faces[it].element], it));
  const element = h("div", { class: "referee-clocks", hidden: true }, sides);

  function update(state) {
    const sitting = state.game === "backgammon" ? state.backgammon.sitting : null;
    element.hidden = !sitting?.clock;
    if (element.hidden) return;
    followTime(state);
    for (const player of PLAYERS) {
      fill(names[player], sitting.names[player]);
      faces[player].update(sitting.clock);
    }
  }

  return { element, update };
}
