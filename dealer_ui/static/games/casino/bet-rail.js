// Beside the bet keys: the seat, its limits, and whatever else may be done there.

import { askText } from "../../floor/keyboard.js";
import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { asMoney } from "../../lib/money.js";
import { askAmount, choose } from "../../lib/sheet.js";
import { askFirst } from "../../shell/ask-first.js";
import { currentState, send } from "../../shell/table.js";
import { rangeText } from "./words.js";

/** How to send a change to one seat, whatever else is on its way. */
export const OF_ONE_SEAT = { follows: true, standsAlone: true };

export function betRail({ setStake, setSide, close }) {
  const element = h("section", { class: "bet-rail panel", "aria-label": "Seat" });

  const other = (title, set) => async () => {
    const cents = await askAmount(title);
    if (cents !== null) set(cents);
  };

  const show = whenChanged(({ seat, player, complete, mayBePlaying: playing }, limits, side) => {
    // Going round the table, these two would be meant for the next seat: it must be tapped first.
    const [sits, leaves] = [playing && !complete, (playing || player) && !complete];
    fill(
      element,
      h("h2", {}, `Seat ${seat}`, player && h("small", { class: "name" }, player)),
      h(
        "p",
        { class: "muted" },
        "Limits ",
        rangeText(limits),
        side && [h("br"), `${side.name} `, rangeText(side.limits)],
      ),
      button("Other stake", other("Jump and Out", setStake), { class: !side && "wide" }),
      side && button(`Other ${side.name}`, other(side.name, setSide), { disabled: !playing }),
      button("No bet", () => send({ type: "sit_out", seats: [seat] }, OF_ONE_SEAT), {
        disabled: !sits,
      }),
      button("Player left", () => playerLeft(seat), { disabled: !leaves }),
      button("Name", () => nameSeat(seat, player)),
      button("Done", close),
    );
  });

  return { element, show };
}

/** Undo brings a player back, so it asks only where more goes with him than his bet. */
function playerLeft(seat) {
  const { shooter, point, seats } = currentState().casino;
  const owed = seats[seat - 1].owed_cents;
  const cost = [
    seat === shooter && point > 1 && `The dice pass, and point ${point} returns to point 1.`,
    owed !== 0 && `This player still ${owed > 0 ? "is owed" : "owes"} ${asMoney(Math.abs(owed))}.`,
  ].filter(Boolean);
  const command = { type: "leave_seat", seat };
  if (cost.length === 0) return send(command, OF_ONE_SEAT);
  const who = seats[seat - 1].player ?? `Seat ${seat}'s player`;
  return askFirst(command, { what: `${who} has left`, cost, key: "Yes, left" });
}

async function nameSeat(seat, player) {
  const options = [
    { label: "Another name", value: true },
    { label: "No name", value: false },
  ];
  const named = player ? await choose(`Seat ${seat}'s name`, options) : true;
  const name = named ? await askText(`Who is at seat ${seat}?`) : null;
  if (name || named === false) await send({ type: "name_seat", seat, name }, OF_ONE_SEAT);
}
