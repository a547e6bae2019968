// The analysis of a game or a sitting on the dealer's screen: the totals, then an error a page.

import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { pager } from "../../lib/pager.js";
import { sheet } from "../../lib/sheet.js";
import { toast } from "../../lib/toast.js";
import { closeView, openView, redraw } from "../../shell/screen.js";
import { currentState } from "../../shell/table.js";
import { BOARD_GAMES } from "./board-games.js";
import { askAnalysis, errorCard, followAnalysis, progress, totals } from "./findings.js";

const MAX_NOTES = 2;

/** `gameName` is the table's game, such as "backgammon". Without `game`, the whole sitting. */
export async function openAnalysis(gameName, sitting, game) {
  const url = `/${gameName}/sittings/${sitting}/analysis${game ? `?game=${game}` : ""}`;
  const answer = await askAnalysis(url);
  const title = game ? `Game ${game}` : `${BOARD_GAMES[gameName].unit} ${sitting}`;
  if (answer.ok) openView(() => analysisView(url, answer, title));
  // It may hold a command to type, which a toast would take away too soon.
  else if (answer.status) sheet({ title: "No analysis", body: h("p", {}, answer.error) });
  else toast(answer.error, { refusal: true });
}

function analysisView(url, first, title) {
  let [found, page, seenVersion] = [first, 1, currentState().version];
  const stage = h("section", { class: "bg-analysis felt", "aria-label": "Analysis" });
  const goTo = (to) => {
    page = to;
    redraw();
  };
  const pages = pager("Page", goTo);
  const summary = button("Totals", () => goTo(1), { class: "whole" });
  const rail = h(
    "section",
    { class: "bg-pager", "aria-label": "Pages" },
    h("p", { class: "terms" }, title),
    pages.element,
    summary,
  );

  function show(answer) {
    if (!stage.isConnected) return false;
    if (answer.status === 0) return true;
    found = answer.ok ? answer : null;
    if (answer.ok) redraw();
    else closeView();
    return answer.ok;
  }

  const draw = whenChanged((error, shown) =>
    fill(stage, error ? errorCard(shown, error) : firstPage(shown, goTo)),
  );

  function update({ version }) {
    // A game may just have begun, at the panel or another screen. The table knows.
    if (version !== seenVersion) {
      seenVersion = version;
      found = null;
      askAnalysis(url).then((answer) => followAnalysis(url, answer, show));
    }
    const last = 1 + (found?.errors.length ?? 0);
    page = found ? Math.min(page, last) : page;
    pages.show(page, last);
    summary.disabled = page === 1;
    draw(found?.errors[page - 2], found);
    return { label: "Back to the table", onTap: closeView };
  }

  queueMicrotask(() => followAnalysis(url, first, show));
  return { stage, rail, update };
}

function firstPage(found, goTo) {
  if (!found) return null;
  const { notes, errors, waiting, games, players } = found;
  const more = notes.length > MAX_NOTES && `${notes.length - MAX_NOTES} more games have notes.`;
  const worst = `The worst ${errors.length === 1 ? "decision" : `${errors.length} decisions`}`;
  return h(
    "div",
    { class: players.length > 4 ? "stack crowded" : "stack" },
    progress(found) || h("h2", {}, "Analysis"),
    totals(found),
    [...notes.slice(0, MAX_NOTES), more].map((it) => it && h("p", { class: "muted key" }, it)),
    errors.length > 0 && players.length <= 4 && button(worst, () => goTo(2)),
    errors.length === 0 &&
      games > 0 &&
      !waiting &&
      h("p", {}, "Nobody made an error worth a look."),
  );
}
