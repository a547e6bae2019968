// The dealer's view of a sitting: the players, the board, and the next step.

import { button, fill, h, settle, whenChanged } from "../../lib/dom.js";
import { dicePanel, sends } from "../../shell/dice-panel.js";
import { redraw } from "../../shell/screen.js";
import { currentState, request, send } from "../../shell/table.js";
import { boardView } from "./board.js";
import { boardCard, disc, plate } from "./cards.js";
import { followTime } from "./clock.js";
import { clockKeys, press, pressing } from "./clock-keys.js";
import { moveEntry, movesOf } from "./entry.js";
import { PLAYERS } from "./geometry.js";
import { sittingHelp } from "./help.js";
import { closeSitting, openMore } from "./more.js";
import { answerPanel, movePanel, twoLines } from "./panels.js";
import { COLOURS } from "./pieces.js";
import { askPlayer, askResult } from "./questions.js";
import { isWatched, undoKey, watchedPanel } from "./rail.js";
import { actorOf, boardOf, hasNoBoard, isLive, shortName, stakeOf } from "./words.js";

export function playView() {
  const entry = moveEntry({ request, redraw, rest: (ms) => settle(board.element, ms) });
  const [board, card, top] = [boardView(entry.tap), boardCard(), playersLine()];
  const [dice, move, answer] = [dicePanel(), movePanel(entry), answerPanel()];
  const [byWord, clocks] = [wordKeys(), clockKeys()];
  const [cube, undo] = [watchedPanel(offerCube), undoKey("bg_undo")];
  const afterResult = h("section", { class: "bg-result-keys stack" }, undo);

  function update(state) {
    const { sitting, cube_actions } = state.backgammon;
    const { game } = sitting;
    // A corrected stake may leave a difference in mid throw. The dice are dealt with first.
    const owed = state.dice.phase === "idle" && sitting.difference_cents;
    const over = Boolean(game?.result ?? owed) || sitting.match_won;
    const asked = !over && Boolean(game?.offer ?? game?.proposal);
    const moving = Boolean(game?.dice) && !over && !asked;
    const watched = isWatched(state) && !hasNoBoard(sitting);
    entry.follow(moving ? game.xgid : null);
    // The players tap here, so in a silent sitting it gives no aid until a checker is touched.
    const silent = state.referee?.silent;
    const untouched = !entry.draft()?.steps.length && entry.lights().chosen === null;
    const draft = silent && watched && untouched ? null : entry.draft();

    top.update(state, { pips: silent ? null : draft?.pips, watched, over });
    board.show({ ...boardOf(sitting), ...(draft && { board: draft.board, ...entry.lights() }) });
    if (sitting.clock) followTime(state);
    const throwing = state.dice.phase !== "idle";
    card.update(sitting, throwing);
    byWord.update(state.backgammon);
    byWord.element.hidden = !hasNoBoard(sitting) || !isLive(sitting) || throwing || over;
    clocks.element.hidden =
      !sitting.clock || !hasNoBoard(sitting) || !(isLive(sitting) || asked) || over;
    clocks.update(sitting);
    move.element.hidden = !moving;
    answer.element.hidden = !asked;
    cube.element.hidden = !watched || moving || asked || over;
    cube.update(doublersAt(state).length > 0 ? `to ${2 * game?.cube.value}` : null);
    const diceless = hasNoBoard(sitting) && state.phase === "playing";
    dice.element.hidden = watched || moving || asked || over || diceless;
    afterResult.hidden = !over || !sitting.may_undo;
    const rolling = dice.update(state);

    if (asked) {
      answer.update(sitting.names, game, cube_actions);
      return { label: `${shortName(sitting.names, actorOf(game))} answers` };
    }
    if (moving) {
      move.update(game, watched);
      return playStep(draft, sitting);
    }
    return (!over && rolling) || nextStep(sitting, watched);
  }

  const parts = [board, card, clocks, byWord].map((it) => it.element);
  const table = h("div", { class: "bg-table" }, parts);
  const stage = h("div", { class: "backgammon stack" }, top.element, table);
  const rail = [dice.element, move.element, answer.element, cube.element, afterResult];
  const help = (state) => sittingHelp(state.backgammon.sitting, isWatched(state));
  return { stage, rail, update, help };
}

export function playStep(draft, { game, names }) {
  const plays = (moves) => () => send({ type: "bg_play", moves });
  const who = shortName(names, game.turn);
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

/** `watched`: the board camera enters the rolls, so none needs a tap. */
function nextStep(sitting, watched) {
  const { game, difference_cents, match_won } = sitting;
  if (difference_cents || game?.result) {
    const pays = difference_cents?.some(Boolean) ?? game.result.figures.debit_cents > 0;
    return { label: pays ? "Paid" : "Record it", onTap: sends("bg_confirm_paid") };
  }
  if (match_won) return { label: "Close sitting", onTap: closeSitting };
  if (watched) return watchedStep(sitting);
  const onTap = sends("arm_roll");
  const who = game && game.turn !== null && shortName(sitting.names, game.turn);
  if (game?.board && game.turn !== null) return { label: "Roll", hint: who, onTap };
  if (game?.rolled) return { label: "Roll", hint: `Next: ${who}`, onTap };
  if (game && game.cube.owner !== null) return { label: "Game over", onTap: declareResult };
  const usual = hasNoBoard(sitting) ? "If you use the dice" : "One die each";
  return { label: "Opening roll", hint: game?.tied ? "Tied: throw again" : usual, onTap };
}

export function watchedStep({ game, names }) {
  const who = game && game.turn !== null && shortName(names, game.turn);
  return { label: who ? `${who} to throw` : "Throw one die each", hint: "The camera is watching" };
}

async function declareResult() {
  const answer = await askResult("Who won, and what?", currentState().backgammon.sitting.names);
  if (answer) await send({ type: "bg_declare_result", winner: answer.player, level: answer.level });
}

/** Without moves, the dealer says who doubles and who won. */
function wordKeys() {
  const doubles = PLAYERS.map((player) => button(null, () => send({ type: "bg_double", player })));
  const over = button("Game over…", declareResult, { class: "declare" });

  const draw = whenChanged((names, doublers) => {
    for (const [player, key] of doubles.entries()) {
      fill(key, disc(player), `${shortName(names, player)} doubles`);
      key.disabled = !doublers.includes(player);
    }
  });
  const update = ({ sitting, doublers }) => draw(sitting.names, doublers);

  return { element: h("div", { class: "bg-word-keys" }, doubles, over), update };
}

/** Under a camera, a player who is closed out may not have thrown, so the double may be either's. */
const doublersAt = ({ backgammon: { doublers, sitting }, referee }) =>
  doublers.filter((player) => referee || player === sitting.game?.turn);

async function offerCube() {
  const state = currentState();
  const [first, second] = doublersAt(state);
  const names = state.backgammon.sitting.names;
  const player = second === undefined ? first : await askPlayer("Who doubles?", names);
  if (player !== null) await send({ type: "bg_double", player });
}

function playersLine() {
  const plates = PLAYERS.map(plate);
  // On the clock, a player's plate is also his button.
  const presses = PLAYERS.map((player) =>
    h("button", {
      type: "button",
      class: "press cover",
      "aria-label": `Press for ${COLOURS[player]}`,
      onclick: () => press(player),
      ...pressing(player),
    }),
  );
  for (const player of PLAYERS) plates[player].element.append(presses[player]);
  const double = button(null, offerCube, { class: "double" });
  const about = h("p", { class: "about" });
  const undo = undoKey("bg_undo");
  const more = button("More", openMore);
  const element = h(
    "div",
    { class: "bg-line" },
    plates[0].element,
    double,
    undo,
    about,
    plates[1].element,
    more,
  );
  const drawDouble = whenChanged((value) => fill(double, twoLines("Double", `to ${value}`)));

  function update(state, { pips, watched, over }) {
    const [{ sitting }, { dice }] = [state.backgammon, state];
    const { game, recent, terms } = sitting;
    const faces = dice.phase === "read" ? dice.faces : null;
    for (const each of plates) each.update(sitting, { pips, faces });
    for (const each of presses) each.hidden = !sitting.clock;
    double.hidden = !doublersAt(state).length || hasNoBoard(sitting) || watched;
    undo.hidden = !double.hidden || !sitting.may_undo || over;
    about.hidden = !double.hidden || !undo.hidden;
    drawDouble(2 * game?.cube.value);
    const number = game?.number ?? (recent.at(-1)?.game ?? 0) + !sitting.match_won;
    const match =
      game?.crawford || sitting.crawford_next
        ? "Crawford"
        : `Match to ${terms.options.match_length}`;
    const owner = game?.cube.owner ?? null;
    const agreed = terms.options.match_length ? match : stakeOf(terms);
    fill(
      about,
      twoLines(
        `Game ${number}`,
        owner === null ? agreed : `${shortName(sitting.names, owner)}'s cube`,
      ),
    );
  }

  return { element, update };
}
