// Keys for names and position IDs, so that the system's own keyboard never pops up.

import { button, fill, h } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";

const ROWS = ["1234567890-+", "qwertyuiop:/", "asdfghjkl'.=", "zxcvbnm"];

/** Resolves to the text, or null if closed. A real keyboard, and pasting, work too. */
export function askText(title, { maxLength, capitalise = false }) {
  return new Promise((resolve) => {
    const field = h("input", {
      class: "panel",
      inputmode: "none",
      maxlength: maxLength,
      spellcheck: "false",
      "aria-label": title,
    });
    const keys = h("div", { class: "keys", style: { "--columns": 12 } });
    let shifted = capitalise;

    const done = () => {
      resolve(field.value.trim());
      dialog.close();
    };
    const shift = (on) => {
      if (on === shifted && keys.firstChild) return;
      shifted = on;
      const letters = [...ROWS.join("")].map((it) => (shifted ? it.toUpperCase() : it));
      fill(
        keys,
        letters.map((letter) => button(letter, () => write(field.value + letter))),
        button("Shift", () => shift(!shifted), { class: "wide", "aria-pressed": shifted }),
        button("Space", () => write(`${field.value} `), { class: "wide" }),
        button("←", () => write(field.value.slice(0, -1)), { "aria-label": "Back" }),
      );
    };
    const write = (text) => {
      field.value = text.slice(0, maxLength);
      if (capitalise) shift(/(^| )$/.test(field.value));
    };

    field.addEventListener("keydown", (event) => event.key === "Enter" && done());
    shift(shifted);
    const top = h("div", { class: "row" }, field, button("Done", done, { class: "primary" }));
    const dialog = sheet({
      title,
      body: h("div", { class: "stack bg-keyboard" }, top, keys),
      width: "74rem",
    });
    dialog.addEventListener("close", () => resolve(null));
    field.focus();
  });
}
