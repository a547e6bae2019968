// The one main button. Its meaning changes under the finger, so it rests longer than other keys.

import { fill, h, settle, whenChanged } from "../lib/dom.js";

const SETTLE_MS = 350;

const main = document.getElementById("main");
let shown = {};

const drawWords = whenChanged((label, hint) => {
  fill(main, h("span", {}, label), hint && h("small", {}, hint));
});

export function drawMain(action, version) {
  // A device or another screen moved the table on: a tap on its way was meant for the old words.
  if (version !== shown.version && action?.label !== shown.label) settle(main, SETTLE_MS);
  shown = { version, label: action?.label };
  main.hidden = !action;
  main.disabled = !action?.onTap;
  main.onclick = () => {
    settle(main, SETTLE_MS);
    action.onTap();
  };
  drawWords(action?.label, action?.hint || null);
}
