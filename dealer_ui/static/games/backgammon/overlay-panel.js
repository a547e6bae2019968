// Draws a stream's overlay: a row for each player, and a caption.

import { die } from "../../lib/art.js";
import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { cubeBadge, disc } from "./cards.js";
import { clockFace, followTime } from "./clock.js";
import { COLOURS } from "./pieces.js";

function playerRow(player) {
  const [facts, face] = [h("div", { class: "facts" }), clockFace(player)];
  const element = h("section", {}, facts, face.element);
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
 * Gives `draw(shown, state)`. `shown` is null, or `{ rows, caption }`: a row is
 * `{ player, name, standing, cube, pips, faces, active, clock }`, and the caption a list of words.
 */
export function overlayPanel(stage) {
  const caption = h("p", { class: "caption" });
  let rows = [];
  const seat = whenChanged((players) => {
    rows = players.map(playerRow);
    fill(stage, [...rows.map((it) => it.element), caption]);
  });

  return (shown, state) => {
    stage.hidden = !shown;
    if (!shown) return;
    if (shown.rows.some((row) => row.clock)) followTime(state);
    seat(shown.rows.map((row) => row.player));
    for (const [at, row] of rows.entries()) row.update(shown.rows[at]);
    fill(caption, [...shown.caption, state.simulated && "SIMULATION"].filter(Boolean).join(" · "));
  };
}
