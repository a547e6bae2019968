// One passing message at a time, above everything else. It never takes a tap.

import { h } from "./dom.js";

const NEWS_MS = 3000;
const REFUSAL_MS = 5000;
const READ_MS = 2000;

let shown;
let unreadUntil = 0;

export function toast(text, { refusal = false } = {}) {
  clearToast();
  const classes = refusal ? "toast refusal" : "toast";
  const element = h("p", { class: classes, role: "alert", popover: "manual" }, text);
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), refusal ? REFUSAL_MS : NEWS_MS);
  shown = element;
  unreadUntil = refusal ? performance.now() + READ_MS : 0;
}

export function clearToast() {
  shown?.remove();
}

/** A fast dealer's next tap must not wipe a refusal before it can be read. */
export function clearOldToast() {
  if (performance.now() >= unreadUntil) clearToast();
}
