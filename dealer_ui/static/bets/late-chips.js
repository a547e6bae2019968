// @ts-check
// A live bet has changed since No more bets: both pictures, before anything is paid.

import { page, rail } from "../floor/parts.js";
import { isHalted } from "../floor/session.js";
import { button, fill, h, whenChanged } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { send } from "../shell/table.js";
import { closeUp } from "./photo.js";

const LINES = 3;

/**
 * @param {(round: number, seat: number) => unknown} correctStake
 * @param {(casino: Api.CasinoView) => Record<string, string>} namesIn
 */
export function showLateChips(correctStake, namesIn) {
  function create() {
    let turned = 0;
    const [title, told] = [h("h2"), h("div", { class: "told", role: "alert" })];
    const pictures = h("div", { class: "pictures halves" });
    const correct = button("Correct the stake", null);
    const next = button("Next seat", () => {
      turned++;
      redraw();
    });

    /** @type {(late: Api.LateChips, seat: number, names: Record<string, string>) => void} */
    const drawSeat = ({ spots, before, after }, seat, names) => {
      /** @param {Api.Mismatch} spot */
      const line = ({ wager, stake_cents, seen_cents }) => {
        const now = seen_cents === null ? "cannot be read now" : `is now ${asMoney(seen_cents)}`;
        return h("p", {}, `${names[wager]} was ${asMoney(stake_cents)}, and ${now}.`);
      };
      /** @type {(caption: string, kept: Api.BetsPhoto | null) => Element} */
      const figure = (caption, kept) =>
        h("figure", {}, h("figcaption", { class: "label" }, caption), closeUp(kept, [seat]));
      fill(
        told,
        spots
          .filter((it) => it.seat === seat)
          .slice(0, LINES)
          .map(line),
      );
      fill(pictures, figure("At No more bets", before), figure("Since", after));
    };
    const draw = whenChanged(drawSeat);

    /** @param {Api.State} state */
    function update({ casino }) {
      if (!casino.late_chips) return null;
      const seats = [...new Set(casino.late_chips.spots.map((it) => it.seat))];
      const seat = seats[turned % seats.length];
      const place = seats.length > 1 ? ` (${seats.indexOf(seat) + 1} of ${seats.length})` : "";
      fill(title, `Seat ${seat}'s bet has changed${place}`);
      draw(casino.late_chips, seat, namesIn(casino));
      next.hidden = seats.length === 1;
      correct.onclick = () => correctStake(casino.round, seat);
      const onTap = () => send({ type: "let_bets_stand" });
      return { label: "Bets stand", hint: "As at No more bets", onTap };
    }

    const hint = h("p", { class: "muted" }, "Have the chips put back");
    const stage = page("late-chips", [title, hint], told, pictures);
    return { stage, rail: rail(correct, next), update };
  }

  addView({
    layer: Layer.INTERRUPTION,
    when: (state) => state.casino.late_chips !== null && !isHalted(state),
    create,
  });
}
