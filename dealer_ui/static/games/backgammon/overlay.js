// What a stream's overlay says of a sitting: names, score, cube, clocks, pips and dice.

import { PLAYERS } from "./geometry.js";
import { actorOf, standingOf } from "./words.js";

export function overlayOf({ backgammon: { sitting } }) {
  return sitting && { rows: PLAYERS.map((it) => rowOf(sitting, it)), caption: captionOf(sitting) };
}

function rowOf(sitting, player) {
  const { game, names, clock } = sitting;
  const rolled = game?.dice ? { player: game.turn, faces: game.dice } : game?.rolled;
  return {
    player,
    name: names[player],
    standing: standingOf(sitting, player),
    cube: game?.cube.owner === player && game.cube.value,
    pips: game?.pips?.[player],
    faces: rolled?.player === player ? rolled.faces : null,
    active: actorOf(game) === player,
    clock,
  };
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
  ];
}
