// Asks which shift or gaming days a report is to cover.

import { button, stack } from "../lib/dom.js";
import { pager } from "../lib/pager.js";
import { ask, choose } from "../lib/sheet.js";

const DAY_MS = 86_400_000;
const RUN = "run";

/** Resolves to what the report's routes take, or to null if closed. */
export async function askPeriod(report) {
  const since = (from) => ({ from, to: "today" });
  const back = (days) => new Date(Date.parse(report.today) - days * DAY_MS).toJSON().slice(0, 10);
  const chosen = await choose("Report on", [
    { label: "By shift", value: { shift: report.shift } },
    { label: "By gaming day", value: { day: report.day } },
    { label: "Today", value: { day: "today" } },
    { label: "Last 7 days", value: since(back(6)) },
    { label: "This month", value: since(`${report.today.slice(0, 8)}01`) },
    { label: "From and to…", value: RUN },
  ]);
  return chosen === RUN ? askRun(report) : chosen;
}

/** Steps through the days on which a shift was opened. */
function askRun({ days, first_day, day }) {
  const build = (answer) => {
    let [first, last] = [days.indexOf(first_day) + 1, days.indexOf(day) + 1];
    const from = pager("From", (number) => show(number, Math.max(number, last)));
    const to = pager("To", (number) => show(Math.min(first, number), number));
    function show(...numbers) {
      [first, last] = numbers;
      from.show(first, days.length, days[first - 1]);
      to.show(last, days.length, days[last - 1]);
    }
    show(first, last);
    const go = () => answer({ from: days[first - 1], to: days[last - 1] });
    const keys = [from.element, to.element, button("Show", go, { class: "primary" })];
    return stack(keys);
  };
  return ask("Gaming days", build, "44rem");
}
