// The dealer's view of the dice: the tray, and under it where the reading came from.

import { fill, h, whenChanged } from "../lib/dom.js";
import { trayView } from "../lib/tray.js";

const DOING = { rolling: "Rolling", failed: "Not read" };
const SOURCES = { manual: "Keyed", camera: "Camera", shaker: "Shaker" };

export function diceView() {
  const tray = trayView();
  const caption = h("figcaption");

  const line = ([words, faces]) =>
    h(
      "p",
      { class: "row" },
      h("span", { class: "label" }, words),
      faces.length > 0 && h("b", {}, `${faces[0]}–${faces[1] ?? "?"}`),
    );
  const drawCaption = whenChanged((lines) => fill(caption, lines.map(line)));

  function update(dice, keyed = []) {
    // A throw that does not count is not kept on show: the dealer needs the tray as it is now.
    const calledOff = dice.no_roll && dice.phase === "idle";
    const { photo, marks, faces } = calledOff || dice.phase === "failed" ? {} : dice;
    const rolling = dice.phase === "rolling" && dice.machine_reads;
    tray.show({ live: dice.camera && !faces, rolling, photo, marks, faces: faces ?? [] });
    const readings = dice.readings.map((it) => [SOURCES[it.source], it.faces]);
    const words = calledOff ? "No roll" : (DOING[dice.phase] ?? SOURCES[dice.source] ?? "Dice");
    if (keyed.length > 0) drawCaption([[SOURCES.manual, keyed]]);
    else drawCaption(readings.length > 1 ? readings : [[words, faces ?? []]]);
  }

  return { element: h("figure", { class: "dice-view panel" }, tray.element, caption), update };
}
