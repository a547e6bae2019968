// @ts-check
// The keys that set one seat's bet. They stay up, so that each further seat takes two taps:
// the seat and its stake, or, going round the table, a stake and its side bet.
//
// A key fixes its seat and its amount when it is tapped. The rest of the bet is read when the
// command's turn comes, so a slow table ends with the same bets as a quick one.

import { fill, h } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { redraw } from "../../shell/screen.js";
import { currentState, isAnswering, send } from "../../shell/table.js";
import { betKeys } from "./amount-keys.js";
import { betRail, OF_ONE_SEAT } from "./bet-rail.js";
import { offeredIn } from "./words.js";

/**
 * The keys' stay at one seat. The stake goes by the wager "jump".
 * @typedef {object} Visit
 * @property {number} seat
 * @property {Record<string, number>} unanswered Amounts on their way to the table, by wager.
 * @property {string[]} keyed The wagers that have been given an amount.
 * @property {boolean} [staked]
 * @property {boolean} [complete] It has its stake and side bet, so a stake is the next seat's.
 * @property {Api.Bet | null} [draft] Refused only for a part that it kept, which a key may mend.
 */

/** @type {(casino: Api.CasinoView, wager: string, cents: number) => boolean} */
function allows(casino, wager, cents) {
  const side = casino.side_bets.find((it) => it.wager === wager);
  const { min_cents, max_cents, step_cents } = (side ?? casino).limits;
  if (side && cents === 0) return true;
  return cents >= min_cents && cents <= max_cents && (cents - min_cents) % step_cents === 0;
}

/** @type {(casino: Api.CasinoView, seat: number) => Api.Bet | null} */
const standingAt = ({ seats }, seat) => seats[seat - 1].bet ?? seats[seat - 1].last_bet;

/**
 * A new stake keeps the seat's side bets, and a side bet brings back its last stake.
 * @type {(casino: Api.CasinoView, visit: Visit, wager: string, cents: number) => Api.Command | null}
 */
function commandFor(casino, visit, wager, cents) {
  const standing = standingAt(casino, visit.seat);
  const from = standing && (visit.draft ?? standing);
  /** @type {Record<string, number | undefined>} */
  const wanted = { jump: from?.stake_cents, ...from?.side_cents, [wager]: cents };
  const { jump } = wanted;
  if (jump === undefined) return null;
  const sides = offeredIn(casino).map((it) => [it.wager, wanted[it.wager] ?? 0]);
  const side_cents = Object.fromEntries(sides);
  if (allows(casino, wager, cents)) {
    const fits = [["jump", jump], ...sides].every(([on, it]) => allows(casino, `${on}`, +it));
    visit.draft = fits ? null : { stake_cents: jump, side_cents };
  }
  visit.keyed.push(wager);
  // A side bet that the bet camera could not read must not pass for none.
  const { felt } = casino.seats[visit.seat - 1];
  const unread = offeredIn(casino).find(
    (it) => felt?.trouble && felt.spots[it.wager] === null && !visit.keyed.includes(it.wager),
  );
  if (unread) {
    visit.draft = { stake_cents: jump, side_cents };
    toast(`Now key ${unread.name}: the camera is unsure of it.`);
    return null;
  }
  const stakes = { jump_cents: jump, out_cents: jump, side_cents };
  return { type: "place_bet", seat: visit.seat, ...stakes, rest_to_follow: true };
}

export function betPad() {
  /** @type {Visit | null} */
  let visit = null;

  /** @param {number | null} seat */
  function open(seat) {
    visit = seat === null ? null : { seat, unanswered: {}, keyed: [] };
    redraw();
  }

  /** @type {(here: Visit, wager: string, cents: number) => Promise<void>} */
  async function place(here, wager, cents) {
    here.unanswered[wager] = cents;
    await send(({ casino }) => commandFor(casino, here, wager, cents), OF_ONE_SEAT);
    if (here.unanswered[wager] === cents) delete here.unanswered[wager];
    redraw();
  }

  /** @param {number} cents */
  function setStake(cents) {
    if (visit?.complete) open(visit.seat + 1);
    if (!visit) return;
    visit.staked = allows(currentState().casino, "jump", cents);
    place(visit, "jump", cents);
  }

  /** @param {number} cents */
  function setSide(cents) {
    const { casino } = currentState();
    const wager = keys.sideIn(casino)?.wager;
    if (!visit || !wager) return;
    const leadsOn = offeredIn(casino).length === 1 && visit.seat < casino.seats.length;
    visit.complete = leadsOn && visit.staked && allows(casino, wager, cents);
    place(visit, wager, cents);
  }

  const rail = betRail({ setStake, setSide, close: () => open(null) });
  const element = h("section", { class: "bet-pad panel", "aria-label": "Bet" });
  const keys = betKeys(element, setStake, setSide);

  /**
   * Returns the seat that the keys are for and the one that gets the next stake, or null while
   * they are away.
   * @param {Api.CasinoView} casino
   * @param {boolean} takesBets
   */
  function update(casino, takesBets) {
    if (!takesBets || (visit && visit.seat > casino.seats.length)) visit = null;
    element.hidden = rail.element.hidden = !visit;
    if (!visit) return null;
    const { seat, unanswered, complete = false } = visit;
    const [side, { bet, player }] = [keys.sideIn(casino), casino.seats[seat - 1]];
    const mayBePlaying = Boolean(standingAt(casino, seat)) || isAnswering();
    fill(keys.heading, complete ? `Now seat ${seat + 1}` : "Jump & Out");
    keys.heading.classList.toggle("leads-on", complete);
    const stake = complete ? casino.seats[seat].bet?.stake_cents : bet?.stake_cents;
    const onSide = side && (unanswered[side.wager] ?? (bet && (bet.side_cents[side.wager] ?? 0)));
    const ofStake = { chosen: (!complete && unanswered.jump) || stake };
    keys.show(casino, casino.limits, ofStake, { chosen: onSide, disabled: !mayBePlaying });
    rail.show({ seat, player, complete, mayBePlaying }, casino.limits, side);
    return { seat, next: complete ? seat + 1 : null };
  }

  return { element, rail: rail.element, open, update };
}
