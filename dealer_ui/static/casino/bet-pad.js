// The keys that set one seat's bet. They stay up, so that each further seat takes two taps.

import { button, fill, h, whenChanged } from "../lib/dom.js";
import { dollars } from "../lib/money.js";
import { askAmount } from "../lib/sheet.js";
import { send } from "../shell/table.js";
import { rangeText } from "./words.js";

const STAKE_KEYS = 20;
const DOUBLES_KEYS = 9;
// Multiples of the minimum, in the order that players ask for them.
const USUAL_MULTIPLES = [2, 5, 10, 3, 4, 20, 15, 6, 8, 25, 30, 40, 50, 100, 12, 60, 80, 200, 7, 9];

/** Every legal stake if there are keys enough; otherwise the limits and the usual ones between. */
function stakesOnKeys({ min_cents, max_cents, step_cents }, keys) {
  const count = Math.floor((max_cents - min_cents) / step_cents) + 1;
  const stake = (index) => min_cents + index * step_cents;
  if (count <= keys) return Array.from({ length: count }, (_, index) => stake(index));
  const usual = USUAL_MULTIPLES.map((times) => times * min_cents).filter(
    (cents) => cents < stake(count - 1) && (cents - min_cents) % step_cents === 0,
  );
  return [min_cents, stake(count - 1), ...usual].slice(0, keys).sort((a, b) => a - b);
}

function place(seat, stake_cents, doubles_cents) {
  const bet = { jump_cents: stake_cents, out_cents: stake_cents, doubles_cents };
  return send({ type: "place_bet", seat, ...bet });
}

export function betPad(close) {
  const element = h("section", { class: "bet-pad panel", "aria-label": "Bet" });
  const rail = h("section", { class: "bet-rail panel", "aria-label": "Seat" });

  const update = whenChanged(({ seat, bet, last_bet }, limits, doublesLimits) => {
    // Doubles is never bet alone, so it brings back the seat's last stake, or waits for one.
    const stake = (bet ?? last_bet)?.stake_cents;
    const setStake = (cents) => place(seat, cents, bet?.doubles_cents ?? 0);
    const setDoubles = (cents) => place(seat, stake, cents);
    const doubles = [0, ...stakesOnKeys(doublesLimits, DOUBLES_KEYS)];
    fill(
      element,
      h("h2", { class: "label" }, "Jump & Out"),
      amountKeys("Jump and Out", stakesOnKeys(limits, STAKE_KEYS), bet?.stake_cents, setStake),
      h("h2", { class: "label" }, "Dbls"),
      amountKeys("Doubles", doubles, bet?.doubles_cents, stake && setDoubles),
    );
    const other = (title, choose) => async () => {
      const cents = await askAmount(title);
      if (cents !== null) await choose(cents);
    };
    const leave = async () => (await send({ type: "leave_seat", seat })).ok && close();
    fill(
      rail,
      h("h2", {}, `Seat ${seat}`),
      h(
        "p",
        { class: "muted" },
        "Limits ",
        rangeText(limits),
        h("br"),
        "Doubles ",
        rangeText(doublesLimits),
      ),
      button("Other stake", other("Jump and Out", setStake)),
      button("Other Doubles", other("Doubles", setDoubles), { disabled: !stake }),
      button("No bet", () => send({ type: "clear_bet", seat }), { disabled: !bet }),
      button("Player left", leave, { disabled: !stake }),
      button("Done", close, { class: "wide" }),
    );
  });

  return { element, rail, update };
}

function amountKeys(wager, amounts, chosen, choose) {
  const key = (cents) => {
    const text = cents ? dollars(cents) : "None";
    return button(text, () => choose(cents), {
      disabled: !choose,
      "aria-label": `${wager} ${text}`,
      "aria-pressed": cents === chosen,
      style: { "--length": text.length },
    });
  };
  return h("div", { class: "keys" }, amounts.map(key));
}
