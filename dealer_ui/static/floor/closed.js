// Between shifts: how the last count came out, and the next step towards opening.

import { fill, h, whenChanged } from "../lib/dom.js";
import { dollars } from "../lib/money.js";
import { addView, Layer } from "../shell/screen.js";
import { openShift } from "./counts.js";
import { fetchOrSay } from "./parts.js";
import { enrol } from "./roster.js";
import { isHalted, roster } from "./session.js";

addView({
  layer: Layer.INTERRUPTION,
  when: (state) => !state.shift_open && !state.held && !isHalted(state),
  create,
});

function create() {
  const title = h("h2", { class: "figure" });
  const advice = h("p", { class: "muted" });
  const result = h("div", { class: "floor-closing stack" });
  const showClosing = whenChanged(async (shift) => {
    const closing = shift > 0 && (await fetchOrSay("/floor/closing"));
    fill(result, closing?.shift && closingFigures(closing));
  });

  function update(state) {
    const { shift } = state.floor;
    const alone = roster().length < 2;
    showClosing(shift);
    fill(title, shift > 0 ? `Shift ${shift} is closed` : "A new table");
    if (alone) {
      fill(advice, "Two people sign every count. Enrol a dealer, and then open a shift together.");
      return { label: "Enrol a dealer", onTap: () => enrol("dealer") };
    }
    fill(advice, "To open a shift, name the dice and count the float.");
    return { label: "Open a shift", onTap: () => openShift(state) };
  }

  return { stage: h("section", { class: "notice felt" }, title, result, advice), update };
}

function closingFigures({ counted_cents, variance_cents }) {
  const size = dollars(Math.abs(variance_cents));
  const verdict = ["The tray balances", `Over by ${size}`].at(Math.sign(variance_cents));
  const line = (label, cents) => h("tr", {}, h("th", {}, label), h("td", {}, dollars(cents)));
  return [
    h(
      "table",
      { class: "ledger" },
      line("Counted", counted_cents),
      line("By the books", counted_cents - variance_cents),
    ),
    h(
      "p",
      { class: `figure ${variance_cents === 0 ? "win" : "loss"}` },
      variance_cents < 0 ? `Short by ${size}` : verdict,
    ),
  ];
}
