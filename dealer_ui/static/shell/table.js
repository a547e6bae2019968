// @ts-check
// The screen's line to the table: the newest state comes in, and commands go out, in order.
//
// A command carries the version that the person saw. That is the one on show at their last tap on
// the table itself: a tap in a sheet, or in a view that they opened, does not renew it.

import { follow } from "../lib/feed.js";
import { useCurrency } from "../lib/money.js";
import { request } from "../lib/request.js";
import { closeSheets } from "../lib/sheet.js";
import { lastKey, showRefused } from "../lib/taps.js";
import { clearOldToast, toast } from "../lib/toast.js";

export { request };

/** @import { Answer, Refusal } from "../lib/request.js" */
/**
 * @typedef {object} SendOptions
 * @property {string} [what] Tells whoever must sign it what they are signing,
 * @property {string[]} [costs] and what follows from it.
 * @property {{ name: string, pin: string }} [approval]
 * @property {boolean} [newest] It means the same whatever has happened meanwhile, as a hold does.
 * @property {boolean} [follows] It builds on this screen's unanswered commands, as a second Undo
 *   does, for as long as those leave the betting open.
 * @property {boolean} [standsAlone] It is still meant if one of those is refused.
 */
/**
 * A function is asked for its command when its turn comes, and answers null to withdraw.
 * @typedef {Api.Command | ((state: Api.State) => Api.Command | null)} Intent
 * @typedef {SendOptions & { intent: Intent, version: number, withdrawn?: boolean }} Turn
 * @typedef {(answer: Refusal, command: Api.Command, options: SendOptions) => any} RefusalHandler
 */

const MAX_TRIES = 3;
const MAX_QUEUED = 32;
const STALE = 409;
/** @type {Refusal} */
const TOO_MANY = { ok: false, status: 0, error: "The table is behind. Look, and tap again." };
/** @type {Refusal} */
const WITHDRAWN = { ok: false, status: 0, error: "That tap was not taken." };

/** @type {Api.State} */
let state;
let seenVersion = 0;
/** @type {Promise<unknown>} */
let line = Promise.resolve();
/** @type {Turn[]} */
const queued = [];
let previewing = "";
/** @type {((state: Api.State) => void)[]} */
const watchers = [];
/** @type {(() => void)[]} */
const lineWatchers = [];
/** @type {RefusalHandler[]} */
const refusalHandlers = [];

export const currentState = () => state;

/** Whether what is on show may be behind what this screen has asked for. */
export const isAnswering = () => queued.length > 0;

/** @param {(state: Api.State) => void} watcher */
export function onState(watcher) {
  watchers.push(watcher);
}

/** @param {() => void} watcher Called as each command joins the line, and as it leaves. */
export function onAnswering(watcher) {
  lineWatchers.push(watcher);
}

/** @param {RefusalHandler} handler It may deal with a refusal itself, by returning a new answer. */
export function onRefusal(handler) {
  refusalHandlers.push(handler);
}

export function connect() {
  follow(
    "/api/v1/events?screen=dealer",
    accept,
    "Take no bets. This screen unlocks by itself when it is back.",
  );
}

/** @param {Api.State} next */
function accept(next) {
  // A command's answer and the event stream race; the older one must not win.
  if (state?.run === next.run && state.revision >= next.revision) return;
  state = next;
  useCurrency(state.money);
  for (const watcher of watchers) watcher(state);
}

/** What the person does next is about the table as it is on show. */
export function markSeen() {
  seenVersion = state?.version;
}

/**
 * Sends a command, such as `{ type: "arm_roll" }`, after any that are on their way.
 * Resolves once the screen shows the outcome. A refusal is toasted.
 * @param {Intent} intent
 * @param {SendOptions} options
 * @returns {Promise<Answer<Api.Accepted>>}
 */
export async function send(intent, options = {}) {
  clearOldToast();
  const key = lastKey();
  /** @type {Turn} */
  const turn = { follows: state.phase === "betting", ...options, intent, version: seenVersion };
  const doubled = !turn.follows && JSON.stringify(queued.at(-1)?.intent) === JSON.stringify(intent);
  const answer = await (doubled
    ? WITHDRAWN
    : queued.length < MAX_QUEUED
      ? enqueue(turn)
      : TOO_MANY);
  if (answer.ok) return answer;
  if (!answer.approvers) showRefused(key);
  return answer === WITHDRAWN ? answer : refused(answer, turn.intent, options);
}

/**
 * Asks what a command would do, before any question or PIN. A certain refusal is toasted.
 * Only a game's commands show their events.
 * @param {Api.Command} command
 * @returns {Promise<Answer<Api.Preview>>}
 */
export async function preview(command, { newest = false, quiet = false } = {}) {
  const ask = () => request("/floor/preview", { version: newest ? null : seenVersion, command });
  if (quiet) return line.then(ask);
  // A double tap must not ask the question twice.
  if (previewing === JSON.stringify(command)) return WITHDRAWN;
  previewing = JSON.stringify(command);
  const answer = await line.then(ask);
  previewing = "";
  return answer.ok ? answer : refused(answer, command, {});
}

/** @type {(answer: Refusal, command: any, options: SendOptions) => Promise<any>} */
async function refused(answer, command, options) {
  if (answer.status === STALE) {
    closeSheets();
    markSeen();
  }
  for (const handler of refusalHandlers) {
    const handled = await handler(answer, command, options);
    if (handled) return handled;
  }
  toast(answer.error, { refusal: true });
  return answer;
}

/** @param {Turn} turn */
function enqueue(turn) {
  queued.push(turn);
  const delivery = line.then(async () => {
    const answer = await deliver(turn).finally(() => queued.shift());
    if (answer.ok) carryOn(turn, answer.state);
    // "No more bets" after a stake that was refused would start the round without it.
    else for (const next of queued) next.withdrawn ||= !next.newest && !next.standsAlone;
    noteLine();
    return answer;
  });
  line = delivery.catch(reportError);
  noteLine();
  return delivery;
}

function noteLine() {
  document.body.ariaBusy = isAnswering() ? "true" : null;
  for (const watcher of lineWatchers) watcher();
}

/**
 * @param {Turn} turn
 * @returns {Promise<Answer<Api.Accepted>>}
 */
async function deliver(turn) {
  if (turn.withdrawn) return WITHDRAWN;
  const command = typeof turn.intent === "function" ? turn.intent(state) : turn.intent;
  if (!command) return WITHDRAWN;
  turn.intent = command;
  if (turn.newest) turn.version = state.version;
  // The id makes another try safe: the table gives its first answer again.
  const envelope = { id: newId(), command, approval: turn.approval, version: turn.version };
  for (let tries = 1; ; tries++) {
    const answer = await request("/api/v1/commands", envelope);
    if (answer.status !== 0 || tries === MAX_TRIES) return answer;
  }
}

/**
 * Whoever gave a command has as good as seen its outcome, unless that may be another's turn.
 * @param {Turn} done
 * @param {Api.State} after
 */
function carryOn(done, after) {
  if (after.version > done.version) {
    for (const next of queued) {
      const foreseen = done.newest || (next.follows && after.phase === "betting");
      if (next.version === done.version && foreseen) next.version++;
    }
    if (seenVersion === done.version) seenVersion++;
  }
  accept(after);
}

// crypto.randomUUID needs HTTPS, which a screen across the pit's network may not have.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
