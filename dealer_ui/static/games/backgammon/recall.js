// A past game, step by step, with the photograph of each roll. It is plainly marked, and sends nothing.

import { button, fill, h } from "../../lib/dom.js";
import { pager } from "../../lib/pager.js";
import { toast } from "../../lib/toast.js";
import { trayView } from "../../lib/tray.js";
import { openView, redraw } from "../../shell/screen.js";
import { request } from "../../shell/table.js";
import { boardView } from "./board.js";
import { plate } from "./cards.js";
import { PLAYERS } from "./geometry.js";
import { twoLines } from "./panels.js";
import { boardOf } from "./words.js";

export async function openRecall(sitting, game, onLeave) {
  const answer = await request(`/backgammon/sittings/${sitting}/games/${game}`);
  if (answer.ok) openView(() => recall(answer.frames, game, onLeave));
  else toast(answer.error, { refusal: true });
}

function recall(frames, game, onLeave) {
  let at = frames.length - 1;
  const [board, tray, plates] = [boardView(), trayView(), PLAYERS.map(plate)];
  const badge = h("p", { class: "about recalled" }, twoLines("RECALL", `Game ${game}`));
  const words = h("div", { class: "bg-caption panel", role: "status" });
  const goTo = (step) => {
    at = step - 1;
    redraw();
  };
  const steps = pager("Step", goTo);
  const [first, last] = [button("First", () => goTo(1)), button("Last", () => goTo(frames.length))];

  function update() {
    const { sitting, ...frame } = frames[at];
    const roll = frames.slice(0, at + 1).findLast((it) => it.faces || it.photo);
    for (const each of plates) each.update(sitting);
    // A play is read against the numbers of the player who made it.
    board.show({ ...boardOf(sitting), player: roll?.sitting.game?.turn ?? 0 });
    tray.show({ photo: roll?.photo, faces: roll?.faces ?? [] });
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

  const line = h("div", { class: "bg-line" }, plates[0].element, badge, plates[1].element);
  const table = h("div", { class: "bg-table" }, board.element);
  const stage = h("div", { class: "backgammon bg-recall" }, line, table, words);
  const rail = h(
    "section",
    { class: "bg-pager", "aria-label": "Steps" },
    tray.element,
    steps.element,
    first,
    last,
  );
  return { stage, rail, update };
}
