// What a stream's overlay says of a chouette: a row for the box, and one for each member's cube.

import { signedMoney } from "../../lib/money.js";
import { netOf } from "./cubes.js";
import { BOX, endingOf, TEAM } from "./words.js";

export function overlayOf({ chouette: { table } }) {
  if (!table || table.closed) return null;
  const { board, lineup, cubes, balance_cents, outcome } = table;
  const { game, names } = board;
  const rolled = game?.dice ? { player: game.turn, faces: game.dice } : game?.rolled;
  const row = (player, name, about, cube) => {
    const moves = name === names[player];
    return {
      player,
      name: `${name} · ${about}`,
      standing: signedMoney(balance_cents[name]),
      cube,
      pips: moves ? game?.pips?.[player] : null,
      faces: moves && rolled?.player === player ? rolled.faces : null,
      active: moves && !outcome && Boolean(game?.board) && game.turn === player,
    };
  };
  const member = (it) =>
    row(TEAM, it.member, aboutOf(it), !it.result && (it.offer ?? it.cube).value);
  const partner = lineup.partner ? [row(BOX, lineup.partner, "partner")] : [];
  return {
    rows: [row(BOX, lineup.order[0], "box"), ...partner, ...cubes.map(member)],
    caption: ["Chouette", `Game ${table.game}`],
    result: outcome && endingOf(outcome.line),
    sitting: board,
  };
}

function aboutOf({ cube, offer, result }) {
  if (result) return `${signedMoney(netOf(result))} this game`;
  if (offer) return "cube on offer";
  return ["box's cube", "own cube"][cube.owner] ?? "centred";
}
