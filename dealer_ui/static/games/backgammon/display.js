// Backgammon for the players: the board, the dice, the terms and the latest games.

import { addGame, diceView, doubtOf, pauseOf } from "../../display/screen.js";
import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { boardView } from "./board.js";
import { boardCard, cells, disc, plate } from "./cards.js";
import { followTime } from "./clock.js";
import { PLAYERS, START } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { boardOf, callOf, cubeOf, hasNoBoard, optionsOf, stakeOf } from "./words.js";

const RECENT_GAMES = 5;

addGame("backgammon", "Backgammon", create);

/** `state` is given while a throw matters. A long name is cut short, but never the verb. */
export function headline(name, names, words, state) {
  const doubt = state && doubtOf(state);
  if (doubt && doubt !== "No roll") return doubt;
  return [
    doubt && [h("span", { class: "loss" }, "No roll."), " "],
    name && [nameTag(name, names), " "],
    h("span", {}, words),
  ];
}

function create() {
  const [board, card, dice, plates] = [boardView(), boardCard(), diceView(), PLAYERS.map(plate)];
  const call = h("p", { class: "call figure with-name", role: "status" });
  const terms = h("p", { class: "muted terms" });
  const recent = h("section", { class: "bg-sheet panel", "aria-label": "Latest games" });
  const table = h("div", { class: "bg-table" }, board.element, card.element);
  const side = h(
    "div",
    { class: "side" },
    plates.map((it) => it.element),
    dice.element,
    recent,
  );

  const drawRecent = whenChanged((sitting, lines) => {
    const head = h(
      "p",
      { class: "line" },
      h("span", { class: "label" }, "Score sheet"),
      PLAYERS.map((it) => set(disc(it), { role: "img", "aria-label": COLOURS[it] })),
    );
    fill(
      recent,
      head,
      lines.map((line) => h("p", { class: "line" }, cells(sitting, line))),
    );
  });

  function update(state) {
    const { sitting, house } = state.backgammon;
    side.hidden = !sitting;
    const throwing = state.dice.phase !== "idle";
    const notice = pauseOf(state) ?? (!sitting && "Two players wanted");
    const [name, words] = notice ? [null, notice] : callOf(sitting, throwing);
    fill(call, headline(name, sitting?.names, words, !notice && !sitting.game?.result && state));
    board.show(sitting ? boardOf(sitting) : { board: START, player: 0 });
    card.update(sitting, throwing);
    if (!sitting) {
      fill(terms, `${asMoney(house.min_stake_cents)} to ${asMoney(house.max_stake_cents)} a point`);
      return;
    }
    if (sitting.clock) followTime(state);
    const agreed = [
      stakeOf(sitting.terms),
      ...optionsOf(state, sitting.terms, sitting.clock_terms),
    ];
    const cube = sitting.game?.board && [h("b", {}, cubeOf(sitting)), " · "];
    fill(terms, cube, agreed.join(" · "));
    const faces = state.dice.phase === "read" ? state.dice.faces : null;
    for (const each of plates) each.update(sitting, { faces });
    dice.update(state.dice);
    const rolled = hasNoBoard(sitting) ? sitting.game?.rolled : state.dice.faces;
    dice.element.hidden = !throwing && !rolled;
    recent.hidden = sitting.recent.length === 0;
    drawRecent({ terms: sitting.terms }, sitting.recent.slice(-RECENT_GAMES));
  }

  const play = h("div", { class: "play" }, call, table, terms);
  return { stage: h("div", { class: "bg-display" }, play, side), update };
}
