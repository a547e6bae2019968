// @ts-check
// Which taps count. A key is deaf only when its meaning has just changed under the finger, and
// then it shows that it refused.
//
// A key means what it says, unless it has a `data-meaning`. It acts when the finger that landed
// on it lifts, though that slid or another is down; with `data-instant`, as the finger lands.

const DEAF_MS = 350;
const REFUSED_MS = 500;
// A tap can still change what is under it until the table has given up answering.
const WATCH_MS = 12_000;
// Of the screen's shorter side. A double tap stays within most of a key; a finger that is dragged
// two keys away has thought better of it.
const REACH = 0.08;
const DRAGGED_OFF = 0.25;

/** @typedef {{ x: number, y: number }} Place */

/**
 * The last tap that counted, and the meanings that were in sight then.
 * @type {Place & { key: HTMLElement, meaning: string, inSight: Set<string> } | null}
 */
let last = null;
let changedUnderLast = false;
/** @type {number | undefined} */
let timer;
/** @type {Map<number, Place & { key: HTMLElement, meaning: string }>} */
const fingers = new Map();
let byFinger = false;
/** @type {Place | null} */
let pressing = null;

/** @param {EventTarget | null} target */
const keyOf = (target) => (target instanceof Element ? target.closest("button") : null);

/** @param {Place} place */
const keyAt = ({ x, y }) => keyOf(document.elementFromPoint(x, y));

/** @param {HTMLElement | null} key */
function meaningOf(key) {
  const words = key?.dataset.meaning ?? key?.ariaLabel ?? key?.textContent;
  return `${key?.closest("dialog")?.ariaLabel}: ${words}`;
}

/** @type {(a: Place, b: Place) => number} */
const apart = (a, b) =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / Math.min(innerWidth, innerHeight);

/** @param {HTMLElement} key */
function middleOf(key) {
  const { x, y, width, height } = key.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Whether a tap on `key` would be refused just now. With no key, whether any might be.
 * @param {HTMLElement | null} key
 */
export function isDeaf(key, place = key && middleOf(key)) {
  if (!key || !place) return changedUnderLast || Boolean(document.querySelector(".settling"));
  if (key.closest(".settling")) return true;
  if (!last || !changedUnderLast || apart(place, last) > REACH) return false;
  return !last.inSight.has(meaningOf(key));
}

export const lastKey = () => last?.key ?? null;

/** @param {HTMLElement | null} key */
export function showRefused(key) {
  key?.classList.add("refused");
  setTimeout(() => key?.classList.remove("refused"), REFUSED_MS);
}

const watcher = new MutationObserver(() => {
  if (!last || meaningOf(keyAt(last)) === last.meaning) return;
  last.meaning = meaningOf(keyAt(last));
  changedUnderLast = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    changedUnderLast = false;
    watcher.disconnect();
  }, DEAF_MS);
});

/** @type {(key: HTMLElement, place: Place) => void} */
function noteTap(key, place) {
  const layer = key.closest("dialog") ?? document.body;
  const inSight = [...layer.querySelectorAll("button")].filter((it) => it.checkVisibility());
  const meaning = meaningOf(keyAt(place));
  last = { ...place, key, meaning, inSight: new Set(inSight.map(meaningOf)) };
  changedUnderLast = false;
  clearTimeout(timer);
  timer = setTimeout(() => watcher.disconnect(), WATCH_MS);
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

/** @type {(key: HTMLElement, place: Place) => void} */
function press(key, place) {
  pressing = place;
  key.click();
  pressing = null;
}

/** @param {PointerEvent} event */
function land(event) {
  const [key, place] = [keyOf(event.target), { x: event.clientX, y: event.clientY }];
  byFinger = Boolean(key) && event.button === 0;
  if (!key || !byFinger) return;
  event.preventDefault();
  if (key.disabled || isDeaf(key, place)) showRefused(key);
  else if ("instant" in key.dataset) press(key, place);
  else fingers.set(event.pointerId, { ...place, key, meaning: meaningOf(key) });
}

/** @param {PointerEvent} event */
function lift({ pointerId, type, clientX: x, clientY: y }) {
  const finger = fingers.get(pointerId);
  fingers.delete(pointerId);
  if (!finger || type === "pointercancel") return;
  const key = finger.key.checkVisibility() ? finger.key : keyAt(finger);
  const draggedOff = apart(finger, { x, y }) > DRAGGED_OFF && keyAt({ x, y }) !== key;
  if (key && !draggedOff && meaningOf(key) === finger.meaning) press(key, finger);
  else showRefused(key);
}

/** @param {MouseEvent} event */
function hear(event) {
  const key = keyOf(event.target);
  // The browser's own click follows a finger's, and may fall on whatever that brought up.
  const echo = byFinger && event.isTrusted && event.detail > 0;
  if (!echo) {
    if (!key) return;
    const place = pressing ?? (event.detail ? { x: event.x, y: event.y } : middleOf(key));
    if (pressing || !isDeaf(key, place)) return noteTap(key, place);
    showRefused(key);
  }
  event.stopImmediatePropagation();
  event.preventDefault();
}

/** Call it before anything else listens for clicks. */
export function guardKeys() {
  const first = { capture: true };
  addEventListener("pointerdown", land, first);
  addEventListener("pointerup", lift, first);
  addEventListener("pointercancel", lift, first);
  addEventListener("click", hear, first);
}
