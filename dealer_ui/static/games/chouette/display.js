// A chouette for the players: the board, every cube, the order of play and the money.

import { addGame, diceView, pauseOf } from "../../display/screen.js";
import { fill, h, whenChanged } from "../../lib/dom.js";
import { boardView } from "../backgammon/board.js";
import { headline } from "../backgammon/display.js";
import { START } from "../backgammon/geometry.js";
import { hasNoBoard, stakeOf } from "../backgammon/words.js";
import { outcomeCard, paymentList, standings } from "./cards.js";
import { cubeColumns, cubeStrip } from "./cubes.js";
import { boardOf, callOf, termsOf } from "./words.js";

addGame("chouette", "Chouette", create);

function create() {
  const [board, card, dice] = [boardView(), outcomeCard(), diceView()];
  const [strip, columns] = [cubeStrip(), cubeColumns()];
  const call = h("p", { class: "call figure with-name", role: "status" });
  const terms = h("p", { class: "muted terms" });
  const felt = h("div", { class: "bg-table" }, board.element, card.element);
  const payments = h("section", { class: "ch-closed felt", "aria-label": "Payments" });
  const order = h("section", { class: "panel", "aria-label": "Order of play" });
  const side = h("div", { class: "side" }, order, dice.element);

  const drawMoney = whenChanged((lineup, balance_cents, paid) => {
    fill(order, standings({ lineup, balance_cents }));
    fill(payments, paymentList(paid));
  });

  function update(state) {
    const { table } = state.chouette;
    const playing = table?.closed === false;
    const idle = table ? "The chouette is over" : "Three to eight players wanted";
    const notice = pauseOf(state) ?? (!playing && idle);
    const [name, words] = notice ? [null, notice] : callOf(table, state.dice.phase !== "idle");
    fill(call, headline(name, table?.lineup.order, words, !notice && !table.outcome && state));
    const onCubes = playing && hasNoBoard(table.board) && !table.outcome;
    side.hidden = !table;
    payments.hidden = !table?.closed;
    felt.hidden = onCubes || !payments.hidden;
    columns.element.hidden = !onCubes;
    strip.element.hidden = !playing || onCubes;
    board.show(playing ? boardOf(table.board) : { board: START, player: 0 });
    card.update(table?.outcome);
    if (!table) return;
    const agreed = [
      stakeOf(table.board.terms),
      ...termsOf(state, table.board.terms, table.customs),
    ];
    fill(terms, pipsOf(table.board), agreed.join(" · "));
    strip.update(table.cubes);
    columns.update(table.cubes);
    dice.update(state.dice);
    const rolled = state.dice.faces && !hasNoBoard(table.board);
    dice.element.hidden = !playing || (state.dice.phase === "idle" && !rolled);
    drawMoney(
      table.lineup,
      playing ? table.balance_cents : table.won_cents,
      table.closing_payments,
    );
  }

  const parts = [call, felt, columns.element, payments, strip.element, terms];
  const play = h("div", { class: "play" }, parts);
  return { stage: h("div", { class: "bg-display ch-display" }, play, side), update };
}

const pipsOf = ({ game }) =>
  game?.pips && [h("b", {}, `Pips: box (White) ${game.pips[0]}, team ${game.pips[1]}`), " · "];
