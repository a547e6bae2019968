// Highs on the dealer's screen.

import { addRecall } from "/static/floor/recall.js";
import { h } from "/static/lib/dom.js";
import { signedMoney } from "/static/lib/money.js";
import { toast } from "/static/lib/toast.js";
import { dicePanel } from "/static/shell/dice-panel.js";
import { addGameKey } from "/static/shell/game-key.js";
import { addView } from "/static/shell/screen.js";
import { request, send } from "/static/shell/table.js";

function mainButton({ stake_cents, due_cents }) {
  const key = (label, command) => ({ label, onTap: () => send(command) });
  if (due_cents) return key(`Paid ${signedMoney(due_cents)}`, { type: "highs_pay" });
  if (stake_cents) return key("Roll", { type: "arm_roll" });
  return key("Stake", { type: "highs_stake", cents: 1000 });
}

function create() {
  const dice = dicePanel();
  const update = (state) => dice.update(state) ?? mainButton(state.highs);
  return { stage: h("h2", {}, "Eight or more wins"), rail: dice.element, update };
}

async function recall(latest) {
  const { 0: decided } = await request(`/highs/coups/${latest.coup}`);
  toast(`Coup ${latest.coup} was ${decided.faces.join("–")}`);
  return true;
}

addView({ when: (state) => state.game === "highs", create });
addRecall("highs", { label: "Highs", unit: "coup", open: recall });
addGameKey("highs", "Play Highs");
