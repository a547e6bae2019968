// The watch on the dice: a chart of what they have rolled, and the supervisor's decision.

import { die } from "../lib/art.js";
import { button, fill, h, stack, whenChanged } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { addView, closeView, Layer, openView } from "../shell/screen.js";
import { onState, preview, send } from "../shell/table.js";
import { diceHelp } from "./help.js";
import { askReason, askText } from "./keyboard.js";
import { BACK, fetchOrSay, page, rail } from "./parts.js";
import { isHalted } from "./session.js";

const KEEP_REASONS = ["Inspected and sound", "Measured and true", "Readings were at fault"];
const LEAST_TOP = 1.6;

let putOff = false;

onState(({ floor }) => {
  putOff &&= floor.dice_suspect;
});

export const openDice = () => openView(create);

// The alarm waits for the round to end, and never stops play by itself.
addView({
  layer: Layer.INTERRUPTION,
  when: (state) =>
    state.shift_open &&
    state.floor.dice_suspect &&
    !state.floor.in_play &&
    !putOff &&
    !isHalted(state),
  create,
});

function create() {
  const [title, name] = [h("h2"), h("p", { class: "name muted" })];
  const body = h("div", { class: "watch" });
  const change = button("Change dice", changeDice);
  const keep = button("Keep these dice", keepDice);
  const later = button("Later", () => {
    putOff = true;
    closeView();
  });
  const draw = whenChanged(async (_version, suspect) => {
    const tally = await fetchOrSay("/floor/dice");
    const readings = tally && (await fetchOrSay("/floor/readings"));
    if (tally) fill(body, chart(tally), meter(tally, suspect), readings && shares(readings));
  });

  function update({ floor, version }) {
    const suspect = floor.dice_suspect;
    fill(title, suspect ? "These dice may be loaded" : "The dice in play");
    fill(name, floor.dice_set);
    [change.hidden, keep.hidden, later.hidden] = [suspect, !suspect, !suspect];
    draw(version, suspect);
    return suspect ? { label: "Change dice", hint: "Supervisor", onTap: changeDice } : BACK;
  }

  return {
    stage: page("dice", [title, name], body),
    rail: rail(change, keep, later),
    update,
    help: diceHelp,
  };
}

function chart({ rolls, faces, doubles }) {
  const bars = [
    ...faces.map((seen, index) => ({ label: die(index + 1), seen, fair: rolls / 3 })),
    { label: h("span", {}, "Doubles"), seen: doubles, fair: rolls / 6 },
  ];
  // Heights are in multiples of what fair dice would give, so that one line serves every bar.
  const times = ({ seen, fair }) => (fair ? seen / fair : 0);
  const top = Math.max(LEAST_TOP, ...bars.map(times));
  const column = (bar) => {
    const plot = h("div", { class: "plot", style: { "--height": times(bar) / top } }, h("i"));
    return h("li", {}, plot, bar.label, h("b", {}, bar.seen));
  };
  const label = "How often each face, and a double, has come up";
  const style = { "--fair": 1 / top };
  return h("ol", { class: "chart", "aria-label": label, style }, bars.map(column));
}

function meter({ rolls, towards_alarm }, suspect) {
  const fair = `Fair dice keep near the line: ${Math.round(rolls / 3)} a face, ${Math.round(rolls / 6)} doubles.`;
  const meaning = suspect
    ? "Fewer than 1 fair set in 1,000 ever raises this alarm."
    : "There is no alarm on these dice.";
  return stack(
    h("p", {}, `${rolls.toLocaleString("en-US")} rolls. ${fair}`),
    h(
      "div",
      { class: "row" },
      h("span", { class: "label" }, "Evidence"),
      h("div", { class: "meter", style: { "--full": towards_alarm } }, h("i")),
      h("span", { class: "label" }, "Alarm"),
    ),
    h("p", { class: suspect ? "loss" : "muted" }, meaning),
  );
}

// Nothing, at a table where the dice are only ever keyed.
function shares({ all, lately, worse }) {
  if (!all.throws) return null;
  const share = (outcome, index) => {
    const after = index < 2 ? "," : "";
    const percent = (100 * all[outcome]) / all.throws;
    const digits = Number.isInteger(percent) ? 0 : 1;
    return h("span", {}, h("b", {}, `${percent.toFixed(digits)}%`), ` ${outcome}${after}`);
  };
  const span = all.throws === 1 ? "Last throw" : `Last ${all.throws} throws`;
  const warning =
    `Reading has worsened: ${lately.refused} of the last ${lately.throws} refused, ` +
    `${lately.corrected} corrected. Check the lens, the light and the dice.`;
  const outcomes = ["read", "refused", "corrected"].map(share);
  return h(
    "div",
    { class: "stack readings" },
    h("div", { class: "row" }, h("span", { class: "label" }, span), outcomes),
    worse && h("p", { class: "loss", role: "alert" }, warning),
  );
}

async function changeDice() {
  if (!(await preview({ type: "change_dice", dice_set: "?" })).ok) return;
  const dice_set = await askText("The new set's name or serial number");
  if (dice_set) await decide({ type: "change_dice", dice_set }, `Put ${dice_set} in play`);
}

async function keepDice() {
  if (!(await preview({ type: "keep_dice", reason: "?" })).ok) return;
  const reason = await askReason("Keep these dice", KEEP_REASONS);
  if (reason) await decide({ type: "keep_dice", reason }, `Keep these dice: ${reason}`);
}

async function decide(command, what) {
  if (!(await send(command, { what })).ok) return;
  closeView();
  toast("The watch on the dice starts afresh.");
}
