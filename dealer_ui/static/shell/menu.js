// The menu: everything that is not the next step of play.

import { h } from "../lib/dom.js";
import { closingKey, sheet } from "../lib/sheet.js";

const MAX_ROWS = 5;

const entries = [];

/** An entry is `{ label, onTap(state), when(state), order }`; lower orders come first. */
export function addMenuEntry(entry) {
  entries.push({ when: () => true, order: 50, ...entry });
  entries.sort((a, b) => a.order - b.order);
}

export function openMenu(state) {
  const key = ({ label, onTap }) => closingKey(label, () => onTap(state));
  const link = ({ label, href }) => h("a", { class: "button", href }, label);
  const keys = [...entries.filter((it) => it.when(state)).map(key), ...state.links.map(link)];
  const columns = Math.max(4, Math.ceil(keys.length / MAX_ROWS));
  const body = h("nav", { class: "keys menu", style: { "--columns": columns } }, keys);
  sheet({ title: "Menu", body, width: columns > 4 ? "78rem" : "68rem" });
}
