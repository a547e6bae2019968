// The supervisor's board: place the checkers by touch, or give an ID, to match the real one.

import { askReason, askText } from "../../floor/keyboard.js";
import { fetchOrSay } from "../../floor/parts.js";
import { button, fill, h, keyGrid, whenChanged } from "../../lib/dom.js";
import { choose } from "../../lib/sheet.js";
import { closeView, openView, redraw } from "../../shell/screen.js";
import { boardView } from "./board.js";
import { disc } from "./cards.js";
import { BAR, CHECKERS, OFF, PLAYERS, START, side } from "./geometry.js";
import { twoLines } from "./panels.js";
import { COLOURS } from "./pieces.js";
import { REMOVE, touched, xgidOf } from "./placing.js";
import { askOwnedCube, askRoll } from "./questions.js";
import { isPossible, rule } from "./rulings.js";

const MAX_ID = 2000;
const CENTRED = { value: 1, owner: null };

export function openEditor({ game, terms }) {
  const board = game?.board ?? START;
  const start = {
    board,
    off: offOf(board),
    turn: game?.turn ?? 0,
    cube: game?.cube ?? CENTRED,
    dice: game?.dice ?? null,
    offer: (!game?.result && game?.offer?.kind) || null,
  };
  openView(() => editor(start, terms.options.cube_cap));
}

const offOf = (board) => board.map((it) => it[OFF]);

function editor(start, cubeCap) {
  let now = { ...start, brush: 0 };
  const change = (fields) => {
    // An open offer stands only while the turn, the cube and the dice do.
    const withdrawn = ["turn", "cube", "dice"].some((name) => fields?.[name] !== undefined);
    now = { ...now, ...(withdrawn && { offer: null }), ...fields };
    redraw();
  };
  async function setCube() {
    const cube = await askOwnedCube(cubeCap, [COLOURS[0], "Centre", COLOURS[1]]);
    change(cube && { cube });
  }
  const board = boardView((point) => change({ board: touched(now, point) }));
  const line = keyGrid(6);
  const rail = h("section", { class: "bg-brushes", "aria-label": "What a tap does" });

  const drawLine = whenChanged((turn, cube, dice, offer) => {
    const owner = cube.owner === null ? "centre" : COLOURS[cube.owner];
    fill(
      line,
      button(twoLines("On roll", COLOURS[turn]), () => change({ turn: 1 - turn })),
      button(twoLines("Cube", `${cube.value}, ${owner}`), setCube),
      button(twoLines("Dice", dice?.join("–") ?? (offer ? `Open ${offer}` : "To roll")), async () =>
        change({ dice: dice ? null : await askRoll("The roll to play") }),
      ),
      button("Enter ID", async () => change(await loadId(now))),
      button("Clear board", () => change({ board: PLAYERS.map(() => side({})) })),
      button("Cancel", closeView),
    );
  });
  const drawRail = whenChanged((brush, absent, off) => {
    const count = (player) =>
      absent[player] > off[player]
        ? `${absent[player] - off[player]} missing`
        : `${absent[player]} off`;
    const key = (label, value) =>
      button(label, () => change({ brush: value }), { "aria-pressed": brush === value });
    const adds = (player) =>
      key([disc(player), h("span", {}, twoLines(`Add ${COLOURS[player]}`, count(player)))], player);
    const bar = button("Tap the bar", () => change({ board: touched(now, BAR) }));
    fill(
      rail,
      h("h2", { class: "label" }, "Set position"),
      PLAYERS.map(adds),
      key("Remove", REMOVE),
      bar,
    );
  });

  function update() {
    board.show({ board: now.board, player: now.turn, cube: now.cube });
    drawLine(now.turn, now.cube, now.dice, now.offer);
    drawRail(now.brush, offOf(now.board), now.off);
    return { label: "Set position", hint: "Supervisor", onTap: () => setPosition(now) };
  }

  const stage = h(
    "div",
    { class: "backgammon stack" },
    line,
    h("div", { class: "bg-table" }, board.element),
  );
  return { stage, rail, update };
}

async function loadId({ turn }) {
  const id = await askText("Position ID or XGID", { maxLength: MAX_ID, capitalise: false });
  const answer =
    id && (await fetchOrSay(`/backgammon/position?${new URLSearchParams({ id, turn })}`));
  if (!answer) return null;
  const { board, cube, dice, offer } = answer;
  const same = !cube && answer.turn === turn;
  return {
    board,
    off: offOf(board),
    ...(!same && { turn: answer.turn }),
    ...(cube && { cube, dice, offer }),
  };
}

/** A checker that is not on the board is borne off only if the supervisor says so. */
async function accountsForAll({ board, off }) {
  for (const player of PLAYERS.filter((it) => board[it][OFF] > off[it])) {
    const absent = board[player][OFF];
    const title = `${COLOURS[player]} has only ${CHECKERS - absent} on the board`;
    const borneOff = await choose(title, [
      { label: "Go back and place them", value: false },
      { label: `${absent} ${absent === 1 ? "is" : "are"} borne off`, value: true },
    ]);
    if (!borneOff) return false;
  }
  return true;
}

async function setPosition(now) {
  const command = { type: "bg_set_position", position: xgidOf(now), reason: "To be given" };
  if (!(await isPossible(command)) || !(await accountsForAll(now))) return;
  const reason = await askReason("Set position", [
    "To match the board",
    "Illegal play stood",
    "Resumed game",
    "Proposition",
    "Dispute",
  ]);
  if (reason && (await rule({ ...command, reason }, "Set the position as drawn")).ok) closeView();
}
