// A past game of a chouette: backgammon's recall, with every cube over the board.

import { h } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { openView } from "../../shell/screen.js";
import { request } from "../../shell/table.js";
import { recall } from "../backgammon/recall.js";
import { cubeStrip } from "./cubes.js";
import { boardOf } from "./words.js";

export async function openRecall(number, game, onLeave) {
  const answer = await request(`/chouette/${number}/games/${game}`);
  if (!answer.ok) return toast(answer.error, { refusal: true });
  const frames = answer.frames.map((frame, at) => ({ ...frame, cubes: answer.cubes[at] }));
  openView(() => recall(frames, game, onLeave, cubesLine));
}

function cubesLine(badge) {
  const strip = cubeStrip();
  function show({ sitting, cubes }) {
    strip.update(cubes);
    return boardOf(sitting);
  }
  return { element: h("div", { class: "bg-line ch-recalled" }, badge, strip.element), show };
}
