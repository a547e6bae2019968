// Buy-ins: one tap in the header, and one on the amount.

import { button } from "../lib/dom.js";
import { dollars } from "../lib/money.js";
import { askAmount, choose, isSure } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { send } from "../shell/table.js";
import { sendSigned } from "./approval.js";
import { isHalted, watch } from "./session.js";

const USUAL_DOLLARS = [20, 40, 50, 60, 80, 100, 200, 300, 400, 500, 1000];

async function buyIn() {
  const usual = USUAL_DOLLARS.map((it) => ({ label: dollars(100 * it), value: 100 * it }));
  const options = [...usual, { label: "Other", value: "other" }];
  const chosen = await choose("Buy-in: cash for chips", options, { columns: 4 });
  const cents = chosen === "other" ? await askAmount("Buy-in") : chosen;
  if (cents && (await send({ type: "buy_in", cents }, { newest: true })).ok)
    toast(`Changing ${dollars(cents)}.`);
}

export async function cancelBuyIn({ floor }) {
  const what = `Cancel the last buy-in, of ${dollars(floor.last_buy_in_cents)}`;
  if (!(await isSure(`${what}?`, "Cancel it"))) return;
  if ((await sendSigned({ type: "cancel_buy_in" }, what)).ok) toast("The buy-in is cancelled.");
}

const key = button("Buy-in", buyIn, { id: "buy-in", hidden: true });
document.getElementById("hold").before(key);

watch((state) => {
  key.hidden = !state.shift_open || isHalted(state);
});
