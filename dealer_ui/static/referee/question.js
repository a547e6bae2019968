// The referee's question as both screens show it: its words, and the board with the points lit.

import { boardView } from "../games/backgammon/board.js";
import { resultPhotograph } from "../games/backgammon/cards.js";
import { BAR } from "../games/backgammon/geometry.js";
import { fill, h, set } from "../lib/dom.js";

export const HEADINGS = {
  illegal: "Illegal play",
  mismatch: "Check the board",
  unsure: "Which play?",
  dice: "The dice",
  cube: "The cube",
  ended: "The result",
};

export function questionView(clocks) {
  const board = boardView();
  const heading = h("h2");
  const words = h("p");
  const says = h("div", { class: "row says", role: "alert" }, heading, words);
  const table = h("div", { class: "bg-table" }, board.element);
  const photo = resultPhotograph();
  const parts = [says, table, photo.element, clocks.element];
  const element = h("section", { class: "referee-question" }, parts);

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
