// A past throw: its photograph with the reading drawn on. A tap shows the whole tray, unmarked.

import { button, h } from "../lib/dom.js";
import { sheet } from "../lib/sheet.js";
import { trayView } from "../lib/tray.js";

export function photograph() {
  const tray = trayView();
  const element = button(tray.element, null, {
    class: "floor-photo",
    "aria-label": "Enlarge the photograph",
  });

  function show({ photo, marks, faces }) {
    tray.show({ photo, marks, faces: faces ?? [] });
    element.disabled = !photo;
    element.onclick = () => enlarge(photo);
  }

  return { element, show };
}

function enlarge(photo) {
  const body = h("img", { class: "floor-enlarged", src: photo, alt: "The tray after the throw" });
  body.onerror = () => body.replaceWith(h("p", {}, "That photograph is no longer kept."));
  sheet({ title: "RECALL: the whole tray", body, width: "66rem" });
}
