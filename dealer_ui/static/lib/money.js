// Writes integer cents as a dealer would: $1,200, $7.50, −$10.

export function dollars(cents) {
  const size = Math.abs(cents);
  const part = size % 100;
  const whole = ((size - part) / 100).toLocaleString("en-US");
  return `${cents < 0 ? "−" : ""}$${whole}${part ? `.${String(part).padStart(2, "0")}` : ""}`;
}

export function signedDollars(cents) {
  return `${cents > 0 ? "+" : ""}${dollars(cents)}`;
}

export const sum = (amounts) => amounts.reduce((total, cents) => total + cents, 0);
