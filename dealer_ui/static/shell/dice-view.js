// The dealer's view of the dice: the tray, and under it where the reading came from.

import { fill, h, whenChanged } from "../lib/dom.js";
import { trayView } from "../lib/tray.js";

const DOING = { rolling: "Rolling", failed: "Not read" };
const SOURCES = { manual: "Keyed", camera: "Camera", shaker: "Shaker" };

export function diceView() {
  const tray = trayView();
  const caption = h("figcaption", { class: "row" });

  const drawCaption = whenChanged((words, faces) => {
    const reading = faces.length > 0 && h("b", {}, `${faces[0]}–${faces[1] ?? "?"}`);
    fill(caption, h("span", { class: "label" }, words), reading);
  });

  function update({ phase, source, camera, machine_reads, photo, marks, faces }, keyed = []) {
    const rolling = phase === "rolling" && machine_reads;
    tray.show({ live: camera && !faces, rolling, photo, marks, faces: faces ?? [] });
    if (keyed.length > 0) drawCaption(SOURCES.manual, keyed);
    else drawCaption(DOING[phase] ?? SOURCES[source] ?? "Dice", faces ?? []);
  }

  return { element: h("figure", { class: "dice-view panel" }, tray.element, caption), update };
}
