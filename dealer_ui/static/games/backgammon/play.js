// The dealer's view of a sitting: the players, the board, and the next step.

import { button, fill, h, settle, whenChanged } from "../../lib/dom.js";
import { dicePanel } from "../../shell/dice-panel.js";
import { send } from "../../shell/table.js";
import { boardView } from "./board.js";
import { boardCard, plate } from "./cards.js";
import { moveEntry, movesOf } from "./entry.js";
import { PLAYERS } from "./geometry.js";
import { declareResult, openMore } from "./more.js";
import { answerPanel, movePanel, twoLines } from "./panels.js";
import { COLOURS } from "./pieces.js";
import { actorOf, boardOf, stakeOf } from "./words.js";

const sends = (type) => () => send({ type });

export function playView() {
  const entry = moveEntry((durationMs) => settle(board.element, durationMs));
  const [board, card, top] = [boardView(entry.tap), boardCard(), playersLine()];
  const [dice, move, answer] = [dicePanel(), movePanel(entry), answerPanel()];
  const declare = button("Game over…", declareResult, { class: "declare" });

  function update(state) {
    const { sitting, cube_actions } = state.backgammon;
    const { game } = sitting;
    const asked = !game?.result && Boolean(game?.offer ?? game?.proposal);
    const moving = Boolean(game?.dice) && !game.result && !asked;
    entry.follow(moving ? game.xgid : null);
    const draft = entry.draft();

    top.update(state, draft?.pips);
    board.show({ ...boardOf(sitting), ...(draft && { board: draft.board, ...entry.lights() }) });
    card.update(sitting);
    declare.hidden =
      game?.board !== null || actorOf(game) === null || asked || state.dice.phase !== "idle";
    move.element.hidden = !moving;
    answer.element.hidden = !asked;
    dice.element.hidden = moving || asked;
    const rolling = dice.update(state);

    if (asked) {
      answer.update(sitting.names, game, cube_actions);
      return { label: `${COLOURS[actorOf(game)]} answers` };
    }
    if (moving) {
      move.update(game);
      return playStep(draft, game);
    }
    return rolling ?? nextStep(sitting);
  }

  const table = h("div", { class: "bg-table" }, board.element, card.element, declare);
  const stage = h("div", { class: "backgammon" }, top.element, table);
  return { stage, rail: [dice.element, move.element, answer.element], update };
}

function playStep(draft, game) {
  const plays = (moves) => () => send({ type: "bg_play", moves });
  const who = COLOURS[game.turn];
  if (!draft) return { label: game.dice.join("–") };
  if (draft.only_play === "") return { label: "No move", hint: `${who} passes`, onTap: plays("") };
  if (draft.routes.length === 0) {
    return { label: "Confirm play", hint: who, onTap: plays(movesOf(draft.steps)) };
  }
  if (draft.only_play) {
    return { label: "Forced play", hint: draft.only_play, onTap: plays(draft.only_play) };
  }
  return { label: `${who} to play`, hint: game.dice.join("–") };
}

function nextStep({ game, difference_cents, match_won }) {
  if (difference_cents || game?.result) {
    const pays = difference_cents?.some(Boolean) ?? game.result.figures.debit_cents > 0;
    return { label: pays ? "Paid" : "Record it", onTap: sends("bg_confirm_paid") };
  }
  if (match_won) return { label: "Close sitting", onTap: sends("bg_close_sitting") };
  const onTap = sends("arm_roll");
  if (actorOf(game) !== null) return { label: "Roll", hint: COLOURS[game.turn], onTap };
  return { label: "Opening roll", hint: game ? "Tied: throw again" : "One die each", onTap };
}

function playersLine() {
  const plates = PLAYERS.map(plate);
  const double = button(null, sends("bg_double"), { class: "double" });
  const about = h("p", { class: "about" });
  const more = button("More", openMore);
  const element = h(
    "div",
    { class: "bg-line" },
    plates[0].element,
    double,
    about,
    plates[1].element,
    more,
  );
  const drawDouble = whenChanged((value) => fill(double, twoLines("Double", `to ${value}`)));

  function update({ backgammon: { sitting, cube_actions }, dice }, pips) {
    const { game, recent, terms } = sitting;
    const faces = dice.phase === "read" ? dice.faces : null;
    for (const each of plates) each.update(sitting, { pips, faces });
    double.hidden = !cube_actions.includes("bg_double");
    about.hidden = !double.hidden;
    drawDouble(2 * game?.cube.value);
    const number = game?.number ?? (recent.at(-1)?.game ?? 0) + !sitting.match_won;
    const match = game?.crawford ? "Crawford" : `Match to ${terms.options.match_length}`;
    fill(about, twoLines(`Game ${number}`, terms.options.match_length ? match : stakeOf(terms)));
  }

  return { element, update };
}
