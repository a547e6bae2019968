// A past game, step by step, with the photograph of each roll. It is plainly marked, and sends nothing.

import { fetchOrSay } from "../../floor/parts.js";
import { photograph } from "../../floor/photograph.js";
import { button, fill, h } from "../../lib/dom.js";
import { pager } from "../../lib/pager.js";
import { openView, redraw } from "../../shell/screen.js";
import { boardView } from "./board.js";
import { BOARD_GAMES } from "./board-games.js";
import { plate } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { twoLines } from "./panels.js";
import { boardOf } from "./words.js";

/** `name` is the table's game, such as "backgammon". */
export async function openRecall(name, sitting, game, onLeave) {
  const answer = await fetchOrSay(`/${name}/sittings/${sitting}/games/${game}`);
  if (answer) openView(() => recall(answer.frames, game, onLeave, BOARD_GAMES[name].recallHeading));
}

/** The line over the board. `show(frame)` draws it, and gives what the board should show. */
export function twoPlayers(badge) {
  const plates = PLAYERS.map(plate);
  function show({ sitting }) {
    // Its clock is shown as it was read, and does not run.
    const clock = sitting.clock && { ...sitting.clock, turn: null };
    for (const each of plates) each.update({ ...sitting, clock });
    return boardOf(sitting);
  }
  const element = h("div", { class: "bg-line" }, plates[0].element, badge, plates[1].element);
  return { element, show };
}

function recall(frames, game, onLeave, heading) {
  let at = frames.length - 1;
  const [board, photo] = [boardView(), photograph({ withCloseUps: false })];
  const badge = h("p", { class: "about recalled" }, twoLines("RECALL", `Game ${game}`));
  const line = heading(badge);
  const words = h("div", { class: "bg-caption panel", role: "status" });
  const goTo = (step) => {
    at = step - 1;
    redraw();
  };
  const steps = pager("Step", goTo);
  const [first, last] = [button("First", () => goTo(1)), button("Last", () => goTo(frames.length))];

  const lastRoll = () =>
    frames.slice(0, at + 1).findLast((it) => it.faces || it.photo || it.position_set);

  function update() {
    const [frame, roll] = [frames[at], lastRoll()];
    board.show({ ...line.show(frame), player: frame.player });
    photo.show(roll ?? {}, roll?.faces ? `Recorded as ${roll.faces.join("–")}` : "The photograph");
    fill(
      words,
      h("p", { class: "name" }, frame.words),
      h(
        "p",
        { class: "name muted" },
        `Step ${at + 1} of ${frames.length} · ${frame.at} · ${frame.by}`,
      ),
    );
    steps.show(at + 1, frames.length);
    first.disabled = at === 0;
    last.disabled = at === frames.length - 1;
    return { label: "Leave recall", onTap: onLeave };
  }

  const table = h("div", { class: "bg-table" }, board.element);
  const stage = h("div", { class: "backgammon bg-recall stack" }, line.element, table, words);
  const rail = h(
    "section",
    { class: "bg-pager", "aria-label": "Steps" },
    photo.element,
    steps.element,
    first,
    last,
  );
  return { stage, rail, update };
}
