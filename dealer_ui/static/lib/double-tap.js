// A double tap acts once. Only the spot that was tapped goes deaf, so a fast hand loses nothing.

import { h, set } from "./dom.js";

const DEAF_MS = 400;
const REACH = 0.08; // of the screen's shorter side: most of a key

// It marks the deaf spot, and is never seen.
const spot = h("div", { class: "deaf-spot" });
let last = null;
let timer;

addEventListener("click", hear, { capture: true });

function hear(event) {
  const tap = placeOf(event);
  const reach = REACH * Math.min(innerWidth, innerHeight);
  const apart = last && Math.max(Math.abs(tap.x - last.x), Math.abs(tap.y - last.y));
  if (spot.isConnected && apart <= reach) {
    event.stopImmediatePropagation();
    return event.preventDefault();
  }
  last = { ...tap, reach };
  spot.remove();
}

// A key that is pressed from a keyboard has no place of its own.
function placeOf({ detail, clientX, clientY, target }) {
  if (detail > 0) return { x: clientX, y: clientY };
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The last tap has changed what lies under the finger, or will have once `change` is done. */
export async function ignoreSecondTap(change) {
  const tap = last;
  if (!tap) return;
  const [inset, size] = [`${tap.y - tap.reach}px auto auto ${tap.x - tap.reach}px`, 2 * tap.reach];
  clearTimeout(timer);
  set(spot, { class: "deaf-spot settling", style: { inset, "--size": `${size}px` } });
  document.body.append(spot);
  await change;
  if (tap !== last) return;
  clearTimeout(timer);
  timer = setTimeout(() => tap === last && spot.remove(), DEAF_MS);
}
