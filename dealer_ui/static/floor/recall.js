// Where Recall starts. Each game shows its own past, and registers here.

import { button, fill, h, stack } from "../lib/dom.js";
import { pager } from "../lib/pager.js";
import { ask, choose, digitPad } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { fetchOrSay } from "./parts.js";

const DAYS_BACK = 366;

const recalls = new Map();

/**
 * `open(latest, state, start)` shows the game's latest play, and resolves to false if there is none.
 * `latest` has the newest number of each unit, such as `round`, in the journal.
 * If `start` is given, it opens on that `{ number, row }` instead.
 */
export function addRecall(game, { label, unit, open }) {
  recalls.set(game, { label, unit, open });
}

/** Where else Recall can go from this game's, each as `{ label, open() }`. */
export function otherRecalls(game, latest, state) {
  const byTime = { label: "By time", open: () => openByTime(latest, state) };
  const others = otherGames(game, latest, state);
  if (others.length === 0) return [byTime];
  // One key, as the rail has no room for more.
  const find = async () => {
    const options = [byTime, ...others].map((it) => ({ label: it.label, value: it }));
    return (await choose("Recall", options))?.open();
  };
  return [{ label: "Find…", open: find }];
}

async function openByTime(latest, state) {
  const asked = await askTime();
  const start = asked && (await fetchOrSay(`/floor/recall/at?${new URLSearchParams(asked)}`));
  if (start) await recalls.get(start.game)?.open(latest, state, start);
}

/** Resolves to `{ time, day }`, or to null. With no day, it is the last time the clock showed so. */
function askTime() {
  const build = (answer) => {
    let [typed, day] = ["", null];
    const entry = h("output", { class: "entry figure panel" });
    const asked = () => ({ time: entry.value, ...(day && { day }) });
    const go = button("Go", () => answer(asked()), { class: "primary" });
    const press = (key) => {
      typed = key === "back" ? typed.slice(0, -1) : (typed + key).slice(0, 4);
      const digits = typed.padStart(4, "0");
      fill(entry, `${digits.slice(0, 2)}:${digits.slice(2)}`);
      go.disabled = !typed || !/^([01]\d|2[0-3])[0-5]\d$/.test(digits);
    };
    const days = pager("Day", showDay);
    function showDay(number) {
      day = number > DAYS_BACK ? null : daysAgo(DAYS_BACK - number);
      days.show(number, DAYS_BACK + 1, day?.slice(5) ?? "Latest");
    }
    press("back");
    showDay(DAYS_BACK + 1);
    const left = stack(entry, days.element, go);
    return h("div", { class: "floor-when halves" }, left, digitPad(press));
  };
  return ask("Time, on the 24-hour clock", build, "62rem");
}

function daysAgo(days) {
  const then = new Date();
  then.setDate(then.getDate() - days);
  const parts = [then.getFullYear(), then.getMonth() + 1, then.getDate()];
  return parts.map((it) => `${it}`.padStart(2, "0")).join("-");
}

function otherGames(game, latest, state) {
  return [...recalls]
    .filter(([name, { unit }]) => name !== game && latest[unit] > 0)
    .map(([, { label, open }]) => ({ label, open: () => open(latest, state) }));
}

/** Opens on whatever was played last, since that is what a dispute is about. */
export async function openRecall(state) {
  const latest = (await fetchOrSay("/floor/recall"))?.numbers;
  if (!latest || (await recalls.get(state.game)?.open(latest, state))) return;
  for (const other of otherGames(state.game, latest, state)) {
    if (await other.open()) return;
  }
  toast("Nothing has been played yet.");
}
