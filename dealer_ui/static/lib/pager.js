// Keys to go back, on, or straight to a number.

import { button, fill, fitted, h } from "./dom.js";
import { askNumber } from "./sheet.js";

/** `show(at, last)` counts from 1. */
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
  const middle = button([h("small", { class: "small-print" }, name), number], jump, {
    class: "jump",
  });

  function show(now, most, shownAs = `${now}`) {
    [at, last] = [now, most];
    back.disabled = at <= 1;
    on.disabled = at >= last;
    middle.disabled = last <= 1;
    fill(number, fitted(shownAs));
  }

  return { element: h("div", { class: "keys pager" }, back, middle, on), show };
}
