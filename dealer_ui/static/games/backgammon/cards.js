// What both screens say of a sitting: the players' plates, the card on the board, the sheet's lines.

import { chips, die } from "../../lib/art.js";
import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { dollars, signedDollars } from "../../lib/money.js";
import { PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { actorOf, callOf, endingOf, standingOf, toneOf } from "./words.js";

const LONG_HEADLINE = 40;

export const disc = (player) => h("span", { class: `disc ${COLOURS[player].toLowerCase()}` });

/** `update(sitting, { pips, faces })`: `faces` is an opening roll that is not yet confirmed. */
export function plate(player) {
  const element = h("section", {
    class: "bg-plate panel",
    "aria-label": `${COLOURS[player]} player`,
  });

  const draw = whenChanged((name, standing, tone, left, right, face) => {
    const title = h("b", { class: "name" }, name);
    const top = h("p", {}, disc(player), title, h("b", { class: tone }, standing));
    const under = h(
      "p",
      { class: "muted" },
      h("span", {}, left),
      face ? die(face) : h("span", {}, right),
    );
    fill(element, top, under);
  });

  function update(sitting, { pips = sitting.game?.pips, faces } = {}) {
    const { game } = sitting;
    const opening = (game?.turn ?? null) === null && !sitting.match_won;
    const whoseDie = opening && ["First die (left)", "Second die (right)"][player];
    const risk = game && !opening && !game.result && `risks ${dollars(game.at_risk_cents[player])}`;
    const tone = toneOf(sitting.net_cents[player]);
    const left = whoseDie || (pips && `${pips[player]} pips`);
    draw(
      sitting.names[player],
      standingOf(sitting, player),
      tone,
      left,
      risk,
      opening && faces?.[player],
    );
    set(element, { "aria-current": actorOf(game) === player });
  }

  return { element, update };
}

export function boardCard() {
  const element = h("div", { class: "bg-card", role: "status", hidden: true });

  const draw = whenChanged((card) => {
    element.hidden = !card;
    if (!card) return;
    element.classList.toggle("quiet", Boolean(card.quiet));
    fill(
      element,
      card.unconfirmed && h("p", { class: "unconfirmed" }, "UNCONFIRMED: was this paid already?"),
      h("p", { class: "label" }, card.label),
      h(
        "p",
        { class: card.headline.length > LONG_HEADLINE ? "headline long" : "headline" },
        card.headline,
      ),
      card.lines.map((line) => h("p", {}, line)),
      card.chips?.length > 0 && chips(card.chips),
    );
  });

  return { element, update: (sitting) => draw(sitting && cardOf(sitting)) };
}

function cardOf(sitting) {
  const { game, difference_cents: owed, payment_unconfirmed: unconfirmed } = sitting;
  if (owed) return { label: "Correction", unconfirmed, ...differenceOf(sitting.names, owed) };
  if (game?.result) {
    const { figures, payment: headline, arithmetic: lines, chips: due } = game.result;
    return {
      label: `Game ${game.number} · ${endingOf(figures)}`,
      headline,
      lines,
      chips: due,
      unconfirmed,
    };
  }
  if (sitting.match_won) {
    return { label: "Match over", headline: callOf(sitting), lines: [sitting.score.join(" – ")] };
  }
  if (game ? game.board : sitting.mode === "moves") return null;
  return { label: "Cube and result only", headline: callOf(sitting), lines: [], quiet: true };
}

function differenceOf(names, owed) {
  const tray = -owed[0] - owed[1];
  const change = (who, cents) =>
    `${who} ${cents > 0 ? "receives" : "pays"} ${dollars(Math.abs(cents))}`;
  const changes = PLAYERS.filter((it) => owed[it]).map((it) => change(names[it], owed[it]));
  const [headline = "No money moves", ...lines] = changes;
  return { headline, lines: tray ? [...lines, change("The tray", tray)] : lines };
}

/** A line of the score sheet: its number, how the game ended, and what each player got. */
export function cells({ terms }, { game, result, corrected, live }) {
  const cell = (player) => {
    if (!result) return h("b");
    const won = player === result.winner;
    if (terms.options.match_length) return h("b", {}, won ? `+${result.points}` : "");
    const cents = won ? result.credit_cents : -result.debit_cents;
    return h("b", { class: toneOf(cents) }, signedDollars(cents));
  };
  const words = live ? "In play" : result ? endingOf(result) : "Void";
  const about = h(
    "span",
    { class: "name" },
    h("b", {}, game),
    " ",
    words,
    corrected && " (corrected)",
  );
  return [about, " ", cell(0), " ", cell(1)];
}
