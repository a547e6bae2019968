// An analysis in parts, for the dealer's screen and for a phone: the totals, and each error drawn.

import { die } from "../../lib/art.js";
import { h, pause } from "../../lib/dom.js";
import { request } from "../../lib/request.js";
import { boardView } from "./board.js";
import { disc } from "./cards.js";

const ASK_EVERY_MS = 1500;
// A long sitting has first to be read from the journal.
const PATIENCE_MS = 60_000;

const signed = (equity) => `${equity <= -0.005 ? "−" : "+"}${Math.abs(equity).toFixed(2)}`;

export const askAnalysis = (url) => request(url, undefined, PATIENCE_MS);

/** Calls `show` with `answer` and each later one, until all is analysed or `show` returns false. */
export async function followAnalysis(url, answer, show) {
  while (show(answer) && (answer.waiting > 0 || answer.status === 0)) {
    await pause(ASK_EVERY_MS);
    answer = await askAnalysis(url);
  }
}

export function progress({ ready, waiting }) {
  const words = `Analysing: ${ready} of ${ready + waiting} done. Play need not wait for it.`;
  return (
    waiting > 0 &&
    h(
      "p",
      { class: "bg-progress", role: "status" },
      words,
      h("progress", { max: ready + waiting, value: ready || null, "aria-label": "Games analysed" }),
    )
  );
}

export function totals({ players, games }) {
  const headings = ["Player", "Error rate", "Checkers", "Cube", "Luck"];
  const row = ({ name, error_rate, rating, checker_loss, cube_loss, luck }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: "name" }, name),
      h("td", {}, h("small", {}, rating), " ", h("b", {}, error_rate?.toFixed(1) ?? "–")),
      [checker_loss, cube_loss].map((lost) => h("td", {}, lost.toFixed(2))),
      h("td", { class: luck < 0 ? "loss" : "win" }, signed(luck)),
    );
  const head = h(
    "tr",
    {},
    headings.map((it) => h("th", { scope: "col" }, it)),
  );
  const table = h("table", { class: "ledger bg-totals" }, h("thead", {}, head));
  table.append(h("tbody", {}, players.map(row)));
  const key = "By GNU Backgammon, in equity. The rate is thousandths lost for each decision.";
  return games > 0 && [table, h("p", { class: "muted key" }, key)];
}

/** The position twice: with what was played, and with the best. */
export function errorCard({ players }, error) {
  const { game, move, side, dice, loss } = error;
  const heading = h(
    "header",
    { class: "row with-name" },
    disc(side),
    h("b", { class: "name" }, players[error.player].name),
    dice?.map((face) => die(face)),
    h("span", { class: "muted" }, `Game ${game}, move ${move}`),
    h("b", { class: "loss" }, `−${loss.toFixed(3)}`),
  );
  return h(
    "article",
    { class: "bg-error" },
    heading,
    choice("Played", error, error.played, error.played_steps),
    choice("Best", error, error.best, error.best_steps),
  );
}

function choice(label, { board, side, cube }, words, arrows) {
  const view = boardView();
  const doubled = (player) => ({ cube, offer: { player, value: 2 * cube.value } });
  const cubes = {
    Double: doubled(side),
    Drop: doubled(1 - side),
    Take: { cube: { value: 2 * cube.value, owner: side } },
  };
  view.show({ board, player: side, cube, arrows, ...cubes[words] });
  const caption = h("figcaption", {}, h("span", { class: "label" }, label), " ", h("b", {}, words));
  return h("figure", { class: label.toLowerCase() }, caption, view.element);
}
