// @ts-check
// Cuts a report into pages that fit the screen: its answer, its figures, its tables and its log.

import { h } from "../lib/dom.js";

export const EVERYTHING = "Everything";

const TABLE_ROWS_A_PAGE = 10;
const NAME_LINE_CHARS = 12;
const LOG_LINES_A_PAGE = 15;
const LOG_LINE_CHARS = 62;

/** @typedef {{ title: string, log?: boolean, draw: () => unknown }} Page */

/** @param {Api.ShownReport} report */
const logOf = ({ sections }) => sections[sections.length - 1].rows;

/** @param {Api.ShownReport} report */
export const kindsInLog = (report) => new Set(logOf(report).map(([, kind]) => kind));

/**
 * @param {Api.ShownReport} report
 * @param {string} only The kind of entry that the log shows.
 * @returns {Page[]}
 */
export function pagesOf(report, only) {
  const [heading, ...tables] = report.sections.slice(0, -1);
  const figures = tables.filter((it) => it.header.length === 0);
  return [
    { title: "Summary", draw: () => summary(report.answer) },
    { title: "Figures", draw: () => figuresPage(heading, figures) },
    ...tablePages(tables.filter((it) => it.header.length > 0)),
    ...logPages(logOf(report), only),
  ];
}

/** @param {Api.ReportAnswer} answer */
function summary({ label, win, is_loss, facts, attention }) {
  const style = { "--length": win.length };
  const figure = h("p", { class: `figure ${is_loss ? "loss" : "win"}`, style }, withMinus(win));
  const items = attention.map((it) => h("li", {}, it));
  return h(
    "div",
    { class: "summary" },
    h("div", { class: "answer" }, h("h3", {}, label), win && figure, h("p", {}, facts.join(" · "))),
    items.length > 0
      ? h("ul", { class: "attention", "aria-label": "Needs attention" }, items)
      : h("p", { class: "calm muted" }, "Nothing needs attention"),
  );
}

/**
 * @param {Api.ShownSection} heading
 * @param {Api.ShownSection[]} figures
 */
function figuresPage(heading, figures) {
  const facts = heading.rows.map(([label, value]) => h("span", {}, h("b", {}, label), ` ${value}`));
  return [
    h("div", { class: "columns halves" }, figures.map(table)),
    h("p", { class: "about" }, facts),
  ];
}

/**
 * Small tables share a page, and a long one runs over several.
 * @param {Api.ShownSection[]} sections
 */
function tablePages(sections) {
  /** @param {string[]} row */
  const heightOf = ([name]) => (name.length > NAME_LINE_CHARS ? 2 : 1);
  const pieces = sections.flatMap((it) =>
    packed(it.rows, TABLE_ROWS_A_PAGE - 1, heightOf).map((rows) => ({ ...it, rows })),
  );
  /** @param {Api.ShownSection} piece */
  const weigh = ({ rows }) => rows.reduce((sum, row) => sum + heightOf(row), 1.3);
  return packed(pieces, TABLE_ROWS_A_PAGE + 0.3, weigh).map((page) => ({
    title: page.length > 1 ? "Tables" : page[0].title,
    draw: () => h("div", { class: "tables" }, page.map(table)),
  }));
}

/**
 * @param {string[][]} log
 * @param {string} only
 */
function logPages(log, only) {
  const entries = log.filter(([, kind]) => [EVERYTHING, kind].includes(only)).flatMap(inPieces);
  /** @param {string} text */
  const linesOf = (text) => Math.ceil(text.length / LOG_LINE_CHARS);
  /** @param {string[]} row */
  const lines = (row) => 0.5 + linesOf(`${row[1]} ${about(row)}`) + linesOf(detailOf(row));
  return packed(entries, LOG_LINES_A_PAGE, lines).map((rows) => ({
    title: only === EVERYTHING ? "Log" : `Log: ${only}`,
    log: true,
    draw: () => h("ol", { class: "log" }, rows.map(logEntry)),
  }));
}

/** @param {string[]} row */
const detailOf = (row) => row[row.length - 1];

/**
 * An entry too long for one page, such as a change of many settings, becomes several.
 * @param {string[]} row
 */
function inPieces(row) {
  const pieces = detailOf(row).match(/.{1,400}(?: |$)|.{400}/gs) ?? [""];
  return pieces.map((piece) => [...row.slice(0, -1), piece]);
}

/**
 * Splits `items` into pages, none of which weighs more than `room`.
 * @template Item
 * @param {Item[]} items
 * @param {number} room
 * @param {(item: Item) => number} weigh
 */
function packed(items, room, weigh) {
  /** @type {Item[][]} */
  const pages = [];
  let used = Number.POSITIVE_INFINITY;
  for (const item of items) {
    if (used + weigh(item) > room) {
      pages.push([]);
      used = 0;
    }
    pages[pages.length - 1].push(item);
    used += weigh(item);
  }
  return pages;
}

/** @param {string} text */
const withMinus = (text) => text.replace(/^-(?=.*\d)/, "−");

/** @param {Api.ShownSection} section */
function table({ header, rows }) {
  const titles = header.map((it) => h("th", {}, it));
  const head = header.length > 0 && h("tr", {}, titles);
  const lines = rows.map(([label, ...cells]) => {
    const figures = cells.map((it) => h("td", {}, withMinus(it)));
    return h("tr", {}, h("th", { class: head && "name" }, label), figures);
  });
  return h("table", { class: "ledger" }, head, lines);
}

/** @param {string[]} row */
function about([time, , subject, dealer, signed]) {
  const who = [dealer, signed !== dealer && `signed by ${signed}`].filter(Boolean).join("; ");
  return `${time.slice(5)} · ${subject} · ${who}`;
}

/** @param {string[]} row */
function logEntry(row) {
  const heading = h("p", {}, h("b", {}, row[1]), " ", h("span", { class: "muted" }, about(row)));
  return h("li", {}, heading, h("p", {}, detailOf(row)));
}
