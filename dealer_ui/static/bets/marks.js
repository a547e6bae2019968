// @ts-check
// Marks a seat whose chips the bet camera cannot take as its bet, on both screens.

import { fitted, h } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";

const WORDS = { unsure: "Unsure", unequal: "Unequal", limit: "Limits", keyed: "Keyed" };

/** @param {Api.SeatFelt} felt */
export const holdsUp = (felt) => felt.kind !== "keyed";

/**
 * What the camera sees at each spot, under a word on what is wrong.
 * @param {Api.SeatFelt} felt
 * @param {Record<string, string>} names
 */
export function feltCard({ kind, spots }, names) {
  /** @param {string} wager */
  const line = (wager) => {
    const cents = spots[wager];
    const amount = cents === null ? "?" : asMoney(cents ?? 0);
    const isLine = wager === "jump" || wager === "out";
    return (isLine || wager in spots) && h("span", {}, h("span", {}, names[wager]), fitted(amount));
  };
  return h(
    "span",
    { class: "felt-card warning" },
    h("b", {}, WORDS[kind]),
    Object.keys(names).map(line),
  );
}

/** @param {Api.SeatFelt} felt */
export function feltTag(felt) {
  const words = holdsUp(felt) ? "Check chips" : "Chips differ";
  return h("span", { class: "felt-tag warning" }, fitted(words));
}

/**
 * The main button while a seat holds up the round.
 * @param {Api.CasinoView} casino
 * @param {(seat: number) => unknown} keySeat
 */
export function heldUp({ seats }, keySeat) {
  const { seat, felt } = seats.find((it) => it.felt && holdsUp(it.felt)) ?? {};
  if (!seat || !felt) return null;
  const hint = felt.kind === "unsure" ? "or clear the view" : "or mend the chips";
  return { label: `Key seat ${seat}`, hint, onTap: () => keySeat(seat) };
}
