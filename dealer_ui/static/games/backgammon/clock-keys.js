// The clock on the dealer's screen: pressing it, choosing its settings, and putting it right.

import { askReason } from "../../floor/keyboard.js";
import { button, fill, h, set } from "../../lib/dom.js";
import { choose, optionsFrom } from "../../lib/sheet.js";
import { currentState, send } from "../../shell/table.js";
import { disc } from "./cards.js";
import { clockFace, timeText } from "./clock.js";
import { PLAYERS } from "./geometry.js";
import { askPlayer } from "./questions.js";
import { rule, ruleWithReason } from "./rulings.js";
import { capital, LEVELS, shortName } from "./words.js";

const DELAYS_S = [0, 5, 8, 10, 11, 12, 15, 20];
const RESERVES_MIN = [1, 2, 3, 5, 8, 10, 14, 18, 22, 26, 30, 60];
const SECONDS_BACK = [10, 30, 60, 120];

let pressed = null;

// A press means the same whatever the dealer has entered meanwhile.
// A second finger that lands with the first is the same press.
export async function press(player) {
  if (pressed === player) return;
  pressed = player;
  await send({ type: "bg_press_clock", player }, { newest: true });
  pressed = null;
}

const pause = () => send({ type: "bg_pause_clock" }, { newest: true });

/** A clock acts as the finger lands, and means the same while its time runs. */
export const pressing = (player) => ({ "data-instant": true, "data-meaning": `Clock ${player}` });

/**
 * A key's label and what it does. The waiting player's press lets the same time run on.
 * @returns {[string, () => unknown]}
 */
export const pauseOrResume = ({ stopped, turn }) =>
  stopped === "pause" ? ["Resume clock", () => press(1 - turn)] : ["Pause clock", pause];

/** A large key for each player, for play without a board on the screen. */
export function clockKeys() {
  const faces = PLAYERS.map(clockFace);
  const names = PLAYERS.map(() => h("span", { class: "name" }));
  const key = (player) =>
    button(
      [h("span", { class: "row" }, disc(player), names[player]), " ", faces[player].element],
      () => press(player),
      pressing(player),
    );
  const pauseKey = button(null);
  const element = h("div", { class: "bg-clock-keys" }, PLAYERS.map(key), pauseKey);

  function update({ clock, names: both }) {
    for (const player of PLAYERS) {
      fill(names[player], shortName(both, player));
      faces[player].update(clock);
    }
    if (!clock) return;
    const [label, onclick] = pauseOrResume(clock);
    fill(set(pauseKey, { onclick, disabled: clock.turn === null }), label);
  }

  return { element, update };
}

/** Resolves to `{ clock }`, which is null for no clock; or to null if closed. */
export async function askClock(matchLength) {
  const usual = matchLength ? "2 minutes a point" : "5 minutes a game";
  const choice = await choose(
    "Clock",
    [
      { label: `12 seconds a move, and ${usual}`, value: "usual" },
      { label: "Other times…", value: "other" },
      { label: "No clock", value: "none" },
    ],
    { columns: 1 },
  );
  if (choice === null || choice === "none") return choice && { clock: null };
  const times = choice === "usual" ? { delay_s: 12 } : await askTimes();
  const time_out =
    times &&
    (matchLength
      ? "single"
      : await choose("A time-out loses the cube times a", optionsFrom(LEVELS, capital), {
          columns: 3,
        }));
  return time_out && { clock: { ...times, time_out } };
}

async function askTimes() {
  const pick = (title, values, unit) =>
    choose(
      title,
      optionsFrom(values, (it) => `${it} ${unit}`),
      { columns: 4 },
    );
  const delay_s = await pick("Delay for each move", DELAYS_S, "s");
  const minutes = delay_s === null ? null : await pick("Each reserve", RESERVES_MIN, "min");
  return minutes && { delay_s, reserve_s: 60 * minutes };
}

export async function setClock({ terms, clock, recent }) {
  const { match_length } = terms.options;
  const answer = await askClock(match_length);
  const command = { type: "bg_set_clock", ...answer };
  if (!answer) return;
  if (!(clock && match_length && recent.length > 0)) return send(command);
  const what = answer.clock ? "Start both reserves afresh" : "Take the clock away";
  return ruleWithReason(command, what, ["Wrong times", "Agreed by the players"]);
}

export async function giveTime({ names, clock }) {
  // The reserves are sent whole, so they must not run on meanwhile.
  if (clock.turn !== null && clock.stopped !== "pause" && !(await pause()).ok) return;
  const player = await askPlayer("Who gets time back?", names);
  const seconds =
    player !== null &&
    (await choose(
      "How much?",
      optionsFrom(SECONDS_BACK, (it) => timeText(1000 * it)),
      { columns: 4 },
    ));
  const reason = seconds && (await askReason("Give time", ["Missed press", "Dispute"]));
  if (!reason) return;
  const reserve_s = currentState().backgammon.sitting.clock.reserve_ms.map((ms, side) =>
    Math.max(1, Math.ceil(ms / 1000) + (side === player ? seconds : 0)),
  );
  const what = `Set ${names[player]}'s reserve to ${timeText(1000 * reserve_s[player])}`;
  await rule({ type: "bg_adjust_clock", reserve_s, reason }, what);
}
