// @ts-check
// What Settings and first run both say of a draft: its problem, with a key for each cure.

import { button, h } from "../lib/dom.js";
import { shown } from "./setting-editors.js";

/** @typedef {Record<string, any>} Changes By the fields' keys. Null leaves one unsaid. */

const MAX_CURES = 2;

/** @param {Api.SettingsDraft} draft */
export const fieldsOf = (draft) => draft.pages.flatMap((page) => page.fields);

/** @param {Api.SettingsDraft} draft @param {string} key */
export const fieldOf = (draft, key) =>
  /** @type {Api.SettingField} */ (fieldsOf(draft).find((it) => it.key === key));

/** @param {Api.SettingsDraft} draft @param {(cure: Changes) => unknown} apply */
export function problemOf(draft, apply) {
  if (!draft.problem) return null;
  const key = (/** @type {Changes} */ cure) => {
    const parts = Object.entries(cure).map(([name, value]) => {
      const field = fieldOf(draft, name);
      return `${field.label.toLowerCase()} to ${shown({ ...field, value })}`;
    });
    return button(`Set ${parts.join(", ")}`, () => apply(cure), { class: "cure" });
  };
  const { words, cures } = draft.problem;
  return [h("p", { class: "loss" }, words), cures.slice(0, MAX_CURES).map(key)];
}
