// The keys that set one seat's bet. They stay up, so that each further seat takes two taps:
// the seat and its stake, or, going round the table, a stake and its side bet.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { amountKeys, SIDE_KEYS, STAKE_KEYS, stakesOnKeys } from "./amount-keys.js";
import { betRail } from "./bet-rail.js";

const offeredIn = (casino) => casino.side_bets.filter((bet) => bet.offered);

const allows = ({ min_cents, max_cents, step_cents }, cents) =>
  cents >= min_cents && cents <= max_cents && (cents - min_cents) % step_cents === 0;

/** The wagers of this bet that the limits rule out. The stake goes by "jump". */
function ruledOut(casino, { stake_cents, side_cents }) {
  const sides = offeredIn(casino).filter(
    ({ wager, limits }) => side_cents[wager] && !allows(limits, side_cents[wager]),
  );
  return [...(allows(casino.limits, stake_cents) ? [] : ["jump"]), ...sides.map((it) => it.wager)];
}

/** `update(casino)` returns the seat that the keys are for, or null while they are away. */
export function betPad() {
  // `ledOn`: the keys came to this seat by themselves. `staked`: its stake has been keyed since.
  // `draft`: a bet that was refused only for a part that it kept, which the next key may mend.
  let visit = null;
  let sideShown = 0;
  // Bets on their way to the table, by seat. A quick next tap builds on them.
  const sent = new Map();

  function open(seat, ledOn = false) {
    visit = seat === null ? null : { seat, ledOn, staked: false };
    redraw();
  }
  const betAt = ({ seats }, seat) => sent.get(seat) ?? seats[seat - 1].bet;
  /** What a change starts from, so that a new stake keeps the seat's side bets. */
  const standingAt = (casino, seat) => betAt(casino, seat) ?? casino.seats[seat - 1].last_bet;

  async function place(keyed, cents) {
    const [{ casino }, here] = [currentState(), visit];
    const { seat } = here;
    const standing = standingAt(casino, seat);
    const from = standing && (here.draft ?? standing);
    const stake_cents = keyed === "jump" ? cents : from.stake_cents;
    const sides = { ...from?.side_cents, [keyed]: cents };
    const kept = offeredIn(casino).map(({ wager }) => [wager, sides[wager] ?? 0]);
    const bet = { stake_cents, side_cents: Object.fromEntries(kept) };
    const stakes = { jump_cents: stake_cents, out_cents: stake_cents, side_cents: bet.side_cents };
    const faults = ruledOut(casino, bet);
    if (!faults.includes(keyed)) here.draft = faults.length > 0 ? bet : null;
    sent.set(seat, bet);
    redraw();
    const { ok } = await send({ type: "place_bet", seat, ...stakes, rest_to_follow: true });
    if (!ok && !here.draft) here.staked = false;
    if (sent.get(seat) === bet) sent.delete(seat);
    redraw();
  }
  function setStake(cents) {
    if (!visit) return;
    visit.staked = true;
    place("jump", cents);
  }
  function setSide(cents) {
    const { casino } = currentState();
    const [offered, standing] = [offeredIn(casino), visit && standingAt(casino, visit.seat)];
    if (!standing) return;
    // A side bet is never made alone, so it brings back the seat's last stake.
    place(offered[sideShown].wager, cents);
    const complete = visit.staked && !visit.draft && offered.length === 1;
    if (complete && visit.seat < casino.seats.length) open(visit.seat + 1, true);
  }

  const [stakeKeys, sideKeys] = [amountKeys(setStake), amountKeys(setSide)];
  const rail = betRail({ setStake, setSide, close: () => open(null) });
  const element = h("section", { class: "bet-pad panel", "aria-label": "Bet" });

  // There is one row of keys for side bets, and its heading steps through them.
  function sideHeading({ name, short_name }, count) {
    if (count === 1) return h("h2", { class: "label" }, short_name);
    const next = () => {
      sideShown = (sideShown + 1) % count;
      redraw();
    };
    return button(short_name, next, { class: "side-bet", "aria-label": `${name}: next side bet` });
  }
  const drawRows = whenChanged((side, count) =>
    fill(
      element,
      h("h2", { class: "label" }, "Jump & Out"),
      stakeKeys.element,
      side && [sideHeading(side, count), sideKeys.element],
    ),
  );

  function update(casino) {
    if (!casino.betting || visit?.seat > casino.seats.length) visit = null;
    element.hidden = rail.element.hidden = !visit;
    if (!visit) return null;
    const offered = offeredIn(casino);
    sideShown = sideShown < offered.length ? sideShown : 0;
    const [side, bet] = [offered[sideShown], betAt(casino, visit.seat)];
    const standing = standingAt(casino, visit.seat);
    drawRows(side, offered.length);
    const stakes = stakesOnKeys(casino.limits, STAKE_KEYS);
    stakeKeys.show("Jump and Out", stakes, { chosen: bet?.stake_cents });
    if (side) {
      // A second thought about the last seat's side bet must not land on this one.
      const disabled = !standing || (visit.ledOn && !visit.staked);
      const chosen = bet ? (bet.side_cents[side.wager] ?? 0) : null;
      sideKeys.show(side.name, [0, ...stakesOnKeys(side.limits, SIDE_KEYS)], { chosen, disabled });
    }
    const { seat, player } = casino.seats[visit.seat - 1];
    rail.show({ seat, player }, casino.limits, side, Boolean(standing));
    return seat;
  }

  return { element, rail: rail.element, open, update };
}
