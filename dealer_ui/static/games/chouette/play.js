// The dealer's view of a chouette: the box, the board or the cubes, and the next step.

import { button, fill, h, set, settle, whenChanged } from "../../lib/dom.js";
import { signedMoney, toneOf } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { dicePanel } from "../../shell/dice-panel.js";
import { redraw } from "../../shell/screen.js";
import { currentState, request, send } from "../../shell/table.js";
import { boardView } from "../backgammon/board.js";
import { disc, resultPhotograph } from "../backgammon/cards.js";
import { moveEntry } from "../backgammon/entry.js";
import { chouetteHelp } from "../backgammon/help.js";
import { movePanel, twoLines } from "../backgammon/panels.js";
import { playStep, watchedStep } from "../backgammon/play.js";
import { isWatched, undoKey, watchedPanel } from "../backgammon/rail.js";
import { hasNoBoard, shortName, stakeOf } from "../backgammon/words.js";
import { outcomeCard, standings } from "./cards.js";
import { askingPanel, cubeKeys, declareResult } from "./cube-keys.js";
import { cubeStrip } from "./cubes.js";
import { openMore } from "./more.js";
import { join, openPlayers } from "./players.js";
import { BOX, boardOf, MIN_PLAYERS, offersOf, SIDES, TEAM } from "./words.js";

export function playView() {
  const entry = moveEntry({ request, redraw, rest: (ms) => settle(board.element, ms) });
  const [board, card, strip, cubes] = [
    boardView(entry.tap),
    outcomeCard(),
    cubeStrip(),
    cubeKeys(),
  ];
  const [dice, move, asking] = [dicePanel(), movePanel(entry), askingPanel()];
  // The cubes that were called up over the board go away as soon as the table moves on.
  let calledUpAt = null;
  const callUp = () => {
    const { version } = currentState();
    calledUpAt = calledUpAt === version ? null : version;
    redraw();
  };
  const [top, cube, aside] = [playersLine(callUp), watchedPanel(callUp), asidePanel()];
  const photo = resultPhotograph();
  const felt = h("div", { class: "bg-table" }, board.element, card.element, photo.element);

  function update(state) {
    const { table } = state.chouette;
    const { game } = table.board;
    const asked = offersOf(table).length > 0;
    const moving = Boolean(game?.dice) && !table.outcome && !asked;
    entry.follow(moving ? game.xgid : null);
    const draft = entry.draft();
    const calledUp = calledUpAt === state.version;
    const onCubes = !table.outcome && (asked || calledUp || hasNoBoard(table.board));

    const onSheet = hasNoBoard(table.board) && state.dice.phase === "idle";
    const watched = isWatched(state) && !onSheet;
    const free = !asked && table.in_play && table.cubes.some((it) => it.doublers.length > 0);
    const callsUp = free && !hasNoBoard(table.board) && (calledUp ? "board" : !watched && "double");

    const pips = state.referee?.silent ? null : (draft?.pips ?? game?.pips);
    top.update(state, { pips, callsUp });
    cubes.element.hidden = !onCubes;
    felt.hidden = strip.element.hidden = onCubes;
    cubes.update(table);
    strip.update(table.cubes);
    card.update(table.outcome);
    photo.update(table.outcome ? (state.referee?.photograph ?? 0) : 0);
    board.show({
      ...boardOf(table.board),
      ...(draft && { board: draft.board, ...entry.lights() }),
    });
    move.element.hidden = !moving;
    asking.element.hidden = !asked;
    aside.element.hidden = asked || !(onSheet || table.outcome);
    aside.update(table);
    const busy = moving || asked || !aside.element.hidden;
    cube.element.hidden = busy || !watched;
    cube.update(free && !calledUp ? "" : null);
    dice.element.hidden = busy || watched;
    const rolling = dice.update(state);

    if (asked) {
      asking.update(table);
      return { label: "Take or drop?" };
    }
    if (moving) {
      move.update(game, watched);
      return playStep(draft, table.board);
    }
    return (!dice.element.hidden && rolling) || nextStep(state, table);
  }

  const parts = [top.element, felt, strip.element, cubes.element];
  const stage = h("div", { class: "backgammon chouette stack" }, parts);
  const rail = [dice, move, asking, cube, aside].map((it) => it.element);
  const help = (state) => chouetteHelp(state.chouette.table, isWatched(state));
  return { stage, rail, update, help };
}

/** Where no dice are wanted: the order of play, and Undo. */
function asidePanel() {
  const [order, undo] = [h("div", { class: "panel" }), undoKey("ch_undo")];
  const draw = whenChanged((lineup, balance_cents) =>
    fill(order, standings({ lineup, balance_cents })),
  );
  function update({ lineup, balance_cents, may_undo }) {
    draw(lineup, balance_cents);
    undo.hidden = !may_undo;
  }
  const element = h(
    "section",
    { class: "ch-aside stack", "aria-label": "Order of play" },
    order,
    undo,
  );
  return { element, update };
}

function nextStep(state, { board, outcome, lineup }) {
  if (outcome) return { label: "Record it", onTap: () => send({ type: "ch_record" }) };
  if (lineup.order.length < MIN_PLAYERS) return { label: "Add a player", onTap: join };
  if (hasNoBoard(board)) return { label: "Game over", onTap: declareResult };
  if (isWatched(state)) return watchedStep(board);
  const [{ game, names }, onTap] = [board, () => send({ type: "arm_roll" })];
  if (game && game.turn !== null)
    return { label: "Roll", hint: shortName(names, game.turn), onTap };
  return {
    label: "Opening roll",
    hint: game?.tied ? "Tied: throw again" : "Box's die first",
    onTap,
  };
}

function sidePlate(side) {
  const element = h("section", { class: "bg-plate panel", "aria-label": SIDES[side] });
  const draw = whenChanged((name, all, cents, role, pips) =>
    fill(
      element,
      h(
        "p",
        { class: "spread with-name" },
        disc(side),
        h("b", { class: "name" }, nameTag(name, all)),
        h("b", { class: toneOf(cents) }, signedMoney(cents)),
      ),
      h(
        "p",
        { class: "spread with-name muted" },
        h("span", { class: "name" }, role),
        pips && h("span", {}, pips),
      ),
    ),
  );

  function update({ board, lineup, cubes, balance_cents, outcome }, pips) {
    const name = board.names[side];
    const box = lineup.partner ? `Box, with ${lineup.partner}` : "Box";
    const team = name === cubes[0].member ? "Captain" : "For the team";
    draw(
      name,
      lineup.order,
      balance_cents[name],
      side === BOX ? box : team,
      pips && `${pips[side]} pips`,
    );
    const onRoll = Boolean(board.game?.pips) && !outcome && board.game.turn === side;
    set(element, { "aria-current": onRoll });
  }

  return { element, update };
}

function playersLine(callUp) {
  const plates = [BOX, TEAM].map(sidePlate);
  const middle = h("div", { class: "ch-middle" });
  const more = button("More", openMore);
  const element = h(
    "div",
    { class: "bg-line" },
    plates[0].element,
    middle,
    plates[1].element,
    more,
  );

  const drawMiddle = whenChanged((game, stake, shows) => {
    const keys = {
      players: () => button(twoLines("Players", `Game ${game}`), openPlayers, { class: "double" }),
      double: () => button("Double…", callUp, { class: "double" }),
      board: () => button("Board", callUp, { class: "double" }),
    };
    fill(middle, keys[shows]?.() ?? h("p", { class: "about" }, twoLines(`Game ${game}`, stake)));
  });

  function update({ chouette: { table } }, { pips, callsUp }) {
    for (const each of plates) each.update(table, pips);
    drawMiddle(table.game, stakeOf(table.board.terms), table.in_play ? callsUp : "players");
  }

  return { element, update };
}
