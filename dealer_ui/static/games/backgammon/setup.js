// Opens a sitting: who plays, for how much, and under which options.

import { askText } from "../../floor/keyboard.js";
import { button, fill, h, keyGrid, set, whenChanged } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { askAmount, choose, closingKey, optionsFrom, sheet } from "../../lib/sheet.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { disc } from "./cards.js";
import { askClock } from "./clock-keys.js";
import { PLAYERS } from "./geometry.js";
import { setupHelp } from "./help.js";
import { declaredKeys, optionWords } from "./options.js";
import { twoLines } from "./panels.js";
import { COLOURS } from "./pieces.js";
import { takeHomePanel } from "./take-home.js";
import { clockOf, optionsOf, stakeOf } from "./words.js";

const [RESERVE_PER_POINT_S, MONEY_RESERVE_S] = [120, 300];
const STAKE_KEYS = 7;
const USUAL_STAKE = 1000;
const STAKES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map((it) => it * 100);
const LENGTHS = [0, 1, 3, 5, 7, 9, 11];
const OTHER_LENGTHS = [2, 4, 6, 8, 10, 13, 15, 17, 19, 21, 23, 25];

let drawOptions = null;

/** The page on which terms are agreed. `show` takes each row's keys by its label. */
export function termsPage(title, kind = "") {
  const stage = h("section", { class: `bg-setup ${kind} felt`, "aria-label": title });
  const rail = h("section", { class: "bg-terms panel", "aria-label": "Terms" });
  const row = ([label, keys]) => [h("h2", { class: "label" }, label), keys];
  const line = (words) => h("p", {}, words);
  function show(rows, terms, agreed) {
    fill(stage, Object.entries(rows).map(row));
    fill(rail, h("h2", {}, stakeOf(terms)), agreed.map(line));
  }
  return { stage, rail, show };
}

export function setupView() {
  const { stage, rail, show } = termsPage("New sitting");
  const farewell = takeHomePanel("backgammon");
  let form = null;
  let touched = false;

  const change = (fields) => {
    form = { ...form, ...fields };
    touched = true;
    redraw();
  };
  const draw = whenChanged((shown, house) => {
    const rows = {
      Players: nameKeys(shown, change),
      Stake: stakeKeys(shown, house, change),
      Match: lengthKeys(shown, change),
      Play: playKeys(shown, change, () => optionKeys(form, change)),
    };
    const terms = { ...house, ...shown };
    show(rows, terms, optionsOf(currentState(), terms, shown.clock));
  });

  function update({ backgammon: { house, number, last, options } }) {
    const stake_cents = usualStake(house);
    const usual = { stake_cents, options: house.options, mode: "moves", clock: null };
    form ??= { names: COLOURS, ...(last ? again(last, house, options) : usual) };
    const isMatch = form.options.match_length > 0;
    if (!isMatch && !form.stake_cents) form = { ...form, stake_cents };
    if (isMatch && form.clock) form = { ...form, clock: { ...form.clock, time_out: "single" } };
    draw(form, house);
    // The last sitting's code gives way to the next one's terms.
    rail.hidden = farewell.update(touched ? 0 : number);
    return { label: "Open sitting", onTap: () => send({ type: "bg_open_sitting", ...form }) };
  }

  return { stage, rail: [rail, farewell.element], update, help: () => setupHelp("sitting") };
}

/** A match sets aside the options for money, and its usual reserve follows its length. */
function again({ terms: { stake_cents, options }, mode, clock }, house, declared) {
  const { match_length } = options;
  const aside = declared.filter((it) => it.money_only && match_length);
  const usual_s = match_length ? RESERVE_PER_POINT_S * match_length : MONEY_RESERVE_S;
  return {
    stake_cents,
    options: {
      ...options,
      ...Object.fromEntries(aside.map(({ name }) => [name, house.options[name]])),
    },
    mode,
    clock: clock && { ...clock, reserve_s: clock.reserve_s === usual_s ? null : clock.reserve_s },
  };
}

export const usualStake = (house) =>
  Math.max(house.min_stake_cents, Math.min(USUAL_STAKE, house.max_stake_cents));

const toggle = (label, on, onTap) => button(label, onTap, { "aria-pressed": on });

/** Runs `then` on the answer, unless the question was closed. */
const asking = (ask, then) => async () => {
  const answer = await ask();
  if (answer !== null) then(answer);
};

function nameKeys({ names }, change) {
  const key = (player) => {
    const title = `${COLOURS[player]}'s name`;
    const ask = () => askText(title);
    const rename = (name) => change({ names: names.with(player, name) });
    const label = [disc(player), nameTag(names[player], names)];
    return button(label, asking(ask, rename), { "aria-label": `${title}: ${names[player]}` });
  };
  return keyGrid(2, PLAYERS.map(key));
}

export function stakeKeys({ stake_cents, options }, house, change) {
  const allowed = (cents) =>
    cents >= house.min_stake_cents &&
    cents <= house.max_stake_cents &&
    cents % house.smallest_chip_cents === 0;
  const free = options.match_length > 0 ? [0] : [];
  const usual = [...STAKES.filter(allowed).slice(0, STAKE_KEYS - free.length), ...free];
  const pick = (cents) => change({ stake_cents: cents });
  const key = (cents) =>
    toggle(
      cents ? asMoney(cents) : h("span", { class: "wrapped" }, "No stake"),
      cents === stake_cents,
      () => pick(cents),
    );
  const other = toggle(
    "Other",
    !usual.includes(stake_cents),
    asking(() => askAmount("Stake"), pick),
  );
  other.ariaLabel = "Other stake";
  return keyGrid(STAKE_KEYS + 1, usual.map(key), other);
}

function lengthKeys({ options }, change) {
  const pick = (match_length) => change({ options: { ...options, match_length } });
  const key = (length) =>
    toggle(length ? `To ${length}` : "None", length === options.match_length, () => pick(length));
  const ask = () => choose("Match to", optionsFrom(OTHER_LENGTHS), { columns: 4 });
  const other = toggle("Other", !LENGTHS.includes(options.match_length), asking(ask, pick));
  other.ariaLabel = "Other length";
  return keyGrid(LENGTHS.length + 1, LENGTHS.map(key), other);
}

export const optionKeys = ({ options }, change) =>
  declaredKeys(currentState().backgammon.options, options, (it) => change({ options: it }));

/** `moreKeys()` gives the keys that wait one tap away. A form with no `clock` has no key for one. */
export function playKeys({ options, mode, clock, customs }, change, moreKeys) {
  const quick = mode === "cube_and_result";
  const { backgammon, chouette } = currentState();
  const agreed = [
    ...optionWords(backgammon.options, options),
    ...optionWords(chouette.options, customs ?? {}),
  ];
  function openOptions() {
    const body = set(keyGrid(4), { class: "keys bg-options" });
    drawOptions = () => fill(body, moreKeys());
    drawOptions();
    sheet({ title: "Options", body, actions: [closingKey("Done", () => {})], width: "72rem" });
  }
  drawOptions?.();
  return keyGrid(
    clock === undefined ? 2 : 3,
    toggle("Cube and result only", quick, () =>
      change({ mode: quick ? "moves" : "cube_and_result" }),
    ),
    clock !== undefined &&
      button(
        twoLines("Clock", clock ? clockOf(clock) : "None"),
        asking(() => askClock(options.match_length), change),
      ),
    button(twoLines("Options", h("span", { class: "name" }, agreed.join(" · "))), openOptions, {
      class: "options",
    }),
  );
}
