// The referee on the dealer's screen: its question with an answer a key, and its advice.

import { button, fill, h, settle, whenChanged } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { currentState, onState, request } from "../shell/table.js";
import { HEADINGS, questionView } from "./question.js";
import "./set-up.js";

// A tap that is on its way when the choices change was meant for the old ones.
const SETTLE_MS = 400;

// The table's version when the question was put aside, to enter the turn by touch.
let putAsideAt = null;

const isAsking = ({ referee, version }) => Boolean(referee?.question) && version !== putAsideAt;

addView({ when: isAsking, layer: Layer.INTERRUPTION, create });

function create() {
  const view = questionView();
  const rail = h("section", { class: "referee-choices", "aria-label": "The answers" });

  const drawChoices = whenChanged((number, { kind, choices }) => {
    const key = ({ label, hint }, choice) =>
      button([h("span", {}, label), " ", h("small", {}, hint)], () => answer(number, choice));
    const clears = kind === "illegal" || kind === "mismatch";
    const remedy = clears && h("p", {}, "Put the checkers right, and this clears by itself.");
    fill(rail, remedy, choices.map(key));
    settle(rail, SETTLE_MS);
  });

  function update({ referee: { question, number } }) {
    view.show(question);
    drawChoices(number, question);
    const label = question.kind === "cube" ? "To the cube" : "Enter by touch";
    return { label, onTap: () => putAside(currentState().version) };
  }

  return { stage: view.element, rail, update };
}

async function answer(number, choice) {
  const outcome = await request("/referee/answer", { number, choice });
  if (!outcome.ok) toast(outcome.error, { refusal: true });
}

function putAside(version) {
  putAsideAt = version;
  redraw();
  drawAdvice(currentState());
}

const advice = button(null, () => putAside(null), { class: "referee-advice", hidden: true });

function drawAdvice(state) {
  if (!state.referee) return;
  const { question } = state.referee;
  const words = question && !isAsking(state) ? HEADINGS[question.kind] : state.referee.advice;
  if (!advice.isConnected) document.getElementById("status").after(advice);
  // A fault's advice comes first, and needs the room.
  advice.hidden = !words || state.faults.length > 0;
  fill(advice, `Camera: ${words}`);
}

onState(drawAdvice);
