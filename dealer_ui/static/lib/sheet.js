// Sheets: a question that covers the table until it is answered or closed.

import { button, fill, h } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";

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
  dialog.addEventListener("click", () => dialog.open || ignoreSecondTap());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  ignoreSecondTap();
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog.sheet")) dialog.close();
}

/** A key in a sheet, which closes the sheet and then acts. */
export function closingKey(label, onTap, enabled = true) {
  const tap = ({ currentTarget }) => {
    currentTarget.closest("dialog").close();
    onTap();
  };
  return button(label, tap, { disabled: !enabled });
}

/** `build(answer)` gives the body. Resolves to what is passed to `answer`, or to null if closed. */
export function ask(title, build, width) {
  return new Promise((resolve) => {
    const answer = (value) => {
      resolve(value);
      dialog.close();
    };
    const dialog = sheet({ title, body: build(answer), width });
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** Asks for one of `options`, each `{ label, value }`. */
export function choose(title, options, { columns = 2, width } = {}) {
  const build = (answer) => {
    const key = ({ label, value }) => button(label, () => answer(value));
    return h("div", { class: "keys", style: { "--columns": columns } }, options.map(key));
  };
  return ask(title, build, width);
}

export const optionsFrom = (values, label = String) =>
  values.map((value) => ({ label: label(value), value }));

export const isSure = (title, label) => choose(title, [{ label, value: true }], { columns: 1 });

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

/** Asks for what matches `allowed` as it is typed, with `unit` shown before it. */
function askDigits(title, { allowed, unit = "", extra, done }) {
  const build = (answer) => {
    const entry = h("output", { class: "entry figure panel" }, `${unit}0`);
    let typed = "";
    const press = (key) => {
      const next = key === "back" ? typed.slice(0, -1) : typed + key;
      if (allowed.test(next)) typed = next;
      fill(entry, `${unit}${typed || 0}`);
    };
    const enter = button(done, () => answer(typed), { class: "primary" });
    return h("div", { class: "stack" }, entry, digitPad(press, extra), enter);
  };
  return ask(title, build, "36rem");
}

/** Resolves to cents, or null if closed. */
export async function askAmount(title) {
  const allowed = /^\d{0,7}(\.\d{0,2})?$/;
  const typed = await askDigits(title, { allowed, unit: "$", extra: ".", done: "Enter" });
  if (typed === null) return null;
  const [whole, part = ""] = typed.split(".");
  return Number(whole) * 100 + Number(part.padEnd(2, "0"));
}

/** Resolves to a whole number, which is 0 if closed. */
export async function askNumber(title) {
  return Number(await askDigits(title, { allowed: /^\d{0,7}$/, done: "Go" }));
}
