// Between games: who joins, who leaves, the box's partner, the order, and the end of the night.

import { askReason, askText } from "../../floor/keyboard.js";
import { button, fill, h, keyGrid, stack } from "../../lib/dom.js";
import { nameTag } from "../../lib/names.js";
import { ask, choose, closingKey, optionsFrom, sheet } from "../../lib/sheet.js";
import { currentState, send } from "../../shell/table.js";
import { isPossible, rule } from "../backgammon/rulings.js";
import { standings } from "./cards.js";
import { MAX_PLAYERS, teamOf } from "./words.js";

export const askName = (title, names, others = []) =>
  choose(title, [...optionsFrom(names, (it) => nameTag(it, names)), ...others], {
    columns: 4,
    width: "72rem",
  });

export function openPlayers() {
  const { table } = currentState().chouette;
  const { lineup, customs } = table;
  const keys = stack(
    closingKey("A player joins", join, lineup.order.length < MAX_PLAYERS),
    closingKey("A player leaves", () => leave(lineup)),
    customs.partners && closingKey("Box's partner", () => choosePartner(lineup)),
    closingKey("Set the order", () => setOrder(lineup)),
    closingKey("Close the chouette", closeChouette),
  );
  const body = h("div", { class: "bg-columns halves" }, standings(table), keys);
  sheet({ title: "Players", body, width: "68rem" });
}

export async function join() {
  const { lineup, won_cents } = currentState().chouette.table;
  const away = Object.keys(won_cents).filter((name) => !lineup.order.includes(name));
  const fresh = [{ label: "Someone new…", value: "" }];
  const known = away.length > 0 ? await askName("Who joins?", away.slice(-15), fresh) : "";
  const name = known === "" ? await askText("The new player's name") : known;
  if (name) await send({ type: "ch_join", name });
}

async function leave({ order }) {
  if (!(await isPossible({ type: "ch_leave", name: order[0] }))) return;
  const name = await askName("Who leaves?", order);
  if (name) await rule({ type: "ch_leave", name }, `${name} settles and leaves`);
}

async function choosePartner(lineup) {
  if (!(await isPossible({ type: "ch_choose_partner", name: teamOf(lineup).at(-1) }))) return;
  const alone = lineup.partner ? [{ label: "No partner", value: "" }] : [];
  const name = await askName("The box's partner", teamOf(lineup).slice(1), alone);
  if (name !== null) await send({ type: "ch_choose_partner", name: name || null });
}

export const closeChouette = () => rule({ type: "ch_close" }, "Settle up and close");

async function setOrder({ order }) {
  const names = await askOrder(order);
  const reasons = ["Entered in the wrong order", "After a correction", "Agreed by the players"];
  const reason = names && (await askReason("Set the order", reasons));
  if (reason) await rule({ type: "ch_set_order", names, reason }, "Set the order");
}

/** Resolves to the names in the order tapped. */
function askOrder(names) {
  const build = (answer) => {
    const chosen = [];
    const said = h("p", { class: "panel ch-order", role: "status" });
    const draw = () => fill(said, chosen.join(", ") || "Tap the box, the captain, then the queue");
    const pick = (name, key) => {
      key.disabled = true;
      if (chosen.push(name) === names.length) answer(chosen);
      draw();
    };
    const key = (name) => button(nameTag(name, names), (event) => pick(name, event.currentTarget));
    draw();
    const keys = keyGrid(4, names.map(key));
    return stack(said, keys);
  };
  return ask("The order of play", build, "72rem");
}
