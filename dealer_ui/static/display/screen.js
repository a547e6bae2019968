// The player display's frame. It only reads: nothing here can send a command.

import { fill, h, set, whenChanged } from "../lib/dom.js";
import { follow } from "../lib/feed.js";
import { useCurrency } from "../lib/money.js";
import { trayView } from "../lib/tray.js";

const games = new Map();
const watchers = [];
let shown = null;

/**
 * For what shows over any game.
 * @param {(state: Api.State) => void} watcher
 */
export function onState(watcher) {
  watchers.push(watcher);
}

/** `create()` returns `{ stage, update(state) }`, as on the dealer's screen. */
export function addGame(game, title, create) {
  games.set(game, { title, create });
}

/** The dice as the camera saw them. Only the dealer's screen asks for live frames. */
export function diceView() {
  const tray = trayView();
  /** @param {Partial<Api.DiceView>} dice */
  const update = ({ phase, photo, marks, faces }) =>
    tray.show({ rolling: phase === "rolling", photo, marks, faces: faces ?? [] });
  return { element: tray.element, update };
}

/** Why play is not going on, in words for the players; or null. */
export function pauseOf(state) {
  if (!state.shift_open) return "This table is closed";
  return state.held || state.faults.some((it) => it.halts) ? "Play is paused" : null;
}

// These dice cannot be keyed, as those of another failed throw can.
const NO_ROLLS = ["cocked", "no-shake", "jam", "lid-open"];

/** Why the dice in the tray do not count, as soon as that is known; or null. */
export function doubtOf({ dice, faults }) {
  if (dice.phase !== "failed") return dice.no_roll && dice.phase === "idle" ? "No roll" : null;
  return faults.some((it) => NO_ROLLS.includes(it.code)) ? "No roll" : "The dealer checks the dice";
}

const drawHouse = whenChanged((name, logo, run) => {
  set(fill(document.getElementById("house"), name), { hidden: !name });
  const picture = set(document.getElementById("logo"), { hidden: true });
  const onload = () => set(picture, { hidden: false });
  if (logo) set(picture, { onload, src: `/floor/logo?${new URLSearchParams({ logo, run })}` });
});

function draw(state) {
  useCurrency(state.money);
  const game = games.get(state.game);
  if (!shown || game !== shown.game) {
    shown = { game, ...(game?.create() ?? { stage: h("div", { class: "felt" }) }) };
    fill(document.getElementById("stage"), shown.stage);
    fill(document.getElementById("game"), game?.title ?? "Jumpbar");
  }
  drawHouse(state.house_name, state.logo, state.run);
  fill(document.getElementById("table-name"), state.table);
  document.getElementById("simulation").hidden = !state.simulated;
  shown.update?.(state);
  for (const watcher of watchers) watcher(state);
}

export function start() {
  follow("/api/v1/events", draw, "The dealer's word stands until this display is back.");
}
