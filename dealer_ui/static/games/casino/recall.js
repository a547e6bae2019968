// Recall: any past round, a step at a time, with the photograph of each throw.

import { openPhoto } from "../../bets/photo.js";
import { BACK, fetchOrSay, page, rail } from "../../floor/parts.js";
import { photograph } from "../../floor/photograph.js";
import { addRecall, otherRecalls } from "../../floor/recall.js";
import { isHalted } from "../../floor/session.js";
import { button, fill, h, keyGrid } from "../../lib/dom.js";
import { asMoney, signedMoney, sum, toneOf } from "../../lib/money.js";
import { pager } from "../../lib/pager.js";
import { openView, redraw } from "../../shell/screen.js";
import { request } from "../../shell/table.js";
import { openCorrection, voidRound } from "./correction.js";
import { recallHelp } from "./help.js";
import { openRestake } from "./restake.js";
import { shortNames } from "./words.js";

const LONG_DETAIL_CHARS = 150;

addRecall("casino", { label: "Casino", unit: "round", open: openRounds });

async function openRounds(latest, state, start) {
  const round = start?.number ?? latest.round;
  // The newest may have bets down and not have begun.
  for (const number of [round, round - 1].filter((it) => it > 0)) {
    const recalled = await request(`/floor/rounds/${number}`);
    if (!recalled.ok) continue;
    const newest = round === latest.round ? number : latest.round;
    const view = recallView(recalled, newest, otherRecalls("casino", latest, state));
    openView(() => view);
    return true;
  }
  return false;
}

function recallView(first, newest, others) {
  let [recalled, at] = [first, first.steps.length];
  const steps = pager("Step", (step) => {
    at = step;
    redraw();
  });
  const rounds = pager("Round", async (number) => {
    const next = await fetchOrSay(`/floor/rounds/${number}`);
    if (next) [recalled, at] = [next, next.steps.length];
    redraw();
  });
  const correct = button("Correct", () => openCorrection(recalled.round));
  const strike = button("Void", () => voidRound(recalled.round));
  const stake = button("Stake", () => openRestake(recalled.round));
  const bets = button("Bets", () => {
    const late = recalled.steps[at - 1].late_photo;
    openPhoto(late ? "When the chips had changed" : "At No more bets", late ?? recalled.bets_photo);
  });
  const rulings = [correct, strike, stake];
  const keys = keyGrid(2, rulings, bets);
  const games = others.map(({ label, open }) => button(label, open));

  const [title, stamp, picture] = [h("h2"), h("p"), photograph()];
  const told = h("div", { class: "told stack", role: "status" });
  const ledger = h("table", { class: "ledger" });
  const stage = page("recall", [h("b", {}, "RECALL"), title, stamp], told, ledger, picture.element);

  function update(state) {
    const [step, now] = [recalled.steps[at - 1], recalled.steps.at(-1)];
    const isVoid = now.status === "void";
    steps.show(at, recalled.steps.length);
    rounds.show(recalled.round, newest);
    for (const key of rulings) key.hidden = !state.shift_open || isHalted(state);
    bets.hidden = !(step.late_photo ?? recalled.bets_photo);
    keys.hidden = bets.hidden && stake.hidden;
    fill(correct, isVoid ? "Restore" : "Correct");
    correct.disabled = now.rolls.length === 0 && !isVoid;
    strike.disabled = isVoid;
    fill(title, `Round ${recalled.round} · ${isVoid ? "VOID" : `Point ${step.point}`}`);
    fill(stamp, step.at);
    fill(told, account(step, `Step ${at} of ${recalled.steps.length}`));
    fill(ledger, ledgerOf(step, shortNames(state.casino)));
    picture.show(step.dice);
    return BACK;
  }

  return {
    stage,
    rail: rail(steps.element, rounds.element, keys, ...games),
    update,
    help: recallHelp,
  };
}

function account({ title, detail, signed_by, rolls }, place) {
  const thrown = rolls.map((roll) => roll.join("-")).join(", ");
  return [
    h("div", { class: "spread" }, h("h3", {}, title), h("p", { class: "muted" }, thrown)),
    h("p", { class: "name muted" }, `${place} · ${signed_by.join(" and ")}`),
    h("p", { class: detail.length > LONG_DETAIL_CHARS && "long" }, detail),
  ];
}

/** A ruling's step has one more column: what it left the house owing each seat. */
function ledgerOf({ seats, differences }, names) {
  const ruled = Object.keys(differences).length > 0;
  const titles = ["Seat", "Bet", ...Object.values(names), "Net", ...(ruled ? ["Change"] : [])];
  const row = ({ seat, player, bet, results, net_cents }) => {
    const side = bet ? sum(Object.values(bet.side_cents)) : 0;
    const amounts = [...Object.keys(names).map((wager) => results[wager]), net_cents];
    if (ruled) amounts.push(differences[seat]);
    const stake = h(
      "td",
      {},
      bet ? asMoney(bet.stake_cents) : "None",
      side > 0 && `+${asMoney(side)}`,
    );
    return h(
      "tr",
      {},
      h("td", { class: "name player" }, seat, player && ` ${player}`),
      stake,
      amounts.map(amount),
    );
  };
  return [
    h(
      "tr",
      {},
      titles.map((it) => h("th", {}, it)),
    ),
    seats.map(row),
  ];
}

function amount(cents) {
  if (cents === undefined) return h("td");
  return h("td", { class: toneOf(cents) }, signedMoney(cents));
}
