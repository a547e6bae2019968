// What shows while play is held for a supervisor, or halted because the journal cannot be trusted.

import { fill, h } from "../lib/dom.js";
import { diceView } from "./dice-panel.js";
import { fixedHelp } from "./help.js";
import { addView, Layer } from "./screen.js";
import { currentState, send } from "./table.js";

const halting = (state) => state.faults.find((fault) => fault.halts);

function release() {
  const costs = [`Held for: ${currentState().held}`];
  return send({ type: "release" }, { what: "Release the hold, and let play go on", costs });
}

function notice(title, reasonOf, advice, action) {
  const dice = diceView();
  const reason = h("p", { class: "reason" });
  const stage = h(
    "section",
    { class: "notice felt" },
    h("h2", { class: "figure" }, title),
    reason,
    h("p", { class: "muted" }, advice),
  );
  function update(state) {
    fill(reason, reasonOf(state));
    // A roll may still be armed, but nobody is to wait for it.
    dice.update({ ...state.dice, phase: state.dice.phase === "rolling" ? null : state.dice.phase });
    return action;
  }
  const help = fixedHelp(title, {
    Now: advice,
    Then: action ? "A supervisor looks, rules, and taps Release." : "Call the supervisor.",
    "The bets": "They stand. Play goes on from where it stopped.",
  });
  return { stage, rail: dice.element, update, help };
}

addView({
  layer: Layer.INTERRUPTION,
  when: halting,
  create: () =>
    notice(
      "Play has stopped",
      (state) => halting(state).advice,
      "Leave every chip where it is. Past rounds are under Recall, in the menu.",
    ),
});

addView({
  layer: Layer.INTERRUPTION,
  when: (state) => state.held,
  create: () =>
    notice(
      "Play is held",
      (state) => state.held,
      "Leave the dice and the chips as they lie. Past rounds are under Recall, in the menu.",
      { label: "Release", hint: "Supervisor", onTap: release },
    ),
});
