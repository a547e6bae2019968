// What both screens say of a sitting: the players' plates, the card on the board, the sheet's lines.

import { chips, die } from "../../lib/art.js";
import { fill, fitted, h, set, whenChanged } from "../../lib/dom.js";
import { asMoney, signedMoney, toneOf } from "../../lib/money.js";
import { nameTag } from "../../lib/names.js";
import { clockFace } from "./clock.js";
import { differences } from "./costs.js";
import { COLOURS } from "./pieces.js";
import { actorOf, callOf, cubeOf, endingOf, hasNoBoard, standingOf } from "./words.js";

const LONG_HEADLINE = 40;
const WHOSE_DIE = ["First die (left)", "Second die (right)"];
const SIDES = ["Left die", "Right die"];

export const disc = (player) => h("span", { class: `disc ${COLOURS[player].toLowerCase()}` });

export const amount = (cents) =>
  h("span", { class: `bg-amount ${toneOf(cents)}` }, fitted(signedMoney(cents)));

export const cubeBadge = (value) =>
  value &&
  h("span", { class: "bg-cube", role: "img", "aria-label": `Holds the cube at ${value}` }, value);

/** `update(sitting, { pips, faces })`: `faces` is an opening roll that is not yet confirmed. */
export function plate(player) {
  const top = h("p", { class: "spread with-name" });
  const [under, clock] = [h("span", { class: "spread under" }), clockFace(player)];
  const element = h(
    "section",
    { class: "bg-plate panel", "aria-label": `${COLOURS[player]} player` },
    top,
    h("p", { class: "spread muted" }, under),
    clock.element,
  );

  const draw = whenChanged((names, cube, standing, tone, left, right, face) => {
    const title = h("b", { class: "name" }, nameTag(names[player], names));
    fill(top, disc(player), title, cubeBadge(cube), h("b", { class: tone }, standing));
    fill(under, h("span", {}, left), face ? die(face) : h("span", {}, right));
  });

  function update(sitting, { pips = sitting.game?.pips, faces } = {}) {
    const { game, terms } = sitting;
    const diceless = hasNoBoard(sitting) && !faces;
    const opening = (game?.turn ?? null) === null && !sitting.match_won && !diceless;
    const whoseDie = (sitting.clock ? SIDES : WHOSE_DIE)[player];
    const atRisk = game && !opening && !game.result && terms.stake_cents > 0 && !sitting.clock;
    draw(
      sitting.names,
      game?.cube.owner === player && game.cube.value,
      standingOf(sitting, player),
      toneOf(sitting.net_cents[player]),
      opening ? whoseDie : pips && `${pips[player]} pips`,
      atRisk && `risks ${asMoney(game.at_risk_cents[player])}`,
      opening && faces?.[player],
    );
    clock.update(sitting.clock);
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
      card.unconfirmed &&
        h("p", { class: "unconfirmed warning" }, "UNCONFIRMED: was this paid already?"),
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

  return { element, update: (sitting, throwing) => draw(sitting && cardOf(sitting, throwing)) };
}

function cardOf(sitting, throwing) {
  const call = callOf(sitting, throwing).filter(Boolean).join(" ");
  const { game, difference_cents: owed, payment_unconfirmed: unconfirmed } = sitting;
  if (owed && !sitting.terms.stake_cents) {
    return { label: "Correction", headline: sitting.score.join(" – "), lines: [] };
  }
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
    return { label: "Match over", headline: call, lines: [sitting.score.join(" – ")] };
  }
  if (sitting.crawford_next) {
    const leader = sitting.names[sitting.score.indexOf(Math.max(...sitting.score))];
    return {
      label: "Crawford game",
      headline: "No doubling",
      lines: [`${leader} needs one point`],
      quiet: hasNoBoard(sitting),
    };
  }
  if (!hasNoBoard(sitting)) return null;
  return { label: "Cube and result only", headline: call, lines: [cubeOf(sitting)], quiet: true };
}

function differenceOf(names, owed) {
  const [headline = "No money moves", ...lines] = differences(names, owed);
  return { headline, lines };
}

/** A line of the score sheet: its number, how the game ended, and what each player got. */
export function cells({ terms }, { game, result, corrected }) {
  const cell = (player) => {
    if (!result) return h("b");
    const won = player === result.winner;
    if (terms.options.match_length) return h("b", {}, won ? `+${result.points}` : "");
    const cents = won ? result.credit_cents : -result.debit_cents;
    return h("b", { class: toneOf(cents) }, signedMoney(cents));
  };
  const words = result ? endingOf(result) : "Void";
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

/** The board as the camera saw it when the result came, so that the cube can be checked. */
export function resultPhotograph() {
  const alt = "The board when the game ended";
  const element = h("img", { class: "referee-photograph", alt, hidden: true });

  /** @param {number} number The photograph's, or 0 if there is none. */
  function update(number) {
    element.hidden = !number;
    const src = `/referee/result.jpg?number=${number}`;
    if (number && element.getAttribute("src") !== src) set(element, { src });
  }

  return { element, update };
}
