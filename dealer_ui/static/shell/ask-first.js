// The one way to do what cannot be undone: check it, say what it will cost, and then send it.

import { button, h } from "../lib/dom.js";
import { ask } from "../lib/sheet.js";
import { preview, send } from "./table.js";

const DECLINED = { ok: false, status: 0, error: "Not done." };

/**
 * `what` names the act, `key` labels the key that does it, and `cost` says what follows: a
 * sentence, a list of them, or a function that makes either from the preview's `events` and `after`.
 * Where a PIN is needed, its sheet is the question. Resolves as `send` does.
 */
export async function askFirst(command, { what, cost = [], key = what, newest = false }) {
  const outcome = await preview(command, { newest });
  if (!outcome.ok) return outcome;
  const worded = typeof cost === "function" ? cost(outcome.events, outcome.after) : cost;
  const costs = [worded].flat().filter(Boolean);
  if (!outcome.needs_pin && !(await agrees(what, costs, key))) return DECLINED;
  return send(command, { what, costs, newest });
}

/** The question alone, for what is not a command. Resolves to true, or to null if closed. */
export function agrees(what, costs, key) {
  const build = (answer) =>
    h(
      "div",
      { class: "stack ask-first" },
      costs.map((sentence) => h("p", {}, sentence)),
      button(key, () => answer(true), { class: "danger" }),
    );
  return ask(`${what.replace(/\.$/, "")}?`, build, "60rem");
}
