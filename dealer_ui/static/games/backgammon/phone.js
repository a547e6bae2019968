// The take-home page's replay and analysis. It only reads, and only under its own link.

import { die } from "../../lib/art.js";
import { button, fill, h, set, whenChanged } from "../../lib/dom.js";
import { request } from "../../lib/request.js";
import { boardView } from "./board.js";
import { disc } from "./cards.js";
import { askAnalysis, errorCard, followAnalysis, progress, totals } from "./findings.js";

const link = location.pathname;

function startReplay(section) {
  const games = section.querySelector("select");
  const [board, words] = [boardView(), h("p", { class: "row caption", role: "status" })];
  let [scenes, at] = [[], 0];
  const slider = h("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
  const back = button("‹", () => goTo(at - 1), { "aria-label": "Previous step" });
  const on = button("›", () => goTo(at + 1), { "aria-label": "Next step" });

  function goTo(step) {
    at = step;
    const { words: said, dice, steps, ...shown } = scenes[at];
    board.show({ ...shown, arrows: steps });
    const faces = dice?.map((face) => die(face));
    fill(words, at < scenes.length - 1 && disc(shown.player), h("span", {}, said), faces);
    set(slider, { max: scenes.length - 1 }).value = at;
    back.disabled = at === 0;
    on.disabled = at === scenes.length - 1;
  }

  async function load() {
    const game = games.value;
    const answer = await request(`${link}/games/${game}`);
    if (game !== games.value) return;
    if (!answer.ok) return fill(words, answer.status ? answer.error : "The table did not answer.");
    scenes = answer.scenes;
    goTo(0);
  }

  back.disabled = on.disabled = true;
  slider.oninput = () => scenes.length > 0 && goTo(slider.valueAsNumber);
  games.onchange = load;
  section.append(board.element, words, h("div", { class: "row steps" }, back, slider, on));
  load();
}

async function startAnalysis(element) {
  const url = `${link}/analysis`;
  const draw = whenChanged((found) =>
    fill(
      element,
      progress(found),
      totals(found),
      found.notes.map((note) => h("p", { class: "muted" }, note)),
      found.errors.map((error) => errorCard(found, error)),
    ),
  );
  await followAnalysis(url, await askAnalysis(url), (answer) => {
    if (answer.ok) draw(answer);
    else if (answer.status) fill(element, h("p", { class: "muted" }, answer.error));
    return true;
  });
}

startReplay(document.getElementById("replay"));
startAnalysis(document.getElementById("analysis"));
