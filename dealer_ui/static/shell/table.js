// The screen's line to the table: the newest state comes in, and commands go out, in order.
//
// A command carries the version that the person saw. That is the one on show at their last tap on
// the table itself: a tap in a sheet, or in a view that they opened, does not renew it.

import { ignoreSecondTap } from "../lib/double-tap.js";
import { follow } from "../lib/feed.js";
import { useCurrency } from "../lib/money.js";
import { request } from "../lib/request.js";
import { closeSheets } from "../lib/sheet.js";
import { clearOldToast, toast } from "../lib/toast.js";

export { request };

const MAX_TRIES = 3;
const MAX_QUEUED = 16;
const STALE = 409;
const TOO_MANY = { ok: false, status: 0, error: "The table is behind. Look, and tap again." };

let state = null;
let seenVersion;
let line = Promise.resolve();
const queued = new Set();
const watchers = [];
const refusalHandlers = [];

/** @returns {Api.State} */
export const currentState = () => state;

/** @param {(state: Api.State) => void} watcher */
export function onState(watcher) {
  watchers.push(watcher);
}

/** `handler(answer, command, options)` may deal with a refusal itself, by returning a new answer. */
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
 * Resolves to `{ ok, status, error }` once the screen shows the outcome. A refusal is toasted.
 *
 * `what` tells whoever must sign it what they are signing. `newest` is for a command that means
 * the same whatever has happened meanwhile, such as a hold.
 * @param {Api.Command} command
 * @returns {Promise<import("../lib/request.js").Answer<Api.Accepted>>}
 */
export async function send(command, options = {}) {
  clearOldToast();
  const delivery = queued.size < MAX_QUEUED ? enqueue(command, options) : TOO_MANY;
  ignoreSecondTap(delivery);
  return orRefused(await delivery, command, options);
}

/**
 * Asks what a command would do, before any question or PIN. A certain refusal is toasted.
 * Resolves to `{ ok, error, needs_pin, events }`; only a game's commands show their events.
 * @param {Api.Command} command
 * @returns {Promise<import("../lib/request.js").Answer<Api.Preview>>}
 */
export async function preview(command, { newest = false, quiet = false } = {}) {
  const asked = line.then(() =>
    request("/floor/preview", { version: newest ? null : seenVersion, command }),
  );
  if (quiet) return asked;
  ignoreSecondTap(asked);
  return orRefused(await asked, command, {});
}

async function orRefused(answer, command, options) {
  if (answer.ok) return answer;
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

function enqueue(command, { approval, newest = false }) {
  const tap = { version: seenVersion, betting: state.phase === "betting", newest };
  queued.add(tap);
  document.body.setAttribute("aria-busy", true);
  const delivery = line.then(() => deliver(tap, { id: newId(), command, approval }));
  line = delivery.catch(reportError);
  return delivery;
}

async function deliver(tap, envelope) {
  const version = tap.newest ? state.version : tap.version;
  // The id makes another try safe: the table gives its first answer again.
  let answer = { status: 0 };
  for (let tries = 0; answer.status === 0 && tries < MAX_TRIES; tries++) {
    answer = await request("/api/v1/commands", { ...envelope, version });
  }
  queued.delete(tap);
  if (queued.size === 0) document.body.removeAttribute("aria-busy");
  if (!answer.ok) return answer;
  // Bets do not change what the next tap means. After anything else, it may be another's turn.
  const stillBetting = tap.betting && answer.state.phase === "betting";
  for (const next of queued) {
    if (next.version === version && (stillBetting || tap.newest)) next.version++;
  }
  if (seenVersion === version) seenVersion++;
  accept(answer.state);
  return answer;
}

// crypto.randomUUID needs HTTPS, which a screen across the pit's network may not have.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
