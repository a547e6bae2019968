// @ts-check
// A sheet of keys, such as the menu: the usual ones in sight, and the rest by group, one tap away.

import { button, h } from "./dom.js";
import { closingKey, sheet } from "./sheet.js";

const MAX_KEYS = 10;

/**
 * Keys of one `group` fold into one key, which lists them.
 * @typedef {{ label: string, onTap: () => unknown, group?: string }} SheetKey
 */

/**
 * Write a key that cannot always apply as `applies && { label, onTap }`, and it is left out.
 * @param {string} title
 * @param {(SheetKey | false | null | undefined | 0 | "")[]} keys
 * @param {string} [about] A line above the keys.
 * @param {() => void} [onBack]
 */
export function keySheet(title, keys, about, onBack) {
  const groups = grouped(keys.filter((key) => !!key));
  const single = groups.filter(([, held]) => held.length === 1).map(([, [key]]) => key);
  const folded = groups.filter(([, held]) => held.length > 1);
  if (groups.length > MAX_KEYS) {
    folded.push(["Other", single.splice(MAX_KEYS - folded.length - 1)]);
  }

  /** @param {[string, SheetKey[]]} group */
  function groupKey([name, held]) {
    const labels = held.map((key) => key.label);
    const open = () => {
      dialog.close();
      const inside = held.map(({ label, onTap }) => ({ label, onTap }));
      keySheet(name, inside, undefined, () => keySheet(title, keys, about, onBack));
    };
    const listed = labels.map((label) => label.replaceAll(" ", "\u00a0"));
    const words = [h("span", {}, `${name} ›`), h("small", {}, listed.join(" · "))];
    return button(words, open, { "data-holds": JSON.stringify(labels) });
  }

  /** @type {(kind: string, most: number, children: Element[]) => unknown} */
  const block = (kind, most, children) => {
    const columns = Math.ceil(children.length / Math.ceil(children.length / most));
    return columns > 0 && h("div", { class: kind, style: { "--columns": columns } }, children);
  };
  const plain = single.map(({ label, onTap }) => closingKey(label, onTap));
  const body = h(
    "nav",
    { class: "stack key-sheet" },
    about && h("p", { class: "muted" }, about),
    block("keys", 4, plain),
    block("keys groups", folded.length > 4 ? 3 : 2, folded.map(groupKey)),
  );
  const dialog = sheet({ title, body, width: "68rem" });
  if (onBack) dialog.querySelector("h2")?.after(closingKey("Back", onBack));
}

/**
 * In the order of their first keys. A key with no group is a group by itself.
 * @param {SheetKey[]} keys
 */
function grouped(keys) {
  /** @type {Map<string, SheetKey[]>} */
  const groups = new Map();
  for (const key of keys) {
    const name = key.group ?? key.label;
    groups.set(name, [...(groups.get(name) ?? []), key]);
  }
  return [...groups];
}
