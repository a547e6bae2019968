// The table's chips: which there are, and the colour of each.

import { CLAYS, chip } from "../lib/art.js";
import { button, fill, h, keyGrid, stack } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { ask, askAmount, choose } from "../lib/sheet.js";

const MAX_KINDS = 10;
const REMOVE = "remove";

/** Takes and resolves to a list of `{ cents, colour }`; to null if closed. */
export function askChips(start) {
  let chips = start;
  const build = (answer) => {
    const keys = h("div", { class: "keys chip-keys", style: { "--columns": 4 } });
    const add = button("Add a chip", async () => edit(await askAmount("The chip's value")));
    const done = button("Done", () => answer(chips), { class: "primary" });

    async function edit(cents) {
      const others = chips.filter((it) => it.cents !== cents);
      const chosen = cents && (await askColour(cents, others.length < chips.length));
      if (!chosen) return;
      const kept = chosen === REMOVE ? [] : [{ cents, ...chosen }];
      chips = [...others, ...kept].sort((a, b) => a.cents - b.cents);
      draw();
    }
    function draw() {
      const key = ({ cents, colour }) =>
        button(labelled(cents, colour, asMoney(cents)), () => edit(cents));
      fill(keys, chips.map(key));
      add.disabled = chips.length >= MAX_KINDS;
      done.disabled = chips.length === 0;
    }

    draw();
    const actions = keyGrid(2, add, done);
    return stack(keys, actions);
  };
  return ask("Chips: tap one to colour or remove it", build, "68rem");
}

function askColour(cents, removable) {
  const option = ([name, colour]) => ({ label: labelled(cents, colour, name), value: { colour } });
  const options = [["Customary", null], ...Object.entries(CLAYS)].map(option);
  if (removable) options.push({ label: "Remove", value: REMOVE });
  return choose(`The ${asMoney(cents)} chip`, options, { columns: 4, width: "68rem" });
}

function labelled(cents, colour, words) {
  const picture = h("span", { "aria-hidden": true }, chip(cents, colour));
  return h("span", { class: "row chip-label" }, picture, words);
}
