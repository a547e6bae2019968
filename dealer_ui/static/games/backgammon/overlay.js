// What a stream's overlay says of a sitting: names, score, cube, clocks, pips and dice.

import { PLAYERS } from "./geometry.js";
import { actorOf, endingOf, points, standingOf } from "./words.js";

export function overlayOf({ backgammon: { sitting } }) {
  if (!sitting) return null;
  const rows = PLAYERS.map((it) => rowOf(sitting, it));
  return { rows, caption: captionOf(sitting), result: resultOf(sitting), sitting };
}

/** It stays up from the game's end until the next begins. */
function resultOf({ game, recent, names, match_won }) {
  const result = game ? game.result?.figures : recent.at(-1)?.result;
  if (!result) return null;
  const won = match_won ? "the match" : result.points ? points(result.points) : "the game";
  return `${names[result.winner]} wins ${won} · ${endingOf(result)}`;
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

function captionOf({ game, terms, match_won, crawford_next }) {
  const { match_length: length } = terms.options;
  return [
    length ? `Match to ${length}` : "Money play",
    match_won && "Final score",
    game && `Game ${game.number}`,
    (game?.crawford || crawford_next) && "Crawford",
    game?.cube.owner === null && game.cube.value > 1 && `Cube ${game.cube.value} in the centre`,
    game?.offer && !game.result && `The cube is offered at ${game.offer.value}`,
  ];
}
