// Sheets: a question that covers the table until it is answered or closed.

import { button, fill, h, keyGrid, stack } from "./dom.js";
import { decimalMark, hasMinorUnits, keyedCents, partlyKeyed } from "./money.js";

/**
 * Opens a sheet. Returns its <dialog>, which has `close()` and a "close" event.
 * @param {{ title: string, body: unknown, actions?: unknown[], width?: string }} parts
 */
export function sheet({ title, body, actions = [], width = "52rem" }) {
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title, tabindex: -1, style: { "--width": width } },
    h(
      "div",
      { class: "spread heading" },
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

/**
 * `build(answer)` gives the body. Resolves to what is passed to `answer`, or to null if closed.
 * @template [Value=any]
 * @param {string} title
 * @param {(answer: (value: Value) => void) => unknown} build
 * @param {string} [width]
 * @returns {Promise<Value | null>}
 */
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

/**
 * Asks for one of `options`.
 * @template Value
 * @param {string} title
 * @param {{ label: unknown, value: Value }[]} options
 * @param {{ columns?: number, width?: string, help?: unknown }} [looks]
 * @returns {Promise<Value | null>}
 */
export function choose(title, options, { columns = 2, width, help } = {}) {
  const build = (answer) => {
    const key = ({ label, value }) => button(label, () => answer(value));
    const keys = keyGrid(columns, options.map(key));
    return help ? stack(h("p", { class: "muted" }, help), keys) : keys;
  };
  return ask(title, build, width);
}

/** @type {<V>(values: V[], label?: (value: V) => unknown) => { label: unknown, value: V }[]} */
export const optionsFrom = (values, label = String) =>
  values.map((value) => ({ label: label(value), value }));

const pads = new WeakMap();

/**
 * A telephone keypad. `onKey` gets a digit as a string, "back", or `extra`. A keyboard's point or
 * comma counts as `extra`, unless the pad `keepsMarks` as they are typed.
 * @param {(key: string) => unknown} onKey
 * @param {string | null} extra
 */
export function digitPad(onKey, extra = null, keepsMarks = false) {
  const key = (label) => (label ? button(label.trim(), () => onKey(label)) : h("span"));
  const pad = h(
    "div",
    { class: "keys figure digit-pad" },
    [..."123456789", extra, "0"].map(key),
    button("←", () => onKey("back"), { "aria-label": "Back" }),
  );
  pads.set(pad, { onKey, extra, keepsMarks });
  return pad;
}

// A real keyboard works whichever pad is on top.
addEventListener("keydown", (event) => {
  const top = [...document.querySelectorAll("body, dialog[open]")].at(-1);
  const { onKey, extra, keepsMarks } = pads.get(top.querySelector(".digit-pad")) ?? {};
  if (!onKey || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if ((keepsMarks ? /^[\d.,]$/ : /^\d$/).test(event.key)) onKey(event.key);
  else if (event.key === "Backspace") onKey("back");
  else if (extra && /^[.,:]$/.test(event.key)) onKey(extra);
  else if (event.key === "Enter" && event.target === top)
    top.querySelector(".digit-pad ~ .primary")?.click();
  else return;
  event.preventDefault();
});

/**
 * Asks for what matches `allowed` as it is typed. `show(typed)` writes it, and `aside(answer)`
 * gives what stands beside the keys. With `read(typed)`, marks stay as typed, the answer is what it
 * gives, and nothing can be entered while that is null.
 */
export function askDigits(title, { allowed, extra, show = String, done = "Enter", aside, read }) {
  const build = (answer) => {
    const entry = h("output", { class: "entry figure panel" }, show("0"));
    let keys = [];
    const press = (key) => {
      const next = key === "back" ? keys.slice(0, -1) : [...keys, key];
      if (allowed.test(next.join(""))) keys = next;
      fill(entry, show(keys.join("") || "0"));
      enter.disabled = value() === null;
    };
    const value = () => (read ?? String)(keys.join(""));
    const enter = button(done, () => answer(value()), { class: "primary" });
    const pad = stack(entry, digitPad(press, extra, Boolean(read)), enter);
    if (!aside) return pad;
    return h("div", { class: "beside" }, stack(aside(answer)), pad);
  };
  return ask(title, build, aside ? "64rem" : "36rem");
}

/** Resolves to cents, to what `aside` answers, or to null if closed. */
export function askAmount(title, aside) {
  const allowed = /^(?!\d{9})[^a-z]{0,13}$/;
  const extra = hasMinorUnits() ? decimalMark() : null;
  return askDigits(title, { allowed, extra, show: partlyKeyed, aside, read: keyedCents });
}

/** Resolves to a whole number, which is 0 if closed. */
export async function askNumber(title) {
  return Number(await askDigits(title, { allowed: /^\d{0,7}$/, done: "Go" }));
}
