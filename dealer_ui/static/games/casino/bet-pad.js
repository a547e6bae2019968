// The keys that set one seat's bet. They stay up, so that each further seat takes two taps.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { dollars } from "../../lib/money.js";
import { askAmount } from "../../lib/sheet.js";
import { redraw } from "../../shell/screen.js";
import { send } from "../../shell/table.js";
import { rangeText } from "./words.js";

const STAKE_KEYS = 20;
const SIDE_KEYS = 9;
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

function place(seat, stake_cents, side_cents) {
  const bet = { jump_cents: stake_cents, out_cents: stake_cents, side_cents };
  return send({ type: "place_bet", seat, ...bet });
}

export function betPad(close) {
  const element = h("section", { class: "bet-pad panel", "aria-label": "Bet" });
  const rail = h("section", { class: "bet-rail panel", "aria-label": "Seat" });

  // There is one row of keys for side bets, and its heading steps through them.
  let shown = 0;
  function sideHeading(sideBets) {
    const { name, short_name } = sideBets[shown];
    if (sideBets.length === 1) return h("h2", { class: "label" }, short_name);
    const next = () => {
      shown = (shown + 1) % sideBets.length;
      redraw();
    };
    return button(short_name, next, { class: "side-bet", "aria-label": `${name}: next side bet` });
  }

  const draw = whenChanged(({ seat, bet, last_bet }, limits, sideBets, side) => {
    // A side bet is never made alone, so it brings back the seat's last stake, or waits for one.
    const stake = (bet ?? last_bet)?.stake_cents;
    const sides = bet?.side_cents ?? {};
    const setStake = (cents) => place(seat, cents, sides);
    const setSide = (cents) => place(seat, stake, { ...sides, [side.wager]: cents });
    const sideStakes = side && [0, ...stakesOnKeys(side.limits, SIDE_KEYS)];
    fill(
      element,
      h("h2", { class: "label" }, "Jump & Out"),
      amountKeys("Jump and Out", stakesOnKeys(limits, STAKE_KEYS), bet?.stake_cents, setStake),
      side && sideHeading(sideBets),
      side && amountKeys(side.name, sideStakes, bet && (sides[side.wager] ?? 0), stake && setSide),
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
        side && [h("br"), `${side.name} `, rangeText(side.limits)],
      ),
      button("Other stake", other("Jump and Out", setStake), { class: !side && "wide" }),
      side && button(`Other ${side.name}`, other(side.name, setSide), { disabled: !stake }),
      button("No bet", () => send({ type: "clear_bet", seat }), { disabled: !bet }),
      button("Player left", leave, { disabled: !stake }),
      button("Done", close, { class: "wide" }),
    );
  });

  function update(seat, { limits, side_bets }) {
    const offered = side_bets.filter((bet) => bet.offered);
    shown = shown < offered.length ? shown : 0;
    draw(seat, limits, offered, offered[shown]);
  }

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
