// The dealer's view of a chouette: the box, the board or the cubes, and the next step.

import { button, fill, h, set, settle, whenChanged } from "../../lib/dom.js";
import { signedMoney } from "../../lib/money.js";
import { dicePanel } from "../../shell/dice-panel.js";
import { redraw } from "../../shell/screen.js";
import { send } from "../../shell/table.js";
import { boardView } from "../backgammon/board.js";
import { disc } from "../backgammon/cards.js";
import { moveEntry } from "../backgammon/entry.js";
import { movePanel, twoLines } from "../backgammon/panels.js";
import { playStep } from "../backgammon/play.js";
import { hasNoBoard, isLive, stakeOf, toneOf } from "../backgammon/words.js";
import { outcomeCard } from "./cards.js";
import { askingPanel, cubeKeys } from "./cube-keys.js";
import { cubeStrip } from "./cubes.js";
import { openMore } from "./more.js";
import { join, openPlayers } from "./players.js";
import { BOX, boardOf, MIN_PLAYERS, offersOf, SIDES, TEAM } from "./words.js";

export function playView() {
  const entry = moveEntry((durationMs) => settle(board.element, durationMs));
  const [board, card, strip, cubes] = [
    boardView(entry.tap),
    outcomeCard(),
    cubeStrip(),
    cubeKeys(),
  ];
  const [dice, move, asking] = [dicePanel(), movePanel(entry), askingPanel()];
  // The cubes that were called up over the board go away as soon as the table moves on.
  let calledUpAt = null;
  const top = playersLine((version) => {
    calledUpAt = calledUpAt === version ? null : version;
    redraw();
  });
  const felt = h("div", { class: "bg-table" }, board.element, card.element);

  function update(state) {
    const { table } = state.chouette;
    const { game } = table.board;
    const asked = offersOf(table).length > 0;
    const moving = Boolean(game?.dice) && !table.outcome && !asked;
    entry.follow(moving ? game.xgid : null);
    const draft = entry.draft();
    const calledUp = calledUpAt === state.version;
    const onCubes = !table.outcome && (asked || calledUp || hasNoBoard(table.board));

    top.update(state, { pips: draft?.pips ?? game?.pips, calledUp });
    cubes.element.hidden = !onCubes;
    felt.hidden = strip.element.hidden = onCubes;
    cubes.update(table, isLive(table.board) && state.dice.phase === "idle");
    strip.update(table.cubes);
    card.update(table.outcome);
    board.show({
      ...boardOf(table.board),
      ...(draft && { board: draft.board, ...entry.lights() }),
    });
    move.element.hidden = !moving;
    asking.element.hidden = !asked;
    dice.element.hidden = moving || asked;
    const rolling = dice.update(state);

    if (asked) {
      asking.update(table);
      return { label: "Take or drop?" };
    }
    if (moving) {
      move.update(game, isWatched(state));
      return playStep(draft, game);
    }
    return rolling ?? nextStep(state, table);
  }

  const parts = [top.element, felt, strip.element, cubes.element];
  const stage = h("div", { class: "backgammon chouette" }, parts);
  return { stage, rail: [dice.element, move.element, asking.element], update };
}

const isWatched = (state) => Boolean(state.referee?.following);

function nextStep(state, { board, outcome, lineup }) {
  if (outcome) return { label: "Record it", onTap: () => send({ type: "ch_record" }) };
  if (lineup.order.length < MIN_PLAYERS) return { label: "Add a player", onTap: join };
  if (state.phase !== "to_roll") return { label: "No dice", hint: "Cube and result only" };
  const { game } = board;
  if (isWatched(state)) {
    const who = SIDES[game?.turn];
    return {
      label: who ? `${who} to throw` : "Throw one die each",
      hint: "The camera is watching",
    };
  }
  const onTap = () => send({ type: "arm_roll" });
  if ((game?.turn ?? null) !== null) return { label: "Roll", hint: SIDES[game.turn], onTap };
  const usual = hasNoBoard(board) ? "If you use the dice" : "Box's die first";
  return { label: "Opening roll", hint: game?.tied ? "Tied: throw again" : usual, onTap };
}

function sidePlate(side) {
  const element = h("section", { class: "bg-plate panel", "aria-label": SIDES[side] });
  const draw = whenChanged((name, cents, role, pips) =>
    fill(
      element,
      h(
        "p",
        {},
        disc(side),
        h("b", { class: "name" }, name),
        h("b", { class: toneOf(cents) }, signedMoney(cents)),
      ),
      h("p", { class: "muted" }, h("span", { class: "name" }, role), pips && h("span", {}, pips)),
    ),
  );

  function update({ board, lineup, cubes, balance_cents, outcome }, pips) {
    const name = board.names[side];
    const box = lineup.partner ? `Box, with ${lineup.partner}` : "Box";
    const team = name === cubes[0].member ? "Captain" : "For the team";
    draw(name, balance_cents[name], side === BOX ? box : team, pips && `${pips[side]} pips`);
    set(element, { "aria-current": Boolean(pips) && !outcome && board.game.turn === side });
  }

  return { element, update };
}

function playersLine(onCubes) {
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

  const drawMiddle = whenChanged((game, stake, shows, version) => {
    const keys = {
      players: () => button(twoLines("Players", `Game ${game}`), openPlayers, { class: "double" }),
      double: () => button("Double…", () => onCubes(version), { class: "double" }),
      board: () => button("Board", () => onCubes(version), { class: "double" }),
    };
    fill(middle, keys[shows]?.() ?? h("p", { class: "about" }, twoLines(`Game ${game}`, stake)));
  });

  function update({ chouette: { table }, version }, { pips, calledUp }) {
    for (const each of plates) each.update(table, pips);
    const free = !offersOf(table).length && table.cubes.some((it) => it.doublers.length > 0);
    const during = free && !hasNoBoard(table.board) && (calledUp ? "board" : "double");
    drawMiddle(table.game, stakeOf(table.board.terms), table.in_play ? during : "players", version);
  }

  return { element, update };
}
