// The game clock's faces. The table's time decides; a screen only counts between its readings.

import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { request } from "../../lib/request.js";

const FRAME_MS = 200;
const SYNC_EVERY_MS = 60_000;
// A reading is due each second of the reserve. Without one, a face stops rather than guess.
const MAX_UNREAD_MS = 2000;
const LOW_MS = 30_000;

let offsetMs = null;
let synced = { run: null, atMs: 0 };

/** Learns the table's time. Call it with each state that has a clock. */
export async function followTime({ run }) {
  if (synced.run === run && performance.now() - synced.atMs < SYNC_EVERY_MS) return;
  if (synced.run !== run) offsetMs = null;
  synced = { run, atMs: performance.now() };
  const answer = await request("/backgammon/time");
  if (answer.ok) offsetMs = answer.now_ms - performance.now();
  else synced.run = null;
}

export function timeText(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function timesOf({ turn, since_ms, delay_left_ms, reserve_ms }, side) {
  if (turn !== side) return { delayMs: 0, reserveMs: reserve_ms[side] };
  const sinceMs =
    since_ms === null || offsetMs === null ? 0 : performance.now() + offsetMs - since_ms;
  const goneMs = Math.max(0, Math.min(sinceMs, delay_left_ms + MAX_UNREAD_MS));
  return {
    delayMs: Math.max(0, delay_left_ms - goneMs),
    reserveMs: Math.max(0, reserve_ms[side] - Math.max(0, goneMs - delay_left_ms)),
  };
}

/** One side's delay and reserve. `update(clock)` hides it if there is no clock. */
export function clockFace(side) {
  const element = h("span", { class: "bg-clock", role: "timer", hidden: true });
  let clock = null;
  let timer;

  const draw = whenChanged((state, low, delay, reserve) => {
    set(element, { class: `bg-clock ${state}${low ? " low" : ""}` });
    fill(element, h("span", { class: "delay" }, delay), " ", h("b", {}, reserve));
  });

  function tick() {
    clearTimeout(timer);
    element.hidden = !clock;
    if (!clock) return;
    const { delayMs, reserveMs } = timesOf(clock, side);
    const state = clock.turn !== side ? "waiting" : clock.stopped ? "stopped" : "running";
    const delay = state === "stopped" ? "Stopped" : delayMs > 0 && `+${Math.ceil(delayMs / 1000)}`;
    draw(state, reserveMs <= LOW_MS, delay, timeText(reserveMs));
    if (state === "running") timer = setTimeout(() => element.isConnected && tick(), FRAME_MS);
  }

  function update(next) {
    clock = next;
    tick();
  }

  return { element, update };
}
