// One passing message at a time, above everything else. It never takes a tap.

import { h } from "./dom.js";

const SHOWN_MS = 5000;

let shown;

export function toast(text, { refusal = false } = {}) {
  clearToast();
  const classes = refusal ? "toast refusal" : "toast";
  const element = h("p", { class: classes, role: "alert", popover: "manual" }, text);
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), SHOWN_MS);
  shown = element;
}

export function clearToast() {
  shown?.remove();
}
