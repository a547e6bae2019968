// The score sheet of any chouette, from which a game is recalled or corrected.

import { button, h } from "../../lib/dom.js";
import { pager } from "../../lib/pager.js";
import { closingKey, sheet } from "../../lib/sheet.js";
import { toast } from "../../lib/toast.js";
import { closeView, openView } from "../../shell/screen.js";
import { currentState, request } from "../../shell/table.js";
import { openAnalysis } from "../backgammon/analysis.js";
import { openTakeHome } from "../backgammon/take-home.js";
import { stakeOf } from "../backgammon/words.js";
import { paymentList } from "./cards.js";
import { amount } from "./cubes.js";
import { openRecall } from "./recall.js";
import { cancelSettling, correctResult, reopen, voidGame } from "./rulings.js";
import { endingOf, MAX_PLAYERS, paymentOf } from "./words.js";

const ROWS = 6;

/** Opens at the page that holds `game`, or at the latest. */
export async function openScoreSheet(number, game) {
  const answer = await request(`/chouette/${number}`);
  if (!answer.ok) return toast(answer.error, { refusal: true });
  const pages = pagesOf(answer);
  const holding = pages.findIndex(({ rows }) => game && rows.some((it) => it.game === game));
  openView(() => scoreSheet(number, answer, pages, holding < 0 ? pages.length - 1 : holding));
}

/** Games and settlings in order. A page ends when it is full, or has more names than fit. */
function pagesOf({ table, lines, settlings }) {
  const paid = settlings.map((it, at) => ({ ...it, settling: at + 1 }));
  const after = (game) => paid.filter((it) => it.after_game === game);
  const pages = [{ rows: [], names: new Set(lines.length > 0 ? [] : table.lineup.order) }];
  for (const row of [...after(0), ...lines.flatMap((it) => [it, ...after(it.game)])]) {
    const [page, playing] = [pages.at(-1), row.lineup?.order ?? []];
    const names = new Set([...page.names, ...playing]);
    if (page.rows.length < ROWS && names.size <= MAX_PLAYERS) {
      Object.assign(page, { rows: [...page.rows, row], names });
    } else pages.push({ rows: [row], names: playing.length > 0 ? new Set(playing) : page.names });
  }
  return pages;
}

const settlingOf = ({ leaver, cancelled }) =>
  `${leaver ? `${leaver} left` : "Closed"}${cancelled ? ", and this was not paid" : ""}`;

function scoreSheet(number, answer, pages, page) {
  const { table } = answer;
  const names = Object.keys(table.won_cents).filter((it) => pages[page].names.has(it));
  const head = (name) =>
    h("div", {}, h("p", { class: "name" }, name), amount(table.won_cents[name]));
  const cell = ({ net_cents, lineup, results }, name) =>
    h(
      "span",
      { class: name === lineup.order[0] ? "boxed" : "" },
      Object.hasOwn(net_cents, name) &&
        (Object.keys(results).length > 0 ? amount(net_cents[name]) : "Void"),
    );
  const game = (line) =>
    button(
      [h("b", {}, line.game, line.corrected && "*"), names.map((name) => [" ", cell(line, name)])],
      () => openGame(number, table, line),
      { class: "line" },
    );
  const settling = (it) => {
    const paid = it.payments.map(paymentOf).join(", ") || "nothing was owed";
    const words = h("span", { class: "name" }, `${settlingOf(it)}: ${paid}`);
    return button(words, () => openSettling(number, it), { class: "settling-row" });
  };
  const { rows } = pages[page];
  const stage = h(
    "section",
    { class: "ch-sheet felt", "aria-label": "Score sheet", style: { "--players": names.length } },
    h("header", { class: "line" }, h("p", { class: "muted" }, "Total"), names.map(head)),
    rows.map((it) => (it.settling ? settling(it) : game(it))),
    rows.length === 0 && h("p", { class: "muted empty" }, "No game has been played yet."),
  );

  const turner = pager("Page", (to) => openView(() => scoreSheet(number, answer, pages, to - 1)));
  const nights = pager("Chouette", openScoreSheet);
  turner.show(page + 1, pages.length);
  nights.show(number, currentState().chouette.chouettes);
  const rail = h(
    "section",
    { class: "ch-rail", "aria-label": "Pages" },
    h("p", { class: "terms" }, stakeOf(table.board.terms), h("small", {}, "The box is ringed")),
    turner.element,
    nights.element,
    button("Payments", () => openPayments(number, answer)),
    button("Analyse, export", () => openAfterwards(number, answer.lines.length > 0)),
  );
  return { stage, rail, update: () => ({ label: "Back to the table", onTap: closeView }) };
}

function openPayments(number, { table, to_settle }) {
  const reopens = async () => (await reopen(number))?.ok && closeView();
  const body = table.closed
    ? [paymentList(table.closing_payments), closingKey("Reopen the chouette", reopens)]
    : paymentList(to_settle);
  const title = table.closed ? "It was settled so" : "If it closed now";
  sheet({ title, body: h("div", { class: "stack" }, body), width: "68rem" });
}

function openAfterwards(number, played) {
  const body = h(
    "div",
    { class: "keys" },
    closingKey("Analysis", () => openAnalysis("chouette", number), played),
    closingKey("Take home", () => openTakeHome("chouette", number)),
    played &&
      h("a", { class: "button", href: `/chouette/${number}.mat`, download: true }, "Export .mat"),
  );
  sheet({ title: `Chouette ${number}`, body });
}

/** Only the chouette that is open takes a ruling, after which its sheet is drawn again. */
function rulingKey(number, label, rule, game) {
  const now = currentState().chouette;
  if (now.number !== number || now.table?.closed !== false) return null;
  return closingKey(label, async () => {
    if (!(await rule())?.ok) return;
    closeView();
    await openScoreSheet(number, game);
  });
}

function openGame(number, table, line) {
  const { game } = line;
  const body = h(
    "div",
    { class: "keys", style: { "--columns": 2 } },
    closingKey("Recall", () => openRecall(number, game, () => openScoreSheet(number, game))),
    closingKey("Analysis", () => openAnalysis("chouette", number, game)),
    rulingKey(number, "Correct result", () => correctResult(table, line), game),
    rulingKey(number, "Void game", () => voidGame(game), game),
  );
  sheet({
    title: `Game ${game}: ${endingOf(line)}${line.corrected ? " (corrected)" : ""}`,
    body,
    width: "68rem",
  });
}

function openSettling(number, settling) {
  const { payments, cancelled } = settling;
  const undo = () => cancelSettling(settling.settling);
  const key = payments.length > 0 && !cancelled && rulingKey(number, "These were not paid", undo);
  const body = h("div", { class: "stack" }, paymentList(payments), key);
  sheet({ title: settlingOf(settling), body, width: "68rem" });
}
