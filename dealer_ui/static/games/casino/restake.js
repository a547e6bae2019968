// @ts-check
// Correcting a stake: a wrong amount, a wrong seat, a missed bet, or one that was never made.

import { photoKey } from "../../bets/photo.js";
import { BACK, fetchOrSay, page, rail } from "../../floor/parts.js";
import { button, fill, fitted, h, whenChanged } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { pager } from "../../lib/pager.js";
import { askAmount, choose } from "../../lib/sheet.js";
import { openView, redraw } from "../../shell/screen.js";
import { betKeys } from "./amount-keys.js";
import { rule } from "./correction.js";
import { restakeHelp } from "./help.js";
import { shortNames, sideStakes } from "./words.js";

/** @type {Api.Bet} */
const NO_BET = { stake_cents: 0, side_cents: {} };

/**
 * @param {number} round
 * @param {number | null} seat The one to start on.
 */
export async function openRestake(round, seat = null) {
  const recalled = await fetchOrSay(`/floor/rounds/${round}`);
  const view = recalled && editor(recalled, seat);
  if (view) openView(() => view);
}

/**
 * Each amount asks at once for its signature. If that is closed, the next amount builds on it.
 * @param {Api.RecalledRound} recalled
 * @param {number | null} seat
 */
function editor({ round, limits, steps, bets_photo }, seat) {
  const { seats: played } = steps[steps.length - 1];
  /** @param {number | null} number */
  const entered = (number) => played.find((it) => it.seat === number);
  let draft = entered(seat)?.bet ?? NO_BET;
  /** @type {Api.CasinoView} */
  let casino;

  /** @param {number} number */
  function pick(number) {
    [seat, draft] = [number, entered(number)?.bet ?? NO_BET];
    redraw();
  }

  /**
   * @param {Api.Bet} bet
   * @param {number} at
   * @param {number | null} from_seat
   */
  function submit(bet, at = seat ?? 0, from_seat = null) {
    const { stake_cents: cents, side_cents } = bet;
    /** @type {Api.Command} */
    const command = {
      type: "correct_stake",
      round,
      seat: at,
      jump_cents: cents,
      out_cents: cents,
      side_cents,
      from_seat,
    };
    const stakes = [asMoney(cents), ...sideStakes(bet, shortNames(casino))].join(", ");
    const truth = cents ? `bet ${stakes}` : "had no bet";
    const what = `Round ${round}: seat ${at}${from_seat ? `, not ${from_seat},` : ""} ${truth}`;
    return rule(command, { what, key: "Correct it" }, "corrected");
  }

  /** @param {Partial<Api.Bet>} change */
  function key(change) {
    draft = { ...draft, ...change };
    redraw();
    if (draft.stake_cents) submit(draft);
  }
  /** @param {number} stake_cents */
  const setStake = (stake_cents) => key({ stake_cents });
  /** @param {number} cents */
  function setSide(cents) {
    const sides = Object.entries({ ...draft.side_cents, [`${keys.sideIn(casino)?.wager}`]: cents });
    key({ side_cents: Object.fromEntries(sides.filter(([, each]) => each > 0)) });
  }

  async function other() {
    const side = keys.sideIn(casino);
    const wagers = [{ label: "Jump and Out", value: setStake }];
    if (side) wagers.push({ label: side.name, value: setSide });
    const set = side ? await choose("Which amount?", wagers) : setStake;
    if (!set) return;
    const cents = await askAmount(`Seat ${seat}'s true amount`, undefined);
    if (cents !== null) set(cents);
  }
  async function move() {
    const free = casino.seats.filter((it) => !entered(it.seat)?.bet);
    const options = free.map((it) => ({ label: `Seat ${it.seat}`, value: it.seat }));
    const to = await choose("Whose bet was it?", options);
    if (to) await submit(draft, to, seat);
  }

  const [hint, pad, seats] = [
    h("p", { class: "muted" }),
    h("div", { class: "bet-pad" }),
    h("div", { class: "staked abreast" }),
  ];
  const keys = betKeys(pad, setStake, setSide);
  const rounds = pager("Round", openRestake);
  const otherKey = button("Other amount", other);
  const noBet = button("No bet", () => submit(NO_BET));
  const wrongSeat = button("Wrong seat", move);

  const photo = h("div", { class: "stack", hidden: !bets_photo });
  const drawPhoto = whenChanged((/** @type {number | null} */ chosen) =>
    fill(photo, bets_photo && photoKey(bets_photo, chosen)),
  );

  const drawSeats = whenChanged((/** @type {number} */ count, /** @type {unknown} */ chosen) => {
    const last = Math.max(count, ...played.map((it) => it.seat));
    const seatKey = (/** @type {number} */ number) => {
      const { bet, player } = entered(number) ?? {};
      const face = [
        h("span", { class: "name" }, player ? `${number} ${player}` : `Seat ${number}`),
        bet ? fitted(asMoney(bet.stake_cents)) : h("span", {}, "No bet"),
        bet && h("span", { class: "name" }, sideStakes(bet, shortNames(casino)).join(", ")),
      ];
      const looks = { "data-seat": number, "aria-pressed": number === chosen };
      return button(face, () => pick(number), looks);
    };
    fill(
      seats,
      Array.from({ length: last }, (_, index) => seatKey(index + 1)),
    );
  });

  /** @param {Api.State} state */
  function update(state) {
    casino = state.casino;
    const [side, disabled] = [keys.sideIn(casino), seat === null];
    fill(hint, disabled ? "Tap the seat" : `Tap what seat ${seat} really bet`);
    drawPhoto(seat);
    drawSeats(casino.seats.length, seat);
    const onSide = side && !disabled && (draft.side_cents[side.wager] ?? 0);
    keys.show(
      casino,
      limits,
      { chosen: draft.stake_cents, disabled },
      { chosen: onSide, disabled },
    );
    otherKey.disabled = disabled;
    noBet.disabled = !entered(seat)?.bet;
    wrongSeat.disabled = noBet.disabled || casino.seats.every((it) => entered(it.seat)?.bet);
    rounds.show(round, casino.betting ? casino.round - 1 : casino.round);
    return BACK;
  }

  const stage = page("restake", [h("h2", {}, `Round ${round}: a stake`), hint], pad, seats);
  return {
    stage,
    rail: rail(rounds.element, otherKey, noBet, wrongSeat, photo),
    update,
    help: restakeHelp,
  };
}
