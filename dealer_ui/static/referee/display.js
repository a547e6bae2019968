// The referee on the player display: its question covers the game, and its advice is in the header.

import { onState } from "../display/screen.js";
import { fill, h } from "../lib/dom.js";
import { clockRow, PUT_RIGHT, questionView } from "./question.js";

const REMEDIES = {
  illegal: PUT_RIGHT,
  mismatch: PUT_RIGHT,
  unsure: "Choose the play on the touchscreen, or play on.",
};

let parts = null;

function create() {
  const clocks = clockRow((parts) => h("p", {}, parts));
  const [view, remedy] = [questionView(clocks), h("p", { class: "remedy" })];
  const cover = h(
    "aside",
    { class: "referee-cover", "aria-label": "Referee" },
    view.element,
    remedy,
  );
  const advice = h("p", { class: "referee-advice", role: "status" });
  const quietClocks = clockRow((parts) => h("p", {}, parts));
  const recording = h("p", { class: "remedy" }, "This game is being recorded.");
  const quiet = h("aside", { class: "referee-cover quiet" }, recording, quietClocks.element);
  document.body.append(cover, quiet);
  document.getElementById("game").after(advice);
  return { view, clocks, remedy, cover, advice, quiet, quietClocks };
}

onState((state) => {
  const { referee } = state;
  if (!referee) return;
  parts ??= create();
  const { question, advice } = referee;
  parts.advice.hidden = !advice;
  fill(parts.advice, advice);
  // The board, its pips and a forced play would all be aids.
  parts.quiet.hidden = !referee.silent;
  if (!parts.quiet.hidden) parts.quietClocks.update(state);
  parts.cover.hidden = !question;
  if (!question) return;
  parts.view.show(question);
  parts.clocks.update(state);
  fill(parts.remedy, REMEDIES[question.kind]);
});
