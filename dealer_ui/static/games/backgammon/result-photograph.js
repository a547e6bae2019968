// @ts-check
// The board as the camera saw it when the result came, so that the cube can be checked.

import { h, set } from "../../lib/dom.js";

export function resultPhotograph() {
  const alt = "The board when the game ended";
  const element = h("img", { class: "referee-photograph", alt, hidden: true });

  /** @param {number} number The photograph's, or 0 if there is none. */
  function update(number) {
    element.hidden = !number;
    const src = `/referee/result.jpg?number=${number}`;
    if (number && element.getAttribute("src") !== src) set(element, { src });
  }

  return { element, update };
}
