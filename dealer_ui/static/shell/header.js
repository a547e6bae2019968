// The header: the menu, who deals, faults with their advice, the simulation banner, and hold.

import { fill, h, part, set, stack, whenChanged } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";
import { addMenuEntry, openMenu } from "./menu.js";
import { send } from "./table.js";

export const bankedGames = new Set();
export const isBanked = (state) => bankedGames.has(state.game);

const hold = () => send({ type: "hold" }, { newest: true });
const mayHold = (state) => state.shift_open && !state.held;

addMenuEntry({
  label: "Hold play",
  order: 15,
  when: (state) => mayHold(state) && !isBanked(state),
  onTap: hold,
});

export function drawHeader(state, { gated }) {
  set(part("menu"), { disabled: gated, onclick: () => openMenu(state) });
  set(part("hold"), { hidden: gated || !mayHold(state) || !isBanked(state), onclick: hold });
  fill(part("dealer"), state.dealer ?? "No dealer");
  fill(part("status"), state.table);
  part("status").hidden = state.faults.length > 0;
  part("simulation").hidden = !state.simulated;
  drawFaults(state.faults);
}

const drawFaults = whenChanged((faults) => {
  const [first] = faults;
  const strip = set(part("faults"), { hidden: !first, onclick: () => listFaults(faults) });
  strip.classList.toggle("halting", Boolean(first?.halts));
  fill(strip, h("b", {}, faults.length > 1 ? faults.length : "!"), h("span", {}, first?.advice));
});

function listFaults(faults) {
  const item = ({ code, advice }) => h("p", {}, advice, " ", h("span", { class: "label" }, code));
  const body = stack(faults.map(item));
  sheet({ title: "Faults and warnings", body, width: "72rem" });
}
