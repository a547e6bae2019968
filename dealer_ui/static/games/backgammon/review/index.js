// @ts-check
// The review of a video: which row is looked at, the keyboard, and changes sent to be saved.

import { fill, h, part, set } from "../../../lib/dom.js";
import { request } from "../../../lib/request.js";
import { clearToast, toast } from "../../../lib/toast.js";
import { boardView } from "../board.js";
import { faceBoard } from "../turning.js";
import { card, takesTurn } from "./card.js";
import { askDetails } from "./facts.js";
import { filmView } from "./film.js";
import { isOpen, keyed, pressKeyed } from "./parts.js";
import { rowList } from "./rows.js";
import { turnEditor } from "./turn-editor.js";

/** @typedef {{ element: unknown, start: () => void, tap: (point: number) => void }} Editor */
/** @typedef {typeof page} Page */

const PATIENCE_MS = 120_000;
const GONE = "The review is not running. Run the same command again, to carry on.";
const HINTS = {
  "↑ ↓": "Turn by turn",
  "← →": "A second of film",
  "Shift ← →": "A tenth",
  "1…6": "Type a roll",
};

/** @type {Api.ReviewState} */
let state;
/** @type {Editor | null} */
let editor = null;
let at = 0;

const board = boardView(touch);
const film = filmView(followFilm);
const list = rowList(part("rows"), goTo);
const page = { state: () => state, board, film, change, open, close: () => select(at) };

/** @param {number} row */
function select(row) {
  [at, editor] = [Math.max(0, Math.min(row, state.rows.length - 1)), null];
  list.point(at);
  fill(part("card"), card(page, at));
  drawBoard();
}

/** @param {number} row */
function goTo(row) {
  film.pause();
  film.goTo(state.rows[row]?.at_s ?? film.now());
  select(row);
}

/** The board stands as the film should at this moment. */
function drawBoard() {
  const { before, after, at_s, to_s, player, cube, steps } = state.rows[at];
  const played = after !== null && film.now() >= to_s && to_s > at_s;
  board.show({ board: played ? after : before, player: player ?? 0, cube, arrows: steps, played });
}

/** @param {number} atS */
function followFilm(atS) {
  if (editor) return;
  const { at_s, to_s } = state.rows[at];
  const row = state.rows.findLastIndex((it) => it.at_s <= atS);
  if ((at_s <= atS && atS <= to_s) || row === at) drawBoard();
  else select(row);
}

/** @param {Editor} next */
function open(next) {
  editor = next;
  fill(part("card"), next.element);
  next.start();
}

/** @param {number} point */
function touch(point) {
  if (!editor && takesTurn(state.rows[at])) open(turnEditor(page, at));
  editor?.tap(point);
}

/** The next open doubt that way from this row, which is itself the last to be tried. */
function doubtFrom(/** @type {number} */ row, step = 1) {
  const count = state.rows.length;
  const places = state.rows.map((_, it) => (row + step * (it + 1) + count * 2) % count);
  return places.find((it) => isOpen(state.rows[it]));
}

/** @type {(url: "/review/change" | "/review/undo" | "/review/redo", body?: object) => Promise<boolean>} */
async function post(url, body) {
  if (document.body.ariaBusy) return false;
  set(document.body, { "aria-busy": "true" });
  const answer = await request(url, { version: state.version, ...body }, PATIENCE_MS);
  document.body.ariaBusy = null;
  if (answer.ok) {
    clearToast();
    show(answer);
  } else {
    toast(answer.status ? answer.error : GONE, { refusal: true });
    if (answer.status === 409) await load();
  }
  return answer.ok;
}

/** From a doubt it goes on to the next; and to its typing, if that is the rest of the same gap. */
async function change(/** @type {{ type: string } & Record<string, unknown>} */ change) {
  const [was, from] = [state.rows[at], at];
  if (!(await post("/review/change", { change }))) return false;
  const next = doubtFrom(from - 1);
  const filling = change.type === "turn" && (was.kind === "doubt" || change.insert);
  if (next === undefined || change.type === "details" || !(isOpen(was) || filling)) select(from);
  else if (filling && next === from + 1 && state.rows[next].doubt === "gap") {
    const begun = part("card").querySelector("input")?.value;
    select(next);
    if (begun !== undefined) open(turnEditor(page, next, { begun }));
  } else goTo(next);
  return true;
}

/** Shows the first row that it changed. */
async function travel(/** @type {"/review/undo" | "/review/redo"} */ url) {
  /** @param {Api.ReviewRow} row */
  const gist = (row) => JSON.stringify({ ...row, said: null });
  const before = state.rows.map(gist);
  if (!(await post(url))) return;
  const differs = state.rows.findIndex((it, place) => gist(it) !== before[place]);
  goTo(differs < 0 ? at : differs);
}

/** @param {Api.ReviewState} next */
function show(next) {
  state = next;
  const { names, length, event, round, date } = state.details;
  const doubts = state.rows.filter(isOpen).length;
  const left = state.rows.filter((it) => it.left && it.missing).length;
  const about = [
    length ? `Match to ${length}` : "For money",
    event,
    /^\d/.test(round) ? `Round ${round}` : round,
    date,
  ];
  const news = state.unwritten ?? state.damage;
  const none = left ? `${left} left unmended` : "No doubts left";
  const step = (/** @type {number} */ by) => () => goTo(doubtFrom(at, by) ?? at);
  fill(
    part("heading"),
    h("span", { class: "wordmark" }, "Jumpbar"),
    h("h1", { class: "name" }, names.join(" v ")),
    h("p", { class: "muted name" }, about.filter(Boolean).join(" · ")),
    keyed("M", "Match", () =>
      askDetails(state.details, (details) => change({ type: "details", details })),
    ),
    h(
      "p",
      { class: doubts ? "count open" : "count", role: "status" },
      doubts ? `${doubts} to settle` : none,
    ),
    keyed("P", "Previous", step(-1), { disabled: !doubts }),
    keyed("N", "Next doubt", step(1), { disabled: !doubts }),
    keyed("Z", "Undo", () => travel("/review/undo"), { disabled: !state.may_undo }),
    keyed("Y", "Redo", () => travel("/review/redo"), { disabled: !state.may_redo }),
  );
  fill(
    part("hints"),
    Object.entries(HINTS).map(([keys, words]) => h("span", {}, h("kbd", {}, keys), words)),
    !state.shows_cube && h("span", { class: "loss" }, "No cube was seen: C gives a double"),
    h("p", { class: news ? "saved loss" : "saved" }, news ?? `Saved to ${state.file}`),
  );
  document.title = `${state.file}: Jumpbar review`;
  faceBoard(state.near, state.home_left);
  list.show(state);
  film.show(state);
}

async function load() {
  const answer = await request("/review/state", undefined, PATIENCE_MS);
  if (!answer.ok) return toast(GONE, { refusal: true });
  show(answer);
  goTo(doubtFrom(-1) ?? 0);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target instanceof HTMLInputElement && target.type !== "range";
  const undoing = /^[zy]$/i.test(key);
  if (!state || typing || event.altKey || ((event.ctrlKey || event.metaKey) && !undoing)) return;
  const free = !document.querySelector("dialog[open]");
  const rows = free && !editor && { ArrowUp: -1, ArrowDown: 1 }[key];
  const seconds = free && { ArrowLeft: -1, ArrowRight: 1 }[key];
  const rolling = free && !editor && /^[1-6]$/.test(key) && takesTurn(state.rows[at]);
  if (rows) goTo(at + rows);
  else if (seconds) film.move(film.now() + seconds / (event.shiftKey ? 10 : 1));
  else if (rolling) open(turnEditor(page, at, { begun: key }));
  else if (event.repeat || !pressKeyed(event)) return;
  event.preventDefault();
});

fill(part("film"), film.element);
fill(part("board"), board.element);
load();
