// Between shifts: how the last count came out, and the next step towards opening.

import { button, fill, h, set, whenChanged } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { addView, Layer } from "../shell/screen.js";
import { send } from "../shell/table.js";
import { openShift } from "./counts.js";
import { closedHelp } from "./help.js";
import { fetchOrSay, rail } from "./parts.js";
import { openReports } from "./reports.js";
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
  const countFirst = button("Count the float first");
  const report = button("Report");
  const showClosing = whenChanged(async (shift) => {
    const closing = shift > 0 && (await fetchOrSay("/floor/closing"));
    fill(result, closing?.shift && closingFigures(closing));
  });

  function update(state) {
    const { shift, solo } = state.floor;
    set(countFirst, { hidden: !solo, onclick: () => openShift(state) });
    set(report, { hidden: !solo || shift === 0, onclick: () => openReports(state) });
    showClosing(shift);
    fill(title, shift > 0 ? `Shift ${shift} is closed` : "A new table");
    if (solo) {
      fill(advice, "You may open a shift with no count.");
      const open = () => send({ type: "open_shift" }, { what: "Open a shift with no count" });
      return { label: "Open a shift", onTap: open };
    }
    if (roster().length < 2) {
      fill(advice, "Two people sign every count. Enrol a dealer, and then open a shift together.");
      return { label: "Enrol a dealer", onTap: () => enrol("dealer") };
    }
    fill(advice, "To open a shift, name the dice and count the float.");
    return { label: "Open a shift", onTap: () => openShift(state) };
  }

  const stage = h("section", { class: "notice felt" }, title, result, advice);
  return { stage, rail: rail(report, countFirst), update, help: closedHelp };
}

function closingFigures({ counted_cents, variance_cents }) {
  if (counted_cents === null) return h("p", {}, "The tray was not counted.");
  const size = asMoney(Math.abs(variance_cents));
  const verdict = ["The tray balances", `Over by ${size}`].at(Math.sign(variance_cents));
  const line = (label, cents) => h("tr", {}, h("th", {}, label), h("td", {}, asMoney(cents)));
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
