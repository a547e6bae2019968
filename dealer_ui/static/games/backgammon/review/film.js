// @ts-check
// The film, as stills that the server cuts from it, with a mark under each doubt.

import { fill, h, set } from "../../../lib/dom.js";
import { isOpen, keyed, onAClock } from "./parts.js";

const TICK_MS = 100;

/** @param {(atS: number) => void} onMove is told when the viewer moves it, or it plays */
export function filmView(onMove) {
  let [atS, lengthS, loading] = [0, 0, false];
  /** @type {number | undefined} */
  let playing;
  const picture = h("img", { alt: "The film at this time", onload: loaded, onerror: loaded });
  const time = h("output", { class: "time" });
  const marks = h("div", { class: "marks" });
  const slider = h("input", {
    type: "range",
    step: 0.1,
    "aria-label": "Time in the film",
    oninput: () => move(slider.valueAsNumber),
  });
  const label = h("span", {}, "Play");
  const element = [
    h("div", { class: "screen" }, h("p", { class: "muted" }, "No picture"), picture),
    h(
      "div",
      { class: "row" },
      keyed("Space", label, () => (playing ? pause() : play())),
      h("div", { class: "track" }, slider, marks),
      time,
    ),
  ];

  /** One still is asked for at a time, so that a slow machine skips and does not lag. */
  function load() {
    const url = `/review/still/${Math.round(atS * 1000)}.jpg`;
    if (loading || picture.getAttribute("src") === url) return;
    loading = true;
    picture.src = url;
  }

  /** @param {Event} event */
  function loaded({ type }) {
    picture.hidden = type === "error";
    loading = false;
    load();
  }

  /** @param {number} toS */
  function goTo(toS) {
    atS = Math.max(0, Math.min(toS, lengthS));
    slider.valueAsNumber = atS;
    fill(time, `${onAClock(atS)} / ${onAClock(lengthS)}`);
    load();
  }

  /** @param {number} toS */
  function move(toS) {
    goTo(toS);
    onMove(atS);
  }

  function play() {
    fill(label, "Pause");
    playing = setInterval(() => (atS < lengthS ? move(atS + TICK_MS / 1000) : pause()), TICK_MS);
  }

  function pause() {
    clearInterval(playing);
    playing = undefined;
    fill(label, "Play");
  }

  /** @param {Api.ReviewState} state */
  function show({ length_s, rows }) {
    lengthS = length_s;
    set(slider, { max: lengthS });
    /** @param {Api.ReviewRow} row */
    const mark = ({ at_s, to_s }) =>
      h("i", { style: { "--from": at_s / lengthS, "--span": (to_s - at_s) / lengthS } });
    fill(marks, rows.filter(isOpen).map(mark));
  }

  return { element, show, goTo, move, pause, now: () => atS };
}
