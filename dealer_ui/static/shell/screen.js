// @ts-check
// Chooses the view that the state calls for, and gives it the stage, the rail and the main button.

import { fill, part } from "../lib/dom.js";
import { guardKeys } from "../lib/taps.js";
import { drawHeader } from "./header.js";
import { drawMain, restMain } from "./main-button.js";
import { connect, currentState, markSeen, onAnswering, onRefusal, onState } from "./table.js";

/** Where several views apply at once, the highest layer shows. */
export const Layer = { GAME: 0, INTERRUPTION: 1, OPENED: 2, GATE: 3 };

/**
 * `update` returns the main button, or nothing to hide it.
 * `help` explains the screen as it stands: each line is a key or a part, and what it is for.
 * @typedef {import("./main-button.js").MainAction} MainAction
 * @typedef {object} Drawn
 * @property {unknown} stage
 * @property {unknown} [rail]
 * @property {(state: Api.State) => MainAction | null | undefined | void} [update]
 * @property {(state: Api.State) => import("./help.js").Help} [help]
 * @typedef {{ when: (state: Api.State) => unknown, create: () => Drawn, layer: number }} View
 */

/** @type {View[]} */
const views = [];
/** @type {View | null} */
let opened = null;
/** @type {Partial<Drawn> & { view?: View | null }} */
let shown = {};

/** @param {Omit<View, "layer"> & { layer?: number }} view */
export function addView(view) {
  views.push({ layer: Layer.GAME, ...view });
}

/**
 * Shows a view that the dealer asked for, such as recall, until `closeView`.
 * @param {() => Drawn} create
 */
export function openView(create) {
  opened = { create, layer: Layer.OPENED, when: () => true };
  redraw();
}

export function closeView() {
  opened = null;
  redraw();
}

export const helpInView = () => shown.help?.(currentState());

/** Draws again; call it when something outside the table's state has changed. */
export function redraw() {
  const state = currentState();
  if (!state) return;
  const [view] = [...views, ...(opened ? [opened] : [])]
    .filter((it) => it.when(state))
    .sort((a, b) => b.layer - a.layer);
  if (view !== shown.view) {
    shown = { view, ...view?.create() };
    fill(part("stage"), shown.stage);
    fill(part("rail"), shown.rail);
  }
  drawHeader(state, { gated: view?.layer === Layer.GATE });
  drawMain(shown.update?.(state), state);
}

/**
 * A sheet or an opened view is about the table as it was when they opened. The header is live.
 * @param {Event} event
 */
function noteTap({ target }) {
  if (!(target instanceof Element)) return;
  const inOpenedView = shown.view === opened && target.closest("#table");
  if (!inOpenedView && !target.closest("dialog")) markSeen();
}

export function start() {
  guardKeys();
  addEventListener("click", noteTap, { capture: true });
  onRefusal(restMain);
  onAnswering(redraw);
  onState(redraw);
  connect();
}
