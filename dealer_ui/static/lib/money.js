// @ts-check
// Writes integer cents as the table does, by the style that it sends: $1,200, 7,50 €, −$10.

/** @type {Api.Money} */
let inForce = {
  currency: "USD",
  locale: "en_US",
  chip_colours: {},
  style: {
    symbol: "$",
    before: "$",
    after: "",
    decimals: 2,
    decimal_mark: ".",
    group_mark: ",",
    group_digits: [3, 3],
  },
};
/** @type {Api.Money | null} */
let onTrial = null;

const style = () => (onTrial ?? inForce).style;

/** @param {Api.Money} money The state's. */
export function useCurrency(money) {
  inForce = money;
}

/**
 * Writes amounts as a draft of the settings would, until it is given null.
 * @param {Api.Money | null} money
 * @returns What was on trial before.
 */
export function tryCurrency(money) {
  const before = onTrial;
  onTrial = money;
  return before;
}

/** As `Currency.write`, with a minus that is easier to see. @param {number} cents */
export function asMoney(cents) {
  const { decimals, decimal_mark, group_mark, group_digits } = style();
  const [last, others] = group_digits;
  const [whole, part] = [Math.floor(Math.abs(cents) / 100), Math.abs(cents) % 100];
  let number = `${whole}`.replace(RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g"), group_mark);
  if (part) number += decimal_mark + `${part}`.padStart(2, "0").padEnd(decimals, "0");
  return `${cents < 0 ? "−" : ""}${partlyKeyed(number)}`;
}

/** @param {number} cents */
export function signedMoney(cents) {
  return `${cents > 0 ? "+" : ""}${asMoney(cents)}`;
}

/** The class that colours an amount. @param {number} cents */
export const toneOf = (cents) => ["loss", "", "win"][Math.sign(cents) + 1];

/** Yen and won have none. Play money may be counted in halves and quarters. */
export const hasMinorUnits = () => style().decimals > 0;

export const decimalMark = () => style().decimal_mark;

/**
 * An amount that is being keyed, such as "7.", with the currency's sign in its place.
 * @param {string} digits
 */
export const partlyKeyed = (digits) => `${style().before}${digits}${style().after}`;

/**
 * The cents of "7.50" or "1,000", with either mark before the cents, as keyboards differ. Null for
 * what could be meant two ways, such as "1.000" where the point is the decimal mark.
 * @param {string} typed
 */
export function keyedCents(typed) {
  const [, whole, part = ""] = typed.match(/^(.*?)(?:\D(\d{0,2}))?$/) ?? [];
  const grouped = /^[1-9]\d{0,2}(\D\d{2,3})*\D\d{3}$/.test(whole) && !whole.includes(decimalMark());
  if (!(grouped || /^\d*$/.test(whole)) || (part && !hasMinorUnits())) return null;
  return Number(whole.replace(/\D/g, "")) * 100 + Number(part.padEnd(2, "0"));
}

/** The currency's sign, which play money lacks. */
export const currencySign = () => style().symbol;

/** The colour that the house gave this chip, if it gave one. @param {number} cents */
export const chipColour = (cents) => (onTrial ?? inForce).chip_colours[cents];

/** @param {number[]} amounts */
export const sum = (amounts) => amounts.reduce((total, cents) => total + cents, 0);
