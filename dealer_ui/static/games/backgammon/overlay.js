// The overlay for a video stream: names, score, cube, clocks, pips and dice. It only reads.

import { die } from "../../lib/art.js";
import { fill, h, set, whenChanged } from "../../lib/dom.js";
import { follow } from "../../lib/feed.js";
import { cubeBadge, disc } from "./cards.js";
import { clockFace, followTime } from "./clock.js";
import { PLAYERS } from "./geometry.js";
import { COLOURS } from "./pieces.js";
import { actorOf, standingOf } from "./words.js";

function playerRow(player) {
  const [facts, face] = [h("div", { class: "facts" }), clockFace(player)];
  const element = h("section", { "aria-label": `${COLOURS[player]} player` }, facts, face.element);
  const draw = whenChanged((name, standing, cube, pips, faces) =>
    fill(
      facts,
      disc(player),
      h("b", { class: "name" }, name),
      faces?.map((it) => die(it)),
      cubeBadge(cube),
      pips !== undefined && h("span", { class: "muted" }, `${pips} pips`),
      h("b", { class: "standing" }, standing),
    ),
  );

  function update(sitting) {
    const { game } = sitting;
    const rolled = game?.dice ? { player: game.turn, faces: game.dice } : game?.rolled;
    draw(
      sitting.names[player],
      standingOf(sitting, player),
      game?.cube.owner === player && game.cube.value,
      game?.pips?.[player],
      rolled?.player === player ? rolled.faces : undefined,
    );
    face.update(sitting.clock);
    set(element, { "aria-current": actorOf(game) === player });
  }

  return { element, update };
}

function captionOf({ game, terms, match_won }) {
  const { match_length: length } = terms.options;
  return [
    length ? `Match to ${length}` : "Money play",
    match_won && "Final score",
    game && `Game ${game.number}`,
    game?.crawford && "Crawford",
    game?.cube.owner === null && game.cube.value > 1 && `Cube ${game.cube.value} in the centre`,
    game?.offer && !game.result && `The cube is offered at ${game.offer.value}`,
  ].filter(Boolean);
}

const rows = PLAYERS.map(playerRow);
const caption = h("p", { class: "caption" });
const stage = fill(
  document.getElementById("stage"),
  rows.map((it) => it.element),
  caption,
);

follow("/api/v1/events", (state) => {
  const sitting = state.game === "backgammon" && state.backgammon.sitting;
  stage.hidden = !sitting;
  if (!sitting) return;
  if (sitting.clock) followTime(state);
  for (const row of rows) row.update(sitting);
  fill(caption, [...captionOf(sitting), ...(state.simulated ? ["SIMULATION"] : [])].join(" · "));
});
