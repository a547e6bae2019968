// What the floor's views are built from: a titled page, a pager, and the way back.

import { button, fill, fitted, h } from "../lib/dom.js";
import { askNumber } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { closeView } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { refresh } from "./session.js";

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
