// @ts-check
// Help: what the screen in view is for, in its own words.

import { h } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";
import { addMenuEntry } from "./menu.js";
import { helpInView } from "./screen.js";

/** @typedef {{ title: string, lines: ([name: string, words: string] | false)[] }} Help */

addMenuEntry({ label: "Help", order: 18, when: helpInView, onTap: openHelp });

function openHelp() {
  const { title, lines } = /** @type {Help} */ (helpInView());
  const rows = lines
    .filter((it) => it !== false)
    .map(([name, words]) => [h("dt", {}, name), h("dd", {}, words)]);
  sheet({ title, body: h("dl", { class: "help" }, rows), width: "76rem" });
}
