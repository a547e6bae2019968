// Writes integer cents as the table's locale would: $1,200, 7,50 €, −$10.

let formats;
let colours;

/** Takes the state's `money`. */
export function useCurrency({ currency, locale, chip_colours }) {
  colours = chip_colours;
  if (formats?.key === `${currency} ${locale}`) return;
  const style = currency === "chips" ? {} : { style: "currency", currency };
  const withDecimals = (digits) =>
    new Intl.NumberFormat(locale.replaceAll("_", "-"), {
      ...style,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  const decimals = style.currency ? withDecimals().resolvedOptions().maximumFractionDigits : 2;
  const [whole, part] = [0, Math.max(2, decimals)].map(withDecimals);
  formats = { key: `${currency} ${locale}`, whole, part, minorUnits: decimals > 0 };
}

useCurrency({ currency: "USD", locale: "en_US", chip_colours: {} });

export function asMoney(cents) {
  const written = (cents % 100 ? formats.part : formats.whole).format(Math.abs(cents) / 100);
  return `${cents < 0 ? "−" : ""}${written}`;
}

export function signedMoney(cents) {
  return `${cents > 0 ? "+" : ""}${asMoney(cents)}`;
}

/** Yen and won have none. Play money may be counted in halves and quarters. */
export const hasMinorUnits = () => formats.minorUnits;

export const decimalMark = () =>
  formats.part.formatToParts(0.5).find((part) => part.type === "decimal").value;

/** An amount that is being keyed, such as "7.", with the currency's sign in its place. */
export function partlyKeyed(digits) {
  const written = (part) => (part.type === "integer" ? digits : part.value);
  return formats.whole.formatToParts(0).map(written).join("");
}

/**
 * The cents of "7.50" or "1,000", with either mark before the cents, as keyboards differ. Null for
 * what could be meant two ways, such as "1.000" where the point is the decimal mark.
 */
export function keyedCents(typed) {
  const [, whole, part = ""] = typed.match(/^(.*?)(?:\D(\d{0,2}))?$/);
  const grouped = /^[1-9]\d{0,2}(\D\d{2,3})*\D\d{3}$/.test(whole) && !whole.includes(decimalMark());
  if (!(grouped || /^\d*$/.test(whole)) || (part && !hasMinorUnits())) return null;
  return Number(whole.replace(/\D/g, "")) * 100 + Number(part.padEnd(2, "0"));
}

/** The currency's sign, which play money lacks. */
export const currencySign = () =>
  formats.whole.formatToParts(1).find((part) => part.type === "currency")?.value ?? "";

/** The colour that the house gave this chip, if it gave one. */
export const chipColour = (cents) => colours[cents];

export const sum = (amounts) => amounts.reduce((total, cents) => total + cents, 0);
