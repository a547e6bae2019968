// @ts-check
// What one row says, and the keys that change it.

import { fill, h } from "../../../lib/dom.js";
import { request } from "../../../lib/request.js";
import { disc } from "../cards.js";
import { askCube, askResult, askScore } from "./facts.js";
import { diceOf, isOpen, keyed, lettered, onAClock } from "./parts.js";
import { positionEditor } from "./position-editor.js";
import { DOUBTS, scoreOf } from "./rows.js";
import { turnEditor } from "./turn-editor.js";

/** @param {Api.ReviewRow} row */
export const takesTurn = ({ kind, doubt }) =>
  kind === "turn" || (doubt !== null && doubt !== "cube");

/** @type {(row: Api.ReviewRow, names: string[]) => unknown[]} */
function headline(row, names) {
  const who = row.player !== null && [
    disc(row.player),
    h("span", { class: "name" }, names[row.player]),
  ];
  if (row.kind === "turn") return [who, diceOf(row.dice), row.words];
  if (row.kind === "cube") return [who, row.words.toLowerCase()];
  if (row.kind === "game") return [`${row.words}: ${scoreOf(row, names)}`];
  return [row.doubt ? DOUBTS[row.doubt] : row.words];
}

/** @type {(row: Api.ReviewRow, names: string[]) => string} */
function aboutDoubt({ words, after, at_s, to_s, player, doubt }, names) {
  if (!after || doubt === "dice") return words;
  const first = player === null ? "" : `, with ${names[player]} to roll`;
  return `${words} Look between ${onAClock(at_s)} and ${onAClock(to_s)}${first}.`;
}

/**
 * The search's own; or, for a gap that it could not bridge, the first turns that would fit.
 * @type {(page: import("./index.js").Page, at: number, element: HTMLElement) => Promise<void>}
 */
async function offerAnswers(page, at, element) {
  const { answers, doubt, player } = page.state().rows[at];
  const answer = (/** @type {number} */ choice) => () =>
    page.change({ type: "answer", row: at, choice });
  fill(element, lettered(answers.map(([label], choice) => [label, answer(choice)])));
  if (doubt !== "gap" || answers.length > 0 || player === null) return;
  const guessed = await request(`/review/guesses?row=${at}&player=${player}`);
  const turn = (/** @type {number} */ choice) => () =>
    page.change({ type: "turn", row: at, player, typed: "", choice });
  const turns = guessed.ok ? guessed.turns : [];
  fill(
    element,
    lettered(turns.map(({ dice, words }, choice) => [[diceOf(dice), words], turn(choice)])),
  );
}

/** @type {(page: import("./index.js").Page, at: number) => unknown[]} */
export function card(page, at) {
  const state = page.state();
  const [row, { details }] = [state.rows[at], state];
  const [isTurn, isDoubt] = [row.kind === "turn", row.kind === "doubt"];
  /** @param {object | null} said */
  const say = async (said) => said !== null && page.change({ type: "say", said });
  const answers = h("div", { class: "answers" });
  offerAnswers(page, at, answers);
  const otherEnd = () => page.film.move(page.film.now() < row.to_s ? row.to_s : row.at_s);
  const typing = isTurn ? "Change the turn" : "Type the turn";
  const keys = [
    takesTurn(row) && keyed("T", typing, () => page.open(turnEditor(page, at))),
    row.after && keyed("V", "Before / after", otherEnd),
    (isTurn || row.kind === "cube") &&
      row.may_double &&
      keyed("C", "Cube", async () => say(await askCube(row, details))),
    isTurn && keyed("I", "Insert before", () => page.open(turnEditor(page, at, { insert: true }))),
    isTurn &&
      keyed("Delete", row.said === null ? "No such roll" : "Take back", () =>
        page.change({ type: "strike", row: at }),
      ),
    isTurn && keyed("E", "Position", () => page.open(positionEditor(page, row))),
    row.kind === "game" && keyed("S", "Score", () => askScore(row, details, say)),
    keyed("R", "Result", async () => say(await askResult(state, row.game))),
    isDoubt &&
      keyed("L", row.left ? "Ask again" : "Leave it", () =>
        page.change({ type: "leave", row: at }),
      ),
  ];
  const doubts = state.rows.filter(isOpen);
  const place = isOpen(row)
    ? `Doubt ${doubts.indexOf(row) + 1} of ${doubts.length}`
    : `Game ${row.game}`;
  return [
    h("p", { class: isOpen(row) ? "label open" : "label" }, `${place} · ${onAClock(row.at_s)}`),
    h("h2", { class: "row" }, headline(row, details.names)),
    isDoubt && h("p", { class: "muted" }, aboutDoubt(row, details.names)),
    row.unseen &&
      h("p", { class: "muted" }, "Its dice were not seen. It is worked out from the board."),
    answers,
    h("div", { class: "row tools" }, keys),
  ];
}
