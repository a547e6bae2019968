// The shift and gaming-day reports on the screen. The controller lays out every figure.

import { button, fill, h, keyGrid, set, whenChanged } from "../lib/dom.js";
import { pager } from "../lib/pager.js";
import { choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { openView, redraw } from "../shell/screen.js";
import { postSigned } from "./approval.js";
import { reportHelp } from "./help.js";
import { BACK, page, rail } from "./parts.js";
import { EVERYTHING, kindsInLog, pagesOf } from "./report-pages.js";
import { askPeriod } from "./report-period.js";

// A month of busy play takes a Pi a while to add up.
const PATIENCE_MS = 300_000;
const SLOW_MS = 700;

async function fetchReport(body) {
  const slow = setTimeout(
    () => document.querySelector("dialog[open]") || toast("Adding up…"),
    SLOW_MS,
  );
  const answer = await postSigned("/floor/report", body, "See the reports", PATIENCE_MS);
  clearTimeout(slow);
  return answer;
}

export async function openReports() {
  const first = await fetchReport({});
  if (!first.ok) return;
  const view = reportView(first);
  openView(() => view);
}

function reportView(first) {
  // A supervisor who is only visiting gives their PIN once; it is forgotten with this view.
  const { approval } = first;
  let [report, period, at, only] = [first, { shift: first.shift }, 1, EVERYTHING];
  let loading = false;

  async function load(wanted) {
    if (loading) return;
    loading = true;
    const next = await fetchReport({ ...wanted, approval });
    loading = false;
    if (next.ok) [report, period, at, only] = [next, wanted, 1, EVERYTHING];
    redraw();
  }
  async function filterLog() {
    only =
      (await choose("Show in the log", optionsFrom([EVERYTHING, ...kindsInLog(report)]), {
        columns: 4,
        width: "64rem",
      })) ?? only;
    at = pagesOf(report, only).findIndex((it) => it.log) + 1;
    redraw();
  }
  const pages = pager("Page", (number) => {
    at = number;
    redraw();
  });
  const shifts = pager("Shift", (shift) => load({ shift }));
  const days = pager("Day", (number) => load({ day: report.days[number - 1] }));
  async function choosePeriod() {
    const wanted = await askPeriod(report);
    if (wanted) await load(wanted);
  }
  const [print, csv] = ["Print", "CSV"].map((label) => h("a", { class: "button" }, label));
  // Those two are links, which cannot carry a visitor's PIN.
  const copies = !approval && keyGrid(2, print, csv);
  const [title, part, body] = [
    h("h2"),
    h("p", { class: "muted" }),
    h("div", { class: "sheet-of" }),
  ];

  const draw = whenChanged((..._place) => {
    const all = pagesOf(report, only);
    pages.show(at, all.length);
    shifts.show(report.shift, first.shift);
    days.show(report.days.indexOf(report.day) + 1, report.days.length, report.day.slice(5));
    [shifts.element.hidden, days.element.hidden] = [!period.shift, Boolean(period.shift)];
    set(print, { href: `/floor/report.html?${new URLSearchParams(period)}` });
    set(csv, { href: `/floor/report.csv?${new URLSearchParams(period)}` });
    fill(title, report.title);
    fill(part, `${all[at - 1].title} · ${at} of ${all.length}`);
    fill(body, all[at - 1].draw());
  });
  function update() {
    draw(period, at, only);
    return BACK;
  }

  const keys = [
    pages.element,
    shifts.element,
    days.element,
    button("Period…", choosePeriod),
    button("Log…", filterLog),
    copies,
  ];
  return { stage: page("report", [title, part], body), rail: rail(keys), update, help: reportHelp };
}
