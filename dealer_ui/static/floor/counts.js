// Counting chips by denomination: the opener, fills, credits, and the blind closing count.

import { chip } from "../lib/art.js";
import { button, fill, h, set } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { choose, digitPad } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { askFirst } from "../shell/ask-first.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { currentState, preview, request, send } from "../shell/table.js";
import { askPin } from "./approval.js";
import { countHelp } from "./help.js";
import { askText } from "./keyboard.js";
import { page, rail } from "./parts.js";
import { signedIn } from "./session.js";

const USUAL_DIGITS = 3;
const MAX_DIGITS = 5;
const NEWEST = { newest: true };

export async function openShift({ floor }) {
  const dice_set = floor.solo ? "" : await askDiceSet(floor.dice_set);
  if (dice_set === null) return;
  count({
    title: `Opening count, shift ${floor.shift + 1}`,
    note: dice_set && `Dice: ${dice_set}`,
    sign: (count, total) =>
      send({ type: "open_shift", count, dice_set }, { what: `Open the shift with ${total}` }),
  });
}

async function askDiceSet(last) {
  const options = [
    { label: "A new set", value: "new" },
    { label: `Still ${last}`, value: "same" },
  ];
  const answer = last ? await choose("Which dice?", options, { columns: 1 }) : "new";
  if (answer === "new") return askText("The dice set's name or serial number");
  return answer && last;
}

export async function moveChips(type) {
  const oneChip = { [currentState().floor.chips_cents[0]]: 1 };
  const mayBook = async (slip) => (await preview({ type, slip, count: oneChip }, NEWEST)).ok;
  const slip = (await mayBook("(to come)")) && (await askText(`The ${type} slip's number`));
  if (!slip || !(await mayBook(slip))) return;
  count({
    title: type === "fill" ? "Fill: chips from the cage" : "Credit: chips to the cage",
    note: `Slip ${slip}`,
    partial: true,
    async sign(count, total) {
      const what = `A ${type} of ${total}, slip ${slip}`;
      const answer = await send({ type, slip, count }, { what });
      if (answer.ok) toast(`The ${type} of ${total} is booked.`);
      return answer;
    },
  });
}

export async function closeShift({ floor }) {
  const uncounted = { type: "close_shift" };
  if (!(await preview(floor.solo ? uncounted : { ...uncounted, count: {} })).ok) return;
  const counting = !floor.solo || (floor.counted && (await askWhetherToCount()));
  if (counting) {
    const alone = (count, total) =>
      send({ ...uncounted, count }, { what: `Close the shift with ${total}` });
    const sign = floor.solo ? alone : signClosing;
    count({ title: `Closing count, shift ${floor.shift}`, note: "Blind", sign });
  } else if (counting !== null) {
    const cost = "The tray is not counted. Book any cash-outs first: a closed shift takes no more.";
    await askFirst(uncounted, { what: "Close the shift", cost });
  }
}

function askWhetherToCount() {
  const options = [
    { label: "Count the tray", value: true },
    { label: "Close without counting", value: false },
  ];
  return choose("Close the shift", options);
}

// A session may be hours old, so both people give their PINs now.
async function signClosing(count, total) {
  const [name, what] = [signedIn(), `Close the shift with ${total}`];
  const first = await askPin({ title: "Sign the count", what, names: [name], chosen: name }, (it) =>
    request("/api/v1/session", it),
  );
  return first.ok ? send({ type: "close_shift", count }, { what }) : first;
}

/** A `partial` count may leave denominations out. `sign(count, total)` resolves to an answer. */
function count({ title, note, partial = false, sign }) {
  const tally = countingSheet(currentState().floor.chips_cents);
  const total = h("output", { class: "figure" });
  const stage = page(
    "count",
    [h("h2", {}, title), h("p", { class: "name muted" }, note)],
    tally.element,
    h(
      "footer",
      { class: "spread" },
      h("p", { class: "muted" }, "Over 999? Tap the chip first."),
      total,
    ),
  );
  const keys = rail(digitPad(tally.press, "Next"), button("Cancel", closeView));

  async function submit() {
    if ((await sign(tally.counted(), asMoney(tally.cents()))).ok) closeView();
  }
  function update({ floor }) {
    tally.draw();
    fill(total, asMoney(tally.cents()));
    const ready = partial ? tally.cents() > 0 : tally.complete();
    if (!ready) return { label: "Next chip", onTap: () => tally.press("Next") };
    return { label: "Sign", hint: !floor.solo && "Two people", onTap: submit };
  }
  openView(() => ({ stage, rail: keys, update, help: countHelp }));
}

function countingSheet(chipsCents) {
  const counts = chipsCents.map(() => null);
  let [at, digits, limit] = [0, 0, USUAL_DIGITS];

  function select(index, digitsBeforeMovingOn) {
    [at, digits, limit] = [index, 0, digitsBeforeMovingOn];
    redraw();
  }

  function press(key) {
    if (key === "Next") {
      counts[at] ??= 0;
    } else {
      const before = digits > 0 || key === "back" ? (counts[at] ?? 0) : 0;
      counts[at] = typeDigit(before, key);
      digits = key === "back" ? `${counts[at] || ""}`.length : digits + 1;
    }
    // After the last chip comes any that was skipped.
    const next = at + 1 < counts.length ? at + 1 : counts.indexOf(null);
    if ((key === "Next" || digits === limit) && next >= 0) select(next, USUAL_DIGITS);
    else redraw();
  }

  const rows = chipsCents.map((cents, index) => {
    const [number, worth] = [h("span", { class: "figure" }), h("small")];
    const key = button([chip(cents), number, worth], () => select(index, MAX_DIGITS));
    return { key, number, worth };
  });

  function draw() {
    for (const [index, { key, number, worth }] of rows.entries()) {
      set(key, { "aria-pressed": index === at });
      fill(number, counts[index] === null ? "–" : `×${counts[index]}`);
      fill(worth, counts[index] ? asMoney(counts[index] * chipsCents[index]) : "");
    }
  }

  const style = { "--rows": Math.min(5, Math.ceil(rows.length / 2)) };
  return {
    element: h(
      "div",
      { class: "denominations abreast", style },
      rows.map((it) => it.key),
    ),
    press,
    draw,
    complete: () => !counts.includes(null),
    cents: () => chipsCents.reduce((sum, cents, index) => sum + cents * counts[index], 0),
    counted: () =>
      Object.fromEntries(chipsCents.map((cents, index) => [cents, counts[index] ?? 0])),
  };
}

function typeDigit(number, key) {
  if (key === "back") return Math.floor(number / 10);
  return `${number}`.length < MAX_DIGITS ? 10 * number + Number(key) : number;
}
