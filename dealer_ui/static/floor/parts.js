// What the floor's views are built from: a titled page, a pager, and the way back.

import { button, fill, fitted, h } from "../lib/dom.js";
import { digitPad, sheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { closeView } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { refresh } from "./session.js";

const MAX_NUMBER_DIGITS = 7;

export const BACK = { label: "Back to the table", onTap: closeView };

export function page(kind, heading, ...body) {
  return h("section", { class: `floor floor-${kind} panel` }, h("header", {}, heading), body);
}

export const rail = (...keys) => h("div", { class: "floor-rail" }, keys);

/** GETs `url`. Resolves to null, having said why, if it is refused. */
export async function fetchOrSay(url) {
  const answer = await request(url);
  if (answer.ok) return answer;
  if (answer.status === 401) await refresh();
  toast(answer.error, { refusal: true });
  return null;
}

/** Keys to go back, on, or straight to a number. `show(at, last)` counts from 1. */
export function pager(name, onGo) {
  let [at, last] = [1, 1];
  const noun = name.toLowerCase();
  const back = button("‹", () => onGo(at - 1), { "aria-label": `Previous ${noun}` });
  const on = button("›", () => onGo(at + 1), { "aria-label": `Next ${noun}` });
  const number = h("span", { class: "number" });
  const jump = async () => {
    const wanted = await askNumber(`Go to ${noun} (1 to ${last})`);
    if (wanted) onGo(Math.min(wanted, last));
  };
  const middle = button([h("small", {}, name), number], jump, { class: "jump" });

  function show(now, most, shownAs = `${now}`) {
    [at, last] = [now, most];
    back.disabled = at <= 1;
    on.disabled = at >= last;
    middle.disabled = last <= 1;
    fill(number, fitted(shownAs));
  }

  return { element: h("div", { class: "keys pager" }, back, middle, on), show };
}

function askNumber(title) {
  return new Promise((resolve) => {
    const entry = h("output", { class: "entry figure panel" }, "0");
    let number = 0;
    const press = (key) => {
      number = typeDigit(number, key, MAX_NUMBER_DIGITS);
      fill(entry, number);
    };
    const go = () => {
      resolve(number);
      dialog.close();
    };
    const body = h("div", { class: "stack" }, entry, digitPad(press));
    body.append(button("Go", go, { class: "primary" }));
    const dialog = sheet({ title, body, width: "36rem" });
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** `number` after one key of the keypad. */
export function typeDigit(number, key, maxDigits) {
  if (key === "back") return Math.floor(number / 10);
  return `${number}`.length < maxDigits ? 10 * number + Number(key) : number;
}

export const asOptions = (labels) => labels.map((label) => ({ label, value: label }));
