// The keys that set one seat's bet. They stay up, so that each further seat takes two taps:
// the seat and its stake, or, going round the table, a stake and its side bet.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { redraw } from "../../shell/screen.js";
import { currentState, send } from "../../shell/table.js";
import { amountKeys, stakesOnKeys } from "./amount-keys.js";
import { betRail } from "./bet-rail.js";

const STAKE_KEYS = 20;
const SIDE_KEYS = 9;

const offeredIn = (casino) => casino.side_bets.filter((bet) => bet.offered);

/** `update(casino)` returns the seat that the keys are for, or null while they are away. */
export function betPad() {
  // `ledOn`: the keys came to this seat by themselves. `staked`: its stake has been keyed since.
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

  async function place(stake_cents, changed) {
    const [{ casino }, { seat }] = [currentState(), visit];
    const sides = { ...standingAt(casino, seat)?.side_cents, ...changed };
    const kept = offeredIn(casino).map(({ wager }) => [wager, sides[wager] ?? 0]);
    const bet = { stake_cents, side_cents: Object.fromEntries(kept) };
    const stakes = { jump_cents: stake_cents, out_cents: stake_cents, side_cents: bet.side_cents };
    sent.set(seat, bet);
    redraw();
    const { ok } = await send({ type: "place_bet", seat, ...stakes });
    if (!ok && visit?.seat === seat) visit.staked = false;
    if (sent.get(seat) === bet) sent.delete(seat);
    redraw();
  }
  function setStake(cents) {
    if (!visit) return;
    visit.staked = true;
    place(cents, {});
  }
  function setSide(cents) {
    const { casino } = currentState();
    const [offered, standing] = [offeredIn(casino), visit && standingAt(casino, visit.seat)];
    if (!standing) return;
    // A side bet is never made alone, so it brings back the seat's last stake.
    place(standing.stake_cents, { [offered[sideShown].wager]: cents });
    const complete = visit.staked && offered.length === 1;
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
