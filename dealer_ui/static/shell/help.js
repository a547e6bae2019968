// @ts-check
// Help, which explains the screen in view, and the way to Practice.

import { button, h, part } from "../lib/dom.js";
import { ROOT } from "../lib/request.js";
import { sheet } from "../lib/sheet.js";
import { addMenuEntry } from "./menu.js";
import { helpInView } from "./screen.js";

/** @typedef {{ title: string, lines: ([name: string, words: string] | false)[] }} Help */

/**
 * A view's `help`, where it is the same in every state.
 * @type {(title: string, lines: Record<string, string>) => () => Help}
 */
export const fixedHelp = (title, lines) => () => ({ title, lines: Object.entries(lines) });

addMenuEntry({ label: "Help", order: 18, when: helpInView, onTap: openHelp });
addMenuEntry({
  label: "Practice",
  order: 19,
  // The panel stays live behind Practice, and its Roll would start a round on bets that are down.
  when: ({ floor }) => !ROOT && !floor.in_play && !floor.bets_down,
  onTap: () => location.assign("/practice"),
});

// Before anyone has signed in the menu is shut, so Help has a key of its own.
part("header").append(button("Help", openHelp, { id: "help" }));

function openHelp() {
  const { title, lines } = /** @type {Help} */ (helpInView());
  const rows = lines
    .filter((it) => it !== false)
    .map(([name, words]) => [h("dt", {}, name), h("dd", {}, words)]);
  sheet({ title, body: h("dl", { class: "explained" }, rows), width: "76rem" });
}
