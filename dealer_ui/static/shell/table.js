// The screen's line to the table: the newest state comes in, and commands go out.

import { settle } from "../lib/dom.js";
import { follow } from "../lib/feed.js";
import { clearToast, toast } from "../lib/toast.js";

const SETTLE_MS = 200;
const TIMEOUT_MS = 4000;
const MAX_TRIES = 3;
const NO_ANSWER = "The table did not answer. Look at the screen before you try again.";

let state = null;
let sending = false;
const watchers = [];
const refusalHandlers = [];

export const currentState = () => state;

export function onState(watcher) {
  watchers.push(watcher);
}

/** `handler(answer, command)` may deal with a refusal itself, by returning a new answer. */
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
  for (const watcher of watchers) watcher(state);
}

/**
 * Sends a command, such as `{ type: "arm_roll" }`, with `extra` beside it in the envelope.
 * Resolves to `{ ok, status, error }` once the screen shows the outcome. A refusal is toasted.
 */
export async function send(command, extra = {}) {
  if (sending) return { ok: false, status: 0, error: "Another command is on its way." };
  const answer = await deliver({ id: newId(), version: state.version, command, ...extra });
  if (answer.ok) return answer;
  for (const handler of refusalHandlers) {
    const handled = await handler(answer, command);
    if (handled) return handled;
  }
  toast(answer.error, { refusal: true });
  return answer;
}

async function deliver(envelope) {
  sending = true;
  clearToast();
  settle(document.body, MAX_TRIES * TIMEOUT_MS);
  // The id makes another try safe: the table gives its first answer again.
  let answer = await request("/api/v1/commands", envelope);
  for (let tries = 1; answer.status === 0 && tries < MAX_TRIES; tries++) {
    answer = await request("/api/v1/commands", envelope);
  }
  sending = false;
  settle(document.body, SETTLE_MS);
  if (answer.state) accept(answer.state);
  return answer;
}

/** GETs `url`, or POSTs `body` to it. Resolves to its JSON with `ok` and `status`; never throws. */
export async function request(url, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(url, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const json = response.status === 204 ? {} : await response.json();
    return { ...json, ok: response.ok, status: response.status };
  } catch {
    return { ok: false, status: 0, error: NO_ANSWER };
  }
}

// crypto.randomUUID needs HTTPS, which a screen across the pit's network may not have.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
