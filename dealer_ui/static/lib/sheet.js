// Sheets: a question that covers the table until it is answered or closed.

import { button, fill, h, settle } from "./dom.js";
import { dollars } from "./money.js";

const SETTLE_MS = 200;
const MAX_DIGITS = 7;

/** Opens a sheet. Returns its <dialog>, which has `close()` and a "close" event. */
export function sheet({ title, body, actions = [], width = "52rem" }) {
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title, tabindex: -1, style: { "--width": width } },
    h(
      "div",
      { class: "row heading" },
      h("h2", {}, title),
      button("Close", () => dialog.close()),
    ),
    body,
    actions.length > 0 && h("div", { class: "row actions" }, actions),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  settle(dialog, SETTLE_MS);
  return dialog;
}

/** Asks for one of `options`, each `{ label, value }`. Resolves to its value, or null if closed. */
export function choose(title, options, { columns = 2, width } = {}) {
  return new Promise((resolve) => {
    const key = ({ label, value }) =>
      button(label, () => {
        resolve(value);
        dialog.close();
      });
    const body = h("div", { class: "keys", style: { "--columns": columns } }, options.map(key));
    const dialog = sheet({ title, body, width });
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** A telephone keypad. `onKey` gets a digit as a string, "back", or `extra`. */
export function digitPad(onKey, extra = null) {
  const key = (label) => (label ? button(label, () => onKey(label)) : h("span"));
  return h(
    "div",
    { class: "keys figure" },
    [..."123456789", extra, "0"].map(key),
    button("←", () => onKey("back"), { "aria-label": "Back" }),
  );
}

/** Asks for dollars and cents. Resolves to cents, or null if closed. */
export function askAmount(title) {
  return new Promise((resolve) => {
    const allowed = new RegExp(`^\\d{0,${MAX_DIGITS}}(\\.\\d{0,2})?$`);
    const entry = h("output", { class: "entry figure panel" }, dollars(0));
    let typed = "";
    const press = (key) => {
      const next = key === "back" ? typed.slice(0, -1) : typed + key;
      if (allowed.test(next)) typed = next;
      fill(entry, `$${typed || 0}`);
    };
    const enter = () => {
      const [whole, part = ""] = typed.split(".");
      resolve(Number(whole) * 100 + Number(part.padEnd(2, "0")));
      dialog.close();
    };
    const body = h(
      "div",
      { class: "stack" },
      entry,
      digitPad(press, "."),
      button("Enter", enter, { class: "primary" }),
    );
    const dialog = sheet({ title, body, width: "32rem" });
    dialog.addEventListener("close", () => resolve(null));
  });
}
