// @ts-check
// What Help says of the screens of a game on a board.

/** @typedef {import("../../shell/help.js").Help} Help */

/** @type {[string, string]} */
const UNDO = ["Undo", "Takes back the last double, answer or result, until play goes on."];

/** @type {(watched: boolean) => [string, string]} */
const turn = (watched) =>
  watched
    ? ["A turn", "Throw and move on the real board. The camera enters both."]
    : ["A turn", "Roll, tap a checker and then a lit point, and confirm the play."];

/** @type {(sitting: Api.SittingView, watched: boolean) => Help} */
export const sittingHelp = ({ mode, clock }, watched) => ({
  title: "A game of backgammon",
  lines: [
    mode === "moves"
      ? turn(watched)
      : ["Game over", "Say who won, and what. No moves are entered."],
    ["Double", "Tap it before the throw. The other player then takes or drops."],
    clock !== null && ["The clock", "Press your own time when you have finished."],
    UNDO,
    ["Paid", "Tap it when the chips have moved. Only then does the game count."],
    ["More", "Resign, the score sheet, and a supervisor's rulings."],
  ],
});

/** @type {(table: Api.ChouetteTable, watched: boolean) => Help} */
export const chouetteHelp = ({ board }, watched) => ({
  title: "A chouette",
  lines: [
    ["The box", "Plays against everyone else. The captain moves for the team."],
    board.mode === "moves" ? turn(watched) : ["Game over", "Say who won, for all who stayed in."],
    ["The cubes", "Each member has his own. One who drops is out of that game."],
    UNDO,
    ["Record it", "Writes the game on the sheet, and moves the queue."],
    ["Players", "Between games: join, leave, or settle up and close."],
  ],
});

/** @type {(what: string) => Help} */
export const setupHelp = (what) => ({
  title: `Opening a ${what}`,
  lines: [
    ["Players", "Tap a place to type a name."],
    ["Stake", "For each point, or once for a whole match."],
    ["Cube and result only", "For quick play: no moves are entered, so there is no analysis."],
    ["Options", "Beavers, Jacoby and the rest. The last terms are offered again."],
  ],
});
