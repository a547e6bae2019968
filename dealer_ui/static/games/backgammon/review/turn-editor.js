// @ts-check
// A turn as it is typed or touched in, with the plays that it could be.

import { die, FACES } from "../../../lib/art.js";
import { button, fill, h } from "../../../lib/dom.js";
import { request } from "../../../lib/request.js";
import { disc } from "../cards.js";
import { moveEntry } from "../entry.js";
import { xgidOf } from "../placing.js";
import { diceOf, keyed } from "./parts.js";

const PATIENCE_MS = 30_000;
const HELP = "Type the roll, as in 31, and as much of the play as it takes. Or touch the board.";

/**
 * @param {import("./index.js").Page} page
 * @param {number} at
 * @param {{ insert?: boolean, begun?: string }} [how]
 * @returns {import("./index.js").Editor}
 */
export function turnEditor(page, at, { insert = false, begun = "" } = {}) {
  const { rows, details } = page.state();
  const row = rows[at];
  let player = row.player ?? 0;
  /** @type {Api.GuessedTurns} */
  let guessed = { dice: null, turns: [] };
  let [choice, asked] = [0, 0];
  let early = 0; // a point that was touched before the legal moves were known
  const entry = moveEntry({ request, redraw: touchedIn, rest: () => {} });
  const input = h("input", {
    "aria-label": "The roll and the play",
    placeholder: "31 8/5 6/5",
    value: begun,
    autocomplete: "off",
    spellcheck: "false",
    oninput: typed,
    onkeydown: steer,
  });
  const [who, note] = [h("h2", { class: "row" }), h("p", { class: "muted", role: "status" })];
  const list = h("div", { class: "answers guesses" });
  const face = (/** @type {number} */ it) =>
    button(die(it), () => keyFace(it), { "aria-label": `Die ${it}`, class: "face", tabindex: -1 });
  const element = [
    h("div", { class: "row" }, who, input, FACES.map(face), keyed("Escape", "Cancel", page.close)),
    note,
    list,
  ];

  /** @param {number} it */
  function keyFace(it) {
    input.value = /^[1-6]$/.test(input.value) ? `${input.value}${it} ` : `${it}`;
    input.focus();
    typed();
  }

  function typed() {
    early = 0;
    entry.follow(null);
    if (!document.body.ariaBusy) look();
  }

  async function look() {
    const mine = ++asked;
    [choice, list.ariaBusy] = [0, "true"];
    const query = new URLSearchParams({
      row: `${at}`,
      insert: `${insert}`,
      player: `${player}`,
      typed: input.value,
    });
    const answer = await request(`/review/guesses?${query}`, undefined, PATIENCE_MS);
    if (mine !== asked) return;
    list.ariaBusy = null;
    guessed = answer.ok ? answer : { dice: null, turns: [] };
    fill(note, answer.ok ? HELP : h("span", { class: "loss" }, answer.error));
    const { dice } = guessed;
    entry.follow(dice && xgidOf({ board: row.before, turn: player, cube: row.cube, dice }));
    draw();
  }

  /** Each checker that is touched is typed, so that the two ways stay one. */
  function touchedIn() {
    if (early && entry.draft()) {
      const point = early;
      early = 0;
      return entry.tap(point);
    }
    const words = entry.draft()?.words;
    const text = `${guessed.dice?.join("")} ${words}`;
    if (words && text !== input.value) {
      input.value = text;
      look();
    } else draw();
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) choice = Math.max(0, Math.min(choice + by, guessed.turns.length - 1));
    else if (event.key === "Enter") submit(choice);
    else if (event.key === "Escape") page.close();
    else return;
    event.preventDefault();
    if (by) draw();
  }

  /** @param {number} chosen */
  async function submit(chosen) {
    if (document.body.ariaBusy) return;
    const text = input.value;
    input.value = ""; // what is typed while this is saved belongs to the next turn
    const change = { type: "turn", row: at, player, typed: text, choice: chosen, insert };
    if (!(await page.change(change))) input.value = text;
  }

  function swap() {
    player = 1 - player;
    input.focus();
    typed();
  }

  function draw() {
    if (!input.isConnected) return;
    const name = [disc(player), h("span", { class: "name" }, details.names[player])];
    const unknown = row.player === null || row.opening;
    fill(who, unknown ? button([name, h("small", {}, "change")], swap) : name);
    /** @type {(turn: Api.GuessedTurn, place: number) => HTMLElement} */
    const key = ({ dice, words, fits }, place) =>
      button(
        [
          diceOf(dice),
          words,
          fits && h("small", {}, "fits the film"),
          place === choice && h("kbd", {}, "Enter"),
        ],
        () => submit(place),
        { "aria-pressed": place === choice, tabindex: -1 },
      );
    fill(list, guessed.turns.map(key)).children[choice]?.scrollIntoView({ block: "nearest" });
    const [draft, lights] = [entry.draft(), entry.lights()];
    const touching = draft && (draft.steps.length > 0 || lights.chosen !== null);
    const arrows = touching ? [] : guessed.turns[choice]?.steps;
    page.board.show({
      board: draft?.board ?? row.before,
      player,
      cube: row.cube,
      arrows,
      ...(touching && lights),
    });
  }

  function start() {
    input.focus();
    input.setSelectionRange(begun.length, begun.length);
    draw();
    look();
  }

  /** @param {number} point */
  function tap(point) {
    input.focus();
    if (entry.draft()) entry.tap(point);
    else early = point;
  }

  return { element, start, tap };
}
