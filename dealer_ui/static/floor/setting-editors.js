// How each kind of setting is shown and entered.

import { chip } from "../lib/art.js";
import { button, h } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { askAmount, askDigits, choose, optionsFrom } from "../lib/sheet.js";
import { askChips } from "./chip-editor.js";
import { askText } from "./keyboard.js";

/** What an editor resolves to for a setting that is to be left out of the file. */
export const UNSAID = Symbol("unsaid");

const OTHER = "Other…";
const CURRENCIES = ["USD", "EUR", "GBP", "CAD", "AUD", "CHF", "JPY", "SEK", "MXN", "INR", "chips"];

export const currencyName = (code) => (code === "chips" ? "Play money" : code);

/** @param {Api.SettingField} field */
export function shown({ kind, value, unset }) {
  if (value === null || value === "") return unset;
  if (kind === "percent") return `${value}%`;
  if (kind === "amount") return asMoney(value);
  if (kind === "switch") return value ? "On" : "Off";
  if (kind === "currency") return currencyName(value);
  if (kind !== "chips") return value;
  return value.map(({ cents, colour }) => chip(cents, colour));
}

/** Resolves to the field's new value, to UNSAID, or to null if closed. */
export const askSetting = (field, draft) => EDITORS[field.kind](field, draft);

export async function askCurrency() {
  const options = optionsFrom([...CURRENCIES, OTHER], currencyName);
  const chosen = await choose("Currency", options, { columns: 4 });
  if (chosen !== OTHER) return chosen;
  return (await askText("The currency's three letters", { maxLength: 3 }))?.toUpperCase() ?? null;
}

const EDITORS = {
  amount: (field) => askAmount(field.label, asideOf(field)),
  chips: ({ value }) => askChips(value),
  choice: ({ label, options, help }) => choose(label, optionsFrom(options), { help }),
  currency: askCurrency,
  locale: askLocale,
  logo: askLogo,
  number: (field) => askTyped(field, /^\d{0,6}(\.\d{0,2})?$/, ".", (it) => `${Number(it) || 0}`),
  odds: (field) => askTyped(field, /^(\d{1,5}( to \d{0,5})?)?$/, " to ", asOdds),
  percent: (field) => EDITORS.number(field),
  switch: ({ value }) => !value,
  text: ({ label, value }) => askText(label, { maxLength: 40, start: value ?? "", optional: true }),
  time: (field) => askTyped(field, /^\d{0,2}(:\d{0,2})?$/, ":", asTime),
};

function asOdds(typed) {
  const [win, per] = typed.split(" to ");
  return `${win} to ${per || 1}`;
}

function asTime(typed) {
  const [hours, minutes = ""] = typed.split(":");
  return `${hours.padStart(2, "0")}:${minutes.padEnd(2, "0")}`;
}

async function askTyped(field, allowed, extra, finish) {
  const typed = await askDigits(field.label, { allowed, extra, aside: asideOf(field) });
  return typeof typed === "string" ? (typed ? finish(typed) : null) : typed;
}

const asideOf = (field) => (answer) => [
  h("p", { class: "figure" }, h("small", { class: "label" }, "Now "), shown(field)),
  h("p", { class: "muted" }, field.help),
  field.is_set && button("Use the default", () => answer(UNSAID)),
];

async function askLocale(_field, { locales }) {
  const label = (it) => (it === OTHER ? it : `${it}: ${locales[it]}`);
  const options = optionsFrom([...Object.keys(locales), OTHER], label);
  const chosen = await choose("How amounts are written", options, { columns: 3, width: "72rem" });
  if (chosen !== OTHER) return chosen;
  return askText("Language and country, such as pt-br", { capitalise: false });
}

function askLogo(_field, { logos }) {
  const key = (name) => ({ label: h("span", { class: "name" }, name), value: name });
  const options = [...logos.map(key), { label: "No logo", value: "" }];
  const help = "Pictures at the top level of a USB stick, or beside the settings file, show here.";
  return choose("Logo", options, { columns: 3, width: "72rem", help });
}
