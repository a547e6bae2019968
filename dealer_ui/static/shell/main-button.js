// The one main button. Its meaning changes under the finger, so it rests longer than other keys.

import { fill, h, settle, whenChanged } from "../lib/dom.js";

const SETTLE_MS = 350;

const main = document.getElementById("main");
let shown = {};

const drawWords = whenChanged((label, hint) => {
  fill(main, h("span", {}, label), hint && h("small", {}, hint));
});

/** Actions whose labels differ may share a `meaning`, and then it does not rest between them. */
export function drawMain(action, { version, phase }) {
  const meaning = action?.meaning ?? action?.label;
  // The table has moved on, and a tap on its way was meant for the old words. Before the first
  // bet there are none to mean.
  const changed = version !== shown.version && meaning !== shown.meaning;
  if (changed && !shown.awaitsBets) settle(main, SETTLE_MS);
  shown = { version, meaning, awaitsBets: phase === "betting" && !action?.onTap };
  main.hidden = !action;
  main.disabled = !action?.onTap;
  main.onclick = () => {
    settle(main, SETTLE_MS);
    action.onTap();
  };
  drawWords(action?.label, action?.hint || null);
}
