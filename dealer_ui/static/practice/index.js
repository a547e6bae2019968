// @ts-check
// Practice: the dealer's own screen on a table of its own, with a coach in place of the header.

import { die } from "../lib/art.js";
import { button, fill, h, part, stack, whenChanged } from "../lib/dom.js";
import { askAmount, closeSheets, closingKey, sheet } from "../lib/sheet.js";
import { addMenuEntry } from "../shell/menu.js";
import { addView, Layer, redraw, start } from "../shell/screen.js";
import { currentState, onState, request } from "../shell/table.js";
import "../shell/help.js";

/** @type {Api.PracticeLesson | undefined} */
let lesson;
let briefed = -1;
let asking = false;

const progress = h("small");
const words = h("p", { role: "status" });
const tray = h("figure", { class: "row", "aria-label": "The dice in the tray" });
const badge = h("h1", {}, "Practice", progress);
part("header").append(h("div", { id: "coach", class: "row" }, badge, words, tray));

/** @param {string} href */
async function leaveFor(href) {
  await request("/lesson/end", {});
  location.assign(href);
}

addMenuEntry({ label: "This round's lesson", order: 1, onTap: () => lesson && brief(lesson) });
addMenuEntry({ label: "Start again", onTap: () => leaveFor("/practice") });
addMenuEntry({ label: "Leave practice", onTap: () => leaveFor("/") });

const isOver = () => lesson && lesson.marks.length === lesson.rounds;

/** @param {Api.Marked} mark */
const markLine = ({ right, words }) =>
  h("p", { class: `marked ${right ? "right" : "wrong"}` }, h("b", {}, right ? "✓" : "✗"), words);

/**
 * How the last round went, and what the next is about.
 * @param {Api.PracticeLesson} lesson
 */
function brief({ title, briefing, marks, rounds }) {
  const last = marks.at(-1);
  const lines = briefing.map((sentence) => h("p", {}, sentence));
  const body = h(
    "div",
    { class: "stack briefing" },
    last && h("div", { class: "panel" }, h("h3", {}, `Round ${marks.length}`), last.map(markLine)),
    lines,
  );
  const deal = closingKey("Deal", () => {});
  deal.classList.add("primary");
  const heading = `Round ${marks.length + 1} of ${rounds}: ${title}`;
  sheet({ title: heading, body, actions: [deal], width: "72rem" });
}

/** @param {Api.Payout} question */
async function ask({ seat, words }) {
  asking = true;
  const aside = () => [
    h("p", { class: "question" }, words),
    h("p", { class: "muted" }, "Give the win alone: the stake stays on the felt."),
    h("p", { class: "muted" }, "“3 to 5” pays 3 for every 5 that are staked."),
  ];
  const cents = await askAmount(`What do you pay seat ${seat}?`, aside);
  const answer = await request("/lesson/answer", { cents });
  asking = false;
  if (answer.ok) show(answer);
}

const drawTray = whenChanged((/** @type {number[] | null} */ faces) => {
  tray.hidden = !faces;
  fill(tray, h("figcaption", {}, "In the tray"), faces?.map(die));
});

/** @param {Api.PracticeLesson} next */
function show(next) {
  if (lesson && next.version < lesson.version) return;
  lesson = next;
  const { marks, rounds, advice, answered, question } = next;
  fill(progress, `${Math.min(marks.length + 1, rounds)} of ${rounds}`);
  const showsAnswer = answered && currentState().phase === "pay" && !advice.keys.length;
  fill(
    words,
    isOver() ? "That was the last round." : [showsAnswer && markOf(answered), advice.words],
  );
  drawTray(next.tray);
  if (briefed < marks.length) {
    briefed = marks.length;
    closeSheets();
    isOver() ? redraw() : brief(next);
  }
  if (question && !asking) ask(question);
  hideAnswers();
  ringKey();
}

/** @param {Api.Marked} mark */
const markOf = ({ right, words }) => h("b", {}, `${right ? "✓ Right:" : "✗"} ${words} `);

// The state comes before the lesson that asks about it.
function hideAnswers() {
  const unsure = lesson?.asks && lesson.version < currentState().version;
  document.body.classList.toggle("asking", Boolean(unsure || lesson?.question));
}

function ringKey() {
  const { keys = [], seat = null } = lesson?.advice ?? {};
  const usable = [...part("table").querySelectorAll("button")].filter(
    (key) => !key.disabled && key.checkVisibility(),
  );
  const card = usable.find((it) => it.dataset.seat === `${seat}`);
  const isOpen = card?.ariaExpanded === "true" && !document.querySelector(".up-next");
  const named = usable.find((it) => keys.includes(it.id || (it.ariaLabel ?? it.textContent)));
  const next = card && !isOpen ? card : named;
  for (const key of document.querySelectorAll(".next")) key.classList.remove("next");
  next?.classList.add("next");
}

function scoreView() {
  const marks = (lesson?.marks ?? []).flatMap((round, index) =>
    round.map(({ right, words }) => ({ right, words: `Round ${index + 1}: ${words}` })),
  );
  const wrong = marks.filter((it) => !it.right);
  const verdict = wrong.length ? "Go over these, and try again." : "You are ready to deal.";
  const stage = h(
    "section",
    { class: "score felt" },
    h("h2", { class: "figure" }, `${marks.length - wrong.length} of ${marks.length} right`),
    h("p", { class: "verdict" }, verdict),
    h("div", {}, wrong.slice(0, 6).map(markLine)),
  );
  const again = button("Start again", () => leaveFor("/practice"));
  const update = () => ({ label: "Leave practice", onTap: () => leaveFor("/") });
  return { stage, rail: stack(again), update };
}

addView({ when: isOver, layer: Layer.OPENED, create: scoreView });

start();
onState(async () => {
  hideAnswers();
  const answer = await request("/lesson");
  if (answer.ok) show(answer);
});
addEventListener("click", ringKey);
