// The end of a chouette: the payments that settle it. They stay on show until the next is begun.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { redraw } from "../../shell/screen.js";
import { openScoreSheet } from "../backgammon/score-sheet.js";
import { takeHomePanel } from "../backgammon/take-home.js";
import { paymentList } from "./cards.js";

let passedOver = null;

const closingOf = ({ chouette: { number, table } }) => JSON.stringify([number, table.won_cents]);

export const showsPayments = (state) =>
  Boolean(state.chouette.table?.closed) && passedOver !== closingOf(state);

export function closedView() {
  const stage = h("section", { class: "ch-closed felt", "aria-label": "Payments" });
  const rail = h("section", { class: "ch-rail", "aria-label": "Afterwards" });
  const farewell = takeHomePanel("chouette");
  const draw = whenChanged((number, payments) => {
    fill(stage, h("h2", {}, `Chouette ${number} is closed`), paymentList(payments));
    fill(
      rail,
      farewell.element,
      button("Score sheet", () => openScoreSheet("chouette", number)),
    );
  });

  function update(state) {
    draw(state.chouette.number, state.chouette.table.closing_payments);
    farewell.update(state.chouette.number);
    const onTap = () => {
      passedOver = closingOf(state);
      redraw();
    };
    return { label: "New chouette", onTap };
  }

  return { stage, rail, update };
}
