// A past throw: each die close up, over its photograph. A tap shows the whole tray, unmarked.

import { fill, h, whenChanged } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";
import { trayView } from "../lib/tray.js";

const CLOSE_UP_PX = 320;
// A die that lies askew is 1.4 of its sides across.
const CLOSE_UP_DICE = 1.7;

export function photograph({ withCloseUps = true } = {}) {
  const [tray, closeUps] = [trayView(), h("span", { class: "close-ups" })];
  // The key lies over the picture, since the faces written there are no part of its name.
  const key = h("button", {
    type: "button",
    class: "cover",
    "aria-label": "Enlarge the photograph",
  });
  const element = h("div", { class: "floor-photo" }, closeUps, tray.element, key);

  let shown;
  const showCloseUps = whenChanged((photo, marks) => {
    fill(closeUps);
    const image = h("img");
    shown = image;
    image.onload = () => {
      const dice = marks.toSorted((a, b) => a.x - b.x).map((mark) => closeUp(image, mark));
      if (shown === image) fill(closeUps, dice);
    };
    if (photo && marks.length > 0) image.src = photo;
  });

  function show({ photo, marks, faces }, title = "RECALL: the whole tray") {
    tray.show({ photo, marks, faces: faces ?? [] });
    if (withCloseUps) showCloseUps(photo, marks ?? []);
    key.disabled = !photo;
    key.onclick = () => enlarge(photo, title);
  }

  return { element, show };
}

function closeUp(image, { face, x, y, size }) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const side = size * width * CLOSE_UP_DICE;
  const from = [x * width - side / 2, y * height - side / 2, side, side];
  const canvas = h("canvas", { width: CLOSE_UP_PX, height: CLOSE_UP_PX });
  canvas.getContext("2d").drawImage(image, ...from, 0, 0, CLOSE_UP_PX, CLOSE_UP_PX);
  return h("span", {}, canvas, `Read as ${face}`);
}

function enlarge(photo, title) {
  const body = h("img", { class: "floor-enlarged", src: photo, alt: "What the camera saw" });
  body.onerror = () => body.replaceWith(h("p", {}, "That photograph is no longer kept."));
  sheet({ title, body, width: "76rem" });
}
