// The referee's question as both screens show it: its words, and the board with the points lit.

import { boardView } from "../games/backgammon/board.js";
import { disc, resultPhotograph } from "../games/backgammon/cards.js";
import { clockFace, followTime } from "../games/backgammon/clock.js";
import { BAR, PLAYERS } from "../games/backgammon/geometry.js";
import { fill, h, set } from "../lib/dom.js";

export const HEADINGS = {
  illegal: "Illegal play",
  mismatch: "Check the board",
  unsure: "Which play?",
  dice: "The dice",
  cube: "The cube",
  ended: "The result",
};

export const PUT_RIGHT = "Put the checkers right, and this clears by itself.";

export function questionView(clocks) {
  const board = boardView();
  const heading = h("h2");
  const words = h("p");
  const says = h("div", { class: "row says", role: "alert" }, heading, words);
  const table = h("div", { class: "bg-table" }, board.element);
  const photo = resultPhotograph();
  const parts = [says, table, photo.element, clocks.element];
  const element = h("section", { class: "referee-question stack" }, parts);

  function show({ kind, player, points, ...question }, photograph = 0) {
    photo.update(photograph);
    table.hidden = photograph > 0;
    set(element, { "data-kind": kind });
    fill(heading, HEADINGS[kind]);
    fill(words, question.words);
    const targets = points.filter((it) => it !== BAR).map((it) => (player ? BAR - it : it));
    board.show({ board: question.board, player, targets });
  }

  return { element, show };
}

/**
 * The game clock, since a question covers the players' own. It is stopped meanwhile.
 * `holder(parts, player)` makes the element for one player's name and time.
 */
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
