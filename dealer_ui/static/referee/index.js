// The referee on the dealer's screen: its question with an answer a key, and its advice.

import { fetchOrSay } from "../floor/parts.js";
import { pauseOrResume, press, pressing } from "../games/backgammon/clock-keys.js";
import { button, fill, h, set, settle, whenChanged } from "../lib/dom.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { currentState, onState } from "../shell/table.js";
import { clockRow, HEADINGS, PUT_RIGHT, questionView } from "./question.js";
import "./set-up.js";

// A tap that is on its way when the choices change was meant for the old ones.
const SETTLE_MS = 400;

const WAYS_OUT = { cube: "To the cube", ended: "To the game" };

// A question that is put aside stays there for that player's turn.
let aside = null;

const topicOf = ({ referee }) =>
  referee?.question ? `${referee.question.player} ${referee.question.kind}` : null;

function isAsking(state) {
  if (topicOf(state) !== aside) aside = null;
  return topicOf(state) !== aside;
}

addView({ when: isAsking, layer: Layer.INTERRUPTION, create });

function create() {
  const clocks = clockRow((parts, player) => button(parts, () => press(player), pressing(player)));
  const pause = clocks.element.appendChild(button(null));
  const view = questionView(clocks);
  const rail = h("section", { class: "referee-choices stack", "aria-label": "The answers" });

  const drawChoices = whenChanged((number, { kind, choices }) => {
    const key = ({ label, hint }, choice) =>
      button([h("span", {}, label), " ", h("small", { class: "small-print" }, hint)], () =>
        answer(number, choice),
      );
    const clears = kind === "illegal" || kind === "mismatch";
    const remedy = clears && h("p", {}, PUT_RIGHT);
    fill(rail, remedy, choices.map(key));
    settle(rail, SETTLE_MS);
  });

  function update(state) {
    const { question, number } = state.referee;
    view.show(question, state.referee.photograph);
    drawChoices(number, question);
    clocks.update(state);
    if (!clocks.element.hidden) {
      const [label, onclick] = pauseOrResume(state.backgammon.sitting.clock);
      fill(set(pause, { onclick }), label);
    }
    const decided = state.backgammon.sitting?.game?.result;
    const label = decided ? "To the result" : (WAYS_OUT[question.kind] ?? "Enter by touch");
    return { label, onTap: () => putAside(topicOf(state)) };
  }

  return { stage: view.element, rail, update };
}

const answer = (number, choice) => fetchOrSay("/referee/answer", { number, choice });

function putAside(topic) {
  aside = topic;
  redraw();
  drawAdvice(currentState());
}

const advice = button(null, () => putAside(null), { class: "referee-advice", hidden: true });

function drawAdvice(state) {
  if (!state.referee) return;
  const { question } = state.referee;
  const words = !isAsking(state) && question ? HEADINGS[question.kind] : state.referee.advice;
  if (!advice.isConnected) document.getElementById("status").after(advice);
  // A fault's advice comes first, and needs the room.
  advice.hidden = !words || state.faults.length > 0;
  fill(advice, `Camera: ${words}`);
}

onState(drawAdvice);
