// Opens a chouette: who plays and in what order, for how much, and under which options.

import { askText } from "../../floor/keyboard.js";
import { button, keyGrid, whenChanged } from "../../lib/dom.js";
import { nameTag } from "../../lib/names.js";
import { choose } from "../../lib/sheet.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { setupHelp } from "../backgammon/help.js";
import { declaredKeys } from "../backgammon/options.js";
import { twoLines } from "../backgammon/panels.js";
import { optionKeys, playKeys, stakeKeys, termsPage, usualStake } from "../backgammon/setup.js";
import { MAX_PLAYERS, MIN_PLAYERS, termsOf } from "./words.js";

const PLACES = ["Box", "Captain", "3rd", "4th", "5th", "6th", "7th", "8th"];

/** The last chouette's players and terms are offered again. */
function firstForm({ house, customs, table }) {
  if (!table) {
    const stake_cents = usualStake(house);
    return { names: [], stake_cents, options: house.options, customs, mode: "moves" };
  }
  const { terms, mode } = table.board;
  const { stake_cents, options } = terms;
  return { names: table.lineup.order, stake_cents, options, customs: table.customs, mode };
}

export function setupView() {
  const { stage, rail, show } = termsPage("New chouette", "ch-setup");
  let form = null;

  const change = (fields) => {
    form = { ...form, ...fields };
    redraw();
  };
  const draw = whenChanged((shown, house) => {
    const rows = {
      Players: nameKeys(shown.names, change),
      Stake: stakeKeys(shown, house, change),
      Play: playKeys(shown, change, () => moreKeys(form, change)),
    };
    show(rows, shown, termsOf(currentState(), shown, shown.customs));
  });

  function update({ chouette }) {
    form ??= firstForm(chouette);
    draw(form, chouette.house);
    if (form.names.length < MIN_PLAYERS) {
      return {
        label: "Add a player",
        hint: "Three to eight",
        onTap: () => add(form.names, change),
      };
    }
    return { label: "Open chouette", onTap: () => send({ type: "ch_open", ...form }) };
  }

  return { stage, rail, update, help: () => setupHelp("chouette") };
}

async function add(names, change) {
  const name = await askText(`${PLACES[names.length]}: the player's name`);
  if (name) change({ names: [...names, name] });
}

async function edit(names, place, change) {
  const without = names.toSpliced(place, 1);
  const moved = (label, to) => ({ label, value: without.toSpliced(to, 0, names[place]) });
  const chosen = await choose(names[place], [
    ...(place > 0 ? [moved("Put in the box", 0), moved("Move up", place - 1)] : []),
    { label: "Rename", value: "rename" },
    { label: "Remove", value: without },
  ]);
  const name = chosen === "rename" && (await askText("The player's name"));
  if (name) change({ names: names.with(place, name) });
  else if (Array.isArray(chosen)) change({ names: chosen });
}

function nameKeys(names, change) {
  const key = (_, place) => {
    if (place < names.length) {
      const label = twoLines(nameTag(names[place], names), PLACES[place]);
      return button(label, () => edit(names, place, change));
    }
    const next = place === names.length;
    return button(next ? "Add…" : PLACES[place], () => add(names, change), { disabled: !next });
  };
  return keyGrid(MAX_PLAYERS / 2, PLACES.map(key));
}

function moreKeys(form, change) {
  const set = (customs) => change({ customs });
  return [
    optionKeys(form, change),
    declaredKeys(currentState().chouette.options, form.customs, set),
  ];
}
