// @ts-check
// The sheets that ask for what is no turn: the cube, a result, the score and the match's details.

import { button, h } from "../../../lib/dom.js";
import { ask } from "../../../lib/sheet.js";
import { PLAYERS } from "../geometry.js";
import { LEVELS } from "../words.js";
import { lettered } from "./parts.js";

/** @typedef {Api.MatchDetails} Details */

/**
 * @template Value
 * @param {string} title
 * @param {[string, Value][]} options
 * @param {string | false} help
 * @returns {Promise<Value | null>}
 */
function pick(title, options, help = false) {
  return ask(title, (answer) => {
    const keys = lettered(options.map(([label, value]) => [label, () => answer(value)]));
    return h("div", { class: "stack answers" }, help && h("p", { class: "muted" }, help), keys);
  });
}

/** @type {(row: Api.ReviewRow, details: Details) => Promise<Api.SaidCube | null>} */
export function askCube({ at_s, nth, player }, { names, length }) {
  const [doubler, taker] = player ? names.toReversed() : names;
  /** @type {[string, Api.SaidCube][]} */
  const options = [
    [`${doubler} doubles, and ${taker} takes`, { type: "cube", at_s, nth, answer: "take" }],
    ["Nobody doubled", { type: "cube", at_s, nth, answer: "none" }],
  ];
  if (!length)
    options.push([
      `${doubler} doubles, and ${taker} beavers`,
      { type: "cube", at_s, nth, answer: "beaver" },
    ]);
  return pick("The cube, before this roll", options, "A double that was dropped is a result.");
}

/** @type {(state: Api.ReviewState, game: number) => Promise<Api.SaidResult | null>} */
export function askResult({ rows, details: { names } }, game) {
  const last = rows.findLast((it) => it.game === game && it.kind === "turn");
  const end = rows.findLast((it) => it.game === game);
  if (!last?.after || !end) return Promise.resolve(null);
  /** @type {(winner: number, ending: "drop" | "resignation", level?: any) => Api.SaidResult} */
  const said = (winner, ending, level = "single") => ({
    type: "result",
    at_s: last.at_s,
    winner,
    ending,
    level,
  });
  /** @type {[string, Api.SaidResult][]} */
  const options = PLAYERS.flatMap((loser) =>
    LEVELS.map((level) => [
      `${names[loser]} resigns a ${level}`,
      said(1 - loser, "resignation", level),
    ]),
  );
  const borneOff = last.after.some(([off]) => off === 15);
  const next = last.player ? 0 : 1;
  if (!borneOff && !last.crawford && last.cube.owner !== last.player)
    options.push([`${names[next]} doubles, and ${names[1 - next]} drops`, said(next, "drop")]);
  const warning =
    "It was played out. With another result, the match file must leave out its moves.";
  return pick(`How game ${game} ended`, options, borneOff && warning);
}

/** @type {(label: string, name: string, value: unknown, more?: object) => HTMLElement} */
const field = (label, name, value, more = {}) =>
  h("label", {}, h("span", { class: "label" }, label), h("input", { name, value, ...more }));

/**
 * The sheet stays, with what was typed, until `save` says that it was taken.
 * @type {(title: string, fields: unknown[], save: (typed: any) => Promise<boolean>) => void}
 */
function form(title, fields, save) {
  ask(title, (answer) => {
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (await save(Object.fromEntries(new FormData(element)))) answer(true);
    };
    const done = button("Save", null, { type: "submit", class: "primary" });
    const element = h(
      "form",
      { class: "fields halves", autocomplete: "off", onsubmit },
      fields,
      done,
    );
    queueMicrotask(() => element.querySelector("input")?.select());
    queueMicrotask(() => element.querySelector("input")?.focus());
    return element;
  });
}

/** @type {(details: Details, save: (details: Details) => Promise<boolean>) => void} */
export function askDetails({ names, length, event, round, date }, save) {
  const fields = [
    field("Lighter checkers", "lighter", names[0], { required: true }),
    field("Darker checkers", "darker", names[1], { required: true }),
    field("Event", "event", event),
    field("Round", "round", round),
    field("Date", "date", date, { type: "date", min: "1000-01-01", max: "9999-12-31" }),
    field("Match length (0 for money)", "length", length, { type: "number", min: 0, max: 63 }),
  ];
  form("The match", fields, (it) =>
    save({
      names: [it.lighter, it.darker],
      length: Number(it.length),
      event: it.event,
      round: it.round,
      date: it.date || null,
    }),
  );
}

/** @type {(row: Api.ReviewRow, details: Details, save: (said: Api.SaidScore) => Promise<boolean>) => void} */
export function askScore({ at_s, game, score, crawford }, { names, length }, save) {
  const points = { type: "number", min: 0, max: length ? length - 1 : 9999 };
  const past = { type: "checkbox", checked: !crawford && score.includes(length - 1) };
  const fields = [
    PLAYERS.map((it) => field(names[it], `points${it}`, score[it], points)),
    length > 1 && field("The Crawford game is past", "past", "yes", past),
  ];
  form(`The score before game ${game}`, fields, (it) =>
    save({
      type: "score",
      at_s,
      score: [Number(it.points0), Number(it.points1)],
      crawford_past: Boolean(it.past),
    }),
  );
}
