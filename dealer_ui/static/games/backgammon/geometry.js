// Where everything stands on the board, in the units of its viewBox.

export const [OFF, BAR] = [0, 25];
export const CHECKERS = 15;
export const PLAYERS = [0, 1];

// Twelve touch targets of 52 units: they reach over the bar and the frame, which need none.
export const WIDTH = 624;
export const FRAME = 15;
export const BAR_WIDTH = 30;
export const POINT_WIDTH = 47;
export const RADIUS = 19;

const BAR_SCALE = 0.8;
const SLAB_PITCH = 8.4;

export const side = (checkers) => {
  const counts = Array.from({ length: BAR + 1 }, (_, point) => checkers[point] ?? 0);
  counts[OFF] = CHECKERS - counts.reduce((sum, count) => sum + count);
  return counts;
};

export const START = PLAYERS.map(() => side({ 24: 2, 13: 5, 8: 3, 6: 5 }));

/** `near` is the player whose home is at the bottom; `homeLeft` puts both homes on the left. */
export function geometry(height, { near, homeLeft }) {
  const middle = height / 2;
  const reach = middle - FRAME - 3;
  const outerMiddle = WIDTH / 2 + (homeLeft ? 1 : -1) * (BAR_WIDTH / 2 + 3 * POINT_WIDTH);

  /** A player's point as a column from the left, and a row from the top. */
  function cell(player, point) {
    const nearPoint = player === near ? point : BAR - point;
    const fromHome = nearPoint <= 12 ? nearPoint - 1 : 24 - nearPoint;
    return { column: homeLeft ? fromHome : 11 - fromHome, row: nearPoint <= 12 ? 1 : 0 };
  }

  /** The middle of a point's base, and which way it points. */
  function base(player, point) {
    const { column, row } = cell(player, point);
    const x = FRAME + (column + 0.5) * POINT_WIDTH + (column > 5 ? BAR_WIDTH : 0);
    return { x, y: row ? height - FRAME : FRAME, inward: row ? -1 : 1 };
  }

  const toward = (player) => (player === near ? 1 : -1);
  const pitch = (room, radius, count) =>
    Math.min(2 * radius, (room - 2 * radius) / (count - 1 || 1));

  /** The checker at `index` in a stack of `count`. A tall stack closes up to fit. */
  function place(player, point, index, count) {
    if (point === OFF) {
      const fromEdge = FRAME + 5 + index * Math.min(SLAB_PITCH, (reach - 26) / CHECKERS);
      const x = homeLeft ? FRAME / 2 : WIDTH - FRAME / 2;
      return { x, y: middle + toward(player) * (middle - fromEdge), scale: 1 };
    }
    if (point === BAR) {
      const radius = RADIUS * BAR_SCALE;
      const along = 20 + radius + index * pitch(reach - 50, radius, count);
      return { x: WIDTH / 2, y: middle - toward(player) * along, scale: BAR_SCALE };
    }
    const { x, y, inward } = base(player, point);
    return { x, y: y + inward * (RADIUS + 1 + index * pitch(reach, RADIUS, count)), scale: 1 };
  }

  /** A cube rests on the bar, at its owner's end. An offered one lies before the player asked. */
  function cubePlace(owner, offer) {
    if (offer) return { x: outerMiddle, y: middle + toward(1 - offer.player) * 12, scale: 2 };
    const y = owner === null ? middle : middle + toward(owner) * (middle - FRAME - 15);
    return { x: WIDTH / 2, y, scale: 1 };
  }

  return { height, pointLength: reach * 0.9, cell, base, place, cubePlace };
}
