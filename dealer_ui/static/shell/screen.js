// Chooses the view that the state calls for, and gives it the stage, the rail and the main button.

import { fill } from "../lib/dom.js";
import { ignoreSecondTap } from "../lib/double-tap.js";
import { drawHeader } from "./header.js";
import { drawMain } from "./main-button.js";
import { connect, currentState, markSeen, onState } from "./table.js";

/** Where several views apply at once, the highest layer shows. */
export const Layer = { GAME: 0, INTERRUPTION: 1, OPENED: 2, GATE: 3 };

const views = [];
let opened = null;
let shown = null;

/**
 * A view is `{ when(state), create(), layer }`. `create` returns `{ stage, rail, update(state) }`,
 * and `update` returns the main button as `{ label, hint, onTap }`, or nothing to hide it.
 */
export function addView(view) {
  views.push({ layer: Layer.GAME, ...view });
}

/** Shows a view that the dealer asked for, such as recall, until `closeView`. */
export function openView(create) {
  opened = { create, layer: Layer.OPENED, when: () => true };
  ignoreSecondTap();
  redraw();
}

export function closeView() {
  if (opened) ignoreSecondTap();
  opened = null;
  redraw();
}

/** Draws again; call it when something outside the table's state has changed. */
export function redraw() {
  const state = currentState();
  if (!state) return;
  const [view] = [...views, opened]
    .filter((it) => it?.when(state))
    .sort((a, b) => b.layer - a.layer);
  if (view !== shown?.view) {
    shown = { view, ...view?.create() };
    fill(document.getElementById("stage"), shown.stage);
    fill(document.getElementById("rail"), shown.rail);
  }
  drawHeader(state, { gated: view?.layer === Layer.GATE });
  drawMain(shown.update?.(state), state);
}

// A sheet or an opened view is about the table as it was when they opened. The header is live.
function noteTap({ target }) {
  const inOpenedView = shown?.view === opened && target.closest("#table");
  if (!inOpenedView && !target.closest("dialog")) markSeen();
}

export function start() {
  addEventListener("click", noteTap, { capture: true });
  onState(redraw);
  connect();
}
