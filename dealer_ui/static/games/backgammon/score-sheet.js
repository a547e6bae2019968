// The score sheet of any sitting, from which a game is recalled, exported or corrected.

import { button, fill, h } from "../../lib/dom.js";
import { pager } from "../../lib/pager.js";
import { closingKey, sheet } from "../../lib/sheet.js";
import { toast } from "../../lib/toast.js";
import { closeView, openView } from "../../shell/screen.js";
import { currentState, request } from "../../shell/table.js";
import { openAnalysis } from "./analysis.js";
import { cells, disc } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { openRecall } from "./recall.js";
import { correctResult, reopenSitting, voidGame } from "./rulings.js";
import { openTakeHome } from "./take-home.js";
import { stakeOf, standingOf, toneOf } from "./words.js";

const ROWS = 6;

const download = (label, path) =>
  h("a", { class: "button", href: `/backgammon/sittings/${path}.mat`, download: true }, label);

/** Opens at the page that holds `game`, or at the latest. */
export async function openScoreSheet(number, game = Infinity) {
  const sitting = await request(`/backgammon/sittings/${number}`);
  if (!sitting.ok) return toast(sitting.error, { refusal: true });
  const lines = [
    ...sitting.recent,
    ...(sitting.game ? [{ game: sitting.game.number, live: true }] : []),
  ];
  const page = Math.max(0, Math.ceil(Math.min(game, lines.length) / ROWS) - 1);
  openView(() => scoreSheet(number, sitting, lines, page));
}

function scoreSheet(number, sitting, lines, page) {
  const head = (player) =>
    h(
      "div",
      {},
      h("p", { class: "row" }, disc(player), h("span", { class: "name" }, sitting.names[player])),
      h("b", { class: toneOf(sitting.net_cents[player]) }, standingOf(sitting, player)),
    );
  const row = (line) =>
    button(cells(sitting, line), () => openGame(number, sitting, line), { class: "line" });
  const shown = lines.slice(page * ROWS, (page + 1) * ROWS);
  const stage = h(
    "section",
    { class: "bg-sheet felt", "aria-label": "Score sheet" },
    h("header", { class: "line" }, h("h2", {}, `Sitting ${number}`), PLAYERS.map(head)),
    shown.length > 0
      ? shown.map(row)
      : h("p", { class: "muted empty" }, "No game has been played yet."),
  );

  const pages = pager("Page", (to) => openView(() => scoreSheet(number, sitting, lines, to - 1)));
  const sittings = pager("Sitting", openScoreSheet);
  pages.show(page + 1, Math.max(1, Math.ceil(lines.length / ROWS)));
  sittings.show(number, currentState().backgammon.sittings);
  const rail = fill(
    h("section", { class: "bg-pager", "aria-label": "Pages" }),
    h("p", { class: "terms" }, stakeOf(sitting.terms)),
    pages.element,
    sittings.element,
    lines.length > 0 && [
      button("Analysis", () => openAnalysis("backgammon", number)),
      button("Take home", () => openTakeHome("backgammon", number)),
      download("Export .mat", number),
    ],
  );
  return { stage, rail, update: () => ({ label: "Back to the table", onTap: closeView }) };
}

function openGame(number, sitting, line) {
  const { game, live } = line;
  const now = currentState().backgammon;
  const open = now.sitting !== null && now.number === number;
  // The difference to pay shows on the table.
  const ruling = (label, rule) =>
    closingKey(label, async () => (await rule())?.ok && closeView(), !live);
  const rulings = open
    ? [
        ruling("Correct result", () => correctResult(sitting, line)),
        ruling("Void game", () => voidGame(game)),
      ]
    : ruling("Reopen sitting", () => reopenSitting(number));
  const body = h(
    "div",
    { class: "keys", style: { "--columns": 2 } },
    closingKey("Recall", () => openRecall(number, game, () => openScoreSheet(number, game))),
    closingKey("Analysis", () => openAnalysis("backgammon", number, game), !live),
    download("Export .mat", `${number}/games/${game}`),
    rulings,
  );
  sheet({ title: `Game ${game}`, body });
}
