// A keyboard of the screen's own. There is no text field, so the system's never pops up.

import { button, fill, h, keyGrid, set } from "../lib/dom.js";
import { choose, optionsFrom, sheet } from "../lib/sheet.js";

const OTHER = "Other…";
const PLAIN = "1234567890-+qwertyuiop:/asdfghjkl'.=zxcvbnm";
const ACCENTED = "àáâãäåæăçčðèéêëěęğìíîïłñńòóôõöøőřšşùúûüýžżþ";
const SYMBOLS = "1234567890-+!\"#$%&()*,:/;<>?@[\\]^_.=`{|}~'/";

/**
 * Asks for a line of text. Resolves to it, trimmed, or to null if closed. It begins as `start`,
 * and may be left empty if `optional`. `symbols` take the place of accents; `show` may hide it.
 * A real keyboard, and pasting, work too.
 */
export function askText(
  title,
  {
    maxLength = 24,
    capitalise = true,
    start = "",
    optional = false,
    symbols = false,
    show = (/** @type {string} */ it) => it,
  } = {},
) {
  return new Promise((resolve) => {
    let [typed, shifted, accented] = [start, false, false];
    const capital = () => (capitalise && /(^| )$/.test(typed)) !== shifted;
    const letter = (index) => {
      const small = (accented ? (symbols ? SYMBOLS : ACCENTED) : PLAIN)[index];
      return capital() ? small.toUpperCase() : small;
    };
    function write(text) {
      [typed, shifted, accented] = [text.slice(0, maxLength), false, false];
      draw();
    }
    function toggle(change) {
      ({ shifted = shifted, accented = accented } = change);
      draw();
    }
    function finish() {
      if (done.disabled) return;
      resolve(typed.trim());
      dialog.close();
    }

    const entry = h("output", { class: "entry panel" });
    const letters = [...PLAIN].map((_, index) => button(null, () => write(typed + letter(index))));
    const erase = button("←", () => write(typed.slice(0, -1)), { "aria-label": "Back" });
    const space = button("Space", () => write(`${typed} `), { class: "wide" });
    const shift = button("Shift", () => toggle({ shifted: !shifted }), { class: "wide" });
    const accents = button(symbols ? "?_@" : "àé", () => toggle({ accented: !accented }));
    const done = button("Done", finish, { class: "primary" });

    function draw() {
      fill(entry, show(typed));
      for (const [index, key] of letters.entries()) fill(key, letter(index));
      set(shift, { "aria-pressed": capital() });
      set(accents, { "aria-pressed": accented });
      done.disabled = !optional && !typed.trim();
    }

    function onkeydown(event) {
      const next = event.key === "Backspace" ? typed.slice(0, -1) : typed + event.key;
      const types = event.key === "Backspace" || event.key.length === 1;
      if (event.ctrlKey || event.metaKey || !(types || event.key === "Enter")) return;
      event.preventDefault();
      types ? write(next) : finish();
    }
    const onpaste = (event) => write(typed + event.clipboardData.getData("text").trim());

    const body = h(
      "div",
      { class: "keyboard stack" },
      h("div", { class: "row" }, entry, erase, done),
      keyGrid(12, letters, shift, space, accents),
    );
    draw();
    const dialog = set(sheet({ title, body, width: "76rem" }), { onkeydown });
    document.addEventListener("paste", onpaste);
    dialog.addEventListener("close", () => {
      document.removeEventListener("paste", onpaste);
      resolve(null);
    });
  });
}

/** Why a ruling is made: one of the usual reasons, or the supervisor's own words. */
export async function askReason(ruling, usual) {
  const title = `${ruling}: why?`;
  const reason = await choose(title, optionsFrom([...usual, OTHER]));
  return reason === OTHER ? askText(title, { maxLength: 40 }) : reason;
}
