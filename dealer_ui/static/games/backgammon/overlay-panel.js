// Draws a stream's overlay: a row for each player, and a caption.

import { die } from "../../lib/art.js";
import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { boardView } from "./board.js";
import { cubeBadge, disc } from "./cards.js";
import { clockFace, followTime } from "./clock.js";
import { COLOURS } from "./pieces.js";
import { boardOf } from "./words.js";

const ASKED = new URLSearchParams(location.search);
const [FRAME_MS, RETRY_MS] = [100, 3000];

/** Each picture is asked for once the last has come, so a slow network drops frames. */
function cameraView() {
  const picture = h("img", { alt: "The board's camera", hidden: true });
  const next = () => set(picture, { src: `/overlay/camera.jpg?${Date.now()}` });
  const then = (hidden, waitMs) => () => set(picture, { hidden }) && setTimeout(next, waitMs);
  set(picture, { onload: then(false, FRAME_MS), onerror: then(true, RETRY_MS) });
  return next();
}

function showPosition(view, sitting) {
  const { last_play: play } = sitting;
  const shown = boardOf(sitting);
  view.element.hidden = !sitting.game?.board;
  view.show(
    play && shown.board
      ? { ...shown, player: play.player, arrows: play.steps, played: true }
      : shown,
  );
}

function playerRow(player) {
  const [facts, face] = [h("div", { class: "facts row with-name" }), clockFace(player)];
  const element = h("section", { class: "row" }, facts, face.element);
  const draw = whenChanged(({ name, standing, cube, pips, faces }) => {
    set(element, { "aria-label": `${COLOURS[player]}: ${name}` });
    fill(
      facts,
      disc(player),
      h("b", { class: "name" }, name),
      faces?.map((it) => die(it)),
      cubeBadge(cube || null),
      Number.isInteger(pips) && h("span", { class: "muted" }, `${pips} pips`),
      h("b", { class: "standing" }, standing),
    );
  });

  function update({ clock, active, ...shown }) {
    draw(shown);
    face.update(clock);
    set(element, { "aria-current": Boolean(active) });
  }

  return { element, update };
}

/**
 * Gives `draw(shown, state)`. `shown` is null, or `{ rows, caption, result, sitting }`: a row is
 * `{ player, name, standing, cube, pips, faces, active, clock }`, and the caption a list of words.
 */
export function overlayPanel(stage) {
  const caption = h("p", { class: "caption" });
  const result = h("p", { class: "result", role: "status" });
  const [board, camera] = [
    ASKED.has("position") && boardView(),
    ASKED.has("camera") && cameraView(),
  ];
  const pictures = h("div", { class: "pictures" }, camera, board?.element);
  let rows = [];
  const seat = whenChanged((players) => {
    rows = players.map(playerRow);
    fill(stage, [pictures, result, ...rows.map((it) => it.element), caption]);
  });

  return (shown, state) => {
    stage.hidden = !shown;
    if (!shown) return;
    if (shown.rows.some((row) => row.clock)) followTime(state);
    fill(set(result, { hidden: !shown.result }), shown.result);
    if (board) showPosition(board, shown.sitting);
    seat(shown.rows.map((row) => row.player));
    for (const [at, row] of rows.entries()) row.update(shown.rows[at]);
    fill(caption, [...shown.caption, state.simulated && "SIMULATION"].filter(Boolean).join(" · "));
  };
}
