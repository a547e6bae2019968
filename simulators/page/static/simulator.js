// The simulator page: shows the bench as it is, and sends it what is tapped.

import { die, FACES } from "/static/lib/art.js";
import { button, h, set } from "/static/lib/dom.js";
import { liveFrame, trayView } from "/static/lib/tray.js";

// Often enough to catch the buzzer, which sounds for a quarter of a second.
const LOOK_EVERY_MS = 200;
const PATIENCE_MS = 5000;
const GONE = "The demo is not answering.";

const tray = trayView();
const board = h("canvas", { class: "picture", role: "img", "aria-label": "The board" });
const said = document.getElementById("said");
const dieKeys = ["Left die", "Right die"].map(keysForDie);
let chosen = null;

function keysForDie(name, side) {
  const key = (face) => button(die(face), () => choose(side, face));
  return h("div", { class: "keys", role: "group", "aria-label": name }, FACES.map(key));
}

function choose(side, face) {
  chosen = (chosen ?? [face, face]).with(side, face);
  act("choose", { faces: chosen }, `The next throw lands ${chosen.join(" and ")}.`);
}

async function ask(path, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return (await fetch(`/simulator/${path}`, { signal, ...options })).json();
}

async function act(action, body, done) {
  const headers = { "Content-Type": "application/json" };
  try {
    const answer = await ask(action, { method: "POST", headers, body: JSON.stringify(body) });
    said.textContent = answer.error ?? done;
  } catch {
    said.textContent = GONE;
  }
}

async function showBoard() {
  const picture = await liveFrame("/simulator/board.jpg");
  if (!picture) return;
  Object.assign(board, { width: picture.width, height: picture.height });
  board.getContext("bitmaprenderer").transferFromImageBitmap(picture);
  if (!board.isConnected) tray.element.replaceWith(h("div", { class: "tray" }, board));
}

function show({ camera, rolling, faces, lamps }) {
  tray.show({ live: camera, rolling, faces: camera ? [] : faces });
  for (const lamp of document.querySelectorAll("[data-lamp]")) {
    set(lamp, { "aria-current": lamps[lamp.dataset.lamp] });
  }
  document.getElementById("chosen").textContent = chosen?.join(" and ") ?? "random";
  for (const [side, keys] of dieKeys.entries()) {
    for (const face of FACES) {
      set(keys.children[face - 1], { "aria-pressed": chosen?.[side] === face });
    }
  }
}

async function look() {
  const before = chosen;
  try {
    const state = await ask("state");
    // A tap made meanwhile is newer than this answer.
    if (chosen === before) chosen = state.chosen;
    if (said.textContent === GONE) said.textContent = "";
    show(state);
    if (state.board) await showBoard();
  } catch {
    said.textContent = GONE;
  }
  setTimeout(look, LOOK_EVERY_MS);
}

for (const key of document.querySelectorAll("[data-press]")) {
  key.onclick = () => act("press", { button: key.dataset.press }, `Pressed ${key.textContent}.`);
}
for (const key of document.querySelectorAll("[data-fault]")) {
  const { fault } = key.dataset;
  key.onclick = () => act("strike", { fault }, `Struck ${fault}. ${key.title}`);
}
document.getElementById("view").append(tray.element);
document.getElementById("throw").append(...dieKeys);
look();
