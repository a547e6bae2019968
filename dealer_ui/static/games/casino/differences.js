// What a correction or a void leaves each seat, until it is paid, collected or written off.

import { sendSigned } from "../../floor/approval.js";
import { page, rail } from "../../floor/parts.js";
import { isHalted } from "../../floor/session.js";
import { button, fill, fitted, h, whenChanged } from "../../lib/dom.js";
import { dollars } from "../../lib/money.js";
import { addView, closeView, Layer, redraw } from "../../shell/screen.js";
import { onState } from "../../shell/table.js";

// How many may stay open without stopping play, because the dealer said "Later".
let putOff = 0;

onState(({ casino }) => {
  putOff = Math.min(putOff, casino.differences.length);
});

export function reopenDifferences() {
  putOff = 0;
  closeView();
}

addView({
  layer: Layer.INTERRUPTION,
  when: (state) => state.casino.differences.length > putOff && !isHalted(state),
  create,
});

function create() {
  const title = h("h2");
  const cards = h("div", { class: "cards" });
  const hint = h("p", { class: "muted" }, "Move the chips, then record it");
  const later = button("Later", null);
  const draw = whenChanged((seats, open) => {
    fill(title, `Round ${open[0].round}: differences`);
    fill(
      cards,
      seats.map((seat) =>
        card(
          seat,
          open.find((it) => it.seat === seat),
        ),
      ),
    );
  });

  function update({ casino }) {
    const ofRound = casino.differences.filter((it) => it.round === casino.differences[0].round);
    const open = ofRound.filter((it) => it === ofRound.find(({ seat }) => seat === it.seat));
    draw(
      casino.seats.map((it) => it.seat),
      open,
    );
    later.onclick = () => {
      putOff = casino.differences.length;
      redraw();
    };
    return { label: "All settled", hint: "Paid and collected", onTap: () => settleAll(open) };
  }

  return { stage: page("differences", [title, hint], cards), rail: rail(later), update };
}

function card(seat, difference) {
  const name = h("h3", { class: "label" }, `Seat ${seat}`);
  if (!difference) return h("div", { class: "card empty" }, name);
  const pays = difference.cents > 0;
  return h(
    "div",
    { class: "card felt", role: "group", "aria-label": `Seat ${seat}` },
    name,
    h(
      "p",
      { class: `amount ${pays ? "win" : "loss"}` },
      h("b", {}, pays ? "PAY" : "COLLECT"),
      fitted(dollars(Math.abs(difference.cents))),
    ),
    button(pays ? "Paid" : "Collected", () => resolve(difference)),
    button("Write off", () => resolve(difference, "written_off")),
  );
}

function resolve({ round, seat, cents }, how = cents > 0 ? "paid" : "collected") {
  const what = `Write off ${dollars(Math.abs(cents))} at seat ${seat}`;
  return sendSigned({ type: "resolve_difference", round, seat, how }, what);
}

async function settleAll(differences) {
  for (const difference of differences) {
    if (!(await resolve(difference)).ok) return;
  }
}
