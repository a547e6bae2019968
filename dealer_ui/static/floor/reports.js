// The shift and gaming-day reports on the screen. The controller lays out every figure.

import { button, fill, h, set, whenChanged } from "../lib/dom.js";
import { pager } from "../lib/pager.js";
import { choose, optionsFrom } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { openView, redraw } from "../shell/screen.js";
import { postSigned } from "./approval.js";
import { BACK, page, rail } from "./parts.js";
import { askPeriod } from "./report-period.js";

const TABLE_ROWS_A_PAGE = 9;
const NAME_LINE_CHARS = 12;
const LOG_LINES_A_PAGE = 15;
const LOG_LINE_CHARS = 62;
const EVERYTHING = "Everything";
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
    const kinds = new Set(report.sections.Log.rows.map(([, kind]) => kind));
    only =
      (await choose("Show in the log", optionsFrom([EVERYTHING, ...kinds]), {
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
  const copies = !approval && h("div", { class: "keys", style: { "--columns": 2 } }, print, csv);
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
  return { stage: page("report", [title, part], body), rail: rail(keys), update };
}

function pagesOf({ title, sections }, only) {
  const heightOf = ([name]) => (name.length > NAME_LINE_CHARS ? 2 : 1);
  const tables = (section) =>
    packed(section.rows, TABLE_ROWS_A_PAGE, heightOf).map((rows) => ({
      title: section.title,
      draw: () => table({ ...section, rows }),
    }));
  const entries = sections.Log.rows
    .filter(([, kind]) => [EVERYTHING, kind].includes(only))
    .flatMap(inPieces);
  const linesOf = (text) => Math.ceil(text.length / LOG_LINE_CHARS);
  const lines = (row) => 0.5 + linesOf(`${row[1]} ${about(row)}`) + linesOf(row.at(-1));
  return [
    { title: "Summary", draw: () => summary(sections[title], sections.Tray, sections.Play) },
    ...tables(sections["By dealer"]),
    ...tables(sections["Pace and variance"]),
    ...tables(sections.Shifts),
    ...(sections.Players ? tables(sections.Players) : []),
    ...packed(entries, LOG_LINES_A_PAGE, lines).map((rows) => ({
      title: only === EVERYTHING ? "Log" : `Log: ${only}`,
      log: true,
      draw: () => h("ol", { class: "log" }, rows.map(logEntry)),
    })),
  ];
}

/** An entry too long for one page, such as a change of many settings, becomes several. */
function inPieces(row) {
  const pieces = row.at(-1).match(/.{1,400}(?: |$)|.{400}/gs) ?? [""];
  return pieces.map((piece) => [...row.slice(0, -1), piece]);
}

/** Splits `rows` into pages, none of which weighs more than `room`. */
function packed(rows, room, weigh) {
  const pages = [[]];
  let used = 0;
  for (const row of rows) {
    if (used + weigh(row) > room) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1).push(row);
    used += weigh(row);
  }
  return pages;
}

function summary(heading, tray, play) {
  const facts = heading.rows.map(([label, value]) => h("span", {}, h("b", {}, label), ` ${value}`));
  return [
    tray && h("div", { class: "columns" }, table(tray), table(play)),
    h("p", { class: "about" }, facts),
  ];
}

function table({ header, rows }) {
  const head =
    header.length > 0 &&
    h(
      "tr",
      {},
      header.map((it) => h("th", {}, it)),
    );
  const line = ([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { class: head && "name" }, label),
      cells.map((it) => h("td", {}, it.replace(/^-(?=.*\d)/, "−"))),
    );
  return h("table", { class: "ledger" }, head, rows.map(line));
}

function about([time, , subject, dealer, signed]) {
  const who = [dealer, signed !== dealer && `signed by ${signed}`].filter(Boolean).join("; ");
  return `${time.slice(5)} · ${subject} · ${who}`;
}

function logEntry(row) {
  const heading = h("p", {}, h("b", {}, row[1]), " ", h("span", { class: "muted" }, about(row)));
  return h("li", {}, heading, h("p", {}, row.at(-1)));
}
