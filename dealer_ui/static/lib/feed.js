// Follows the table's state by server-sent events, and locks the page while it is not current.

import { h } from "./dom.js";
import { ROOT, request } from "./request.js";

// The table beats every second. EventSource notices no freeze, and gives up for good on a 503.
const SILENCE_MS = 4000;
const RETRY_MS = 1000;
const GONE = 410;

export function follow(url, onState, advice) {
  const lock = lockScreen(advice);
  let source;
  let timer;
  let screens;

  function connect() {
    source = new EventSource(ROOT + url);
    source.addEventListener("state", (event) => {
      heard();
      const state = JSON.parse(event.data);
      // After an upgrade, these modules are not the ones that the table expects.
      screens ??= state.screens;
      if (screens !== state.screens) return location.reload();
      lock.close();
      onState(state);
    });
    source.addEventListener("beat", heard);
    source.addEventListener("error", lost);
    heard();
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    source.close();
    if (!lock.open) lock.showModal();
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MS);
    // A table that cannot start has a page of its own, which says why. A practice may be over.
    request("/healthz").then(({ trouble, status }) => {
      if (trouble || status === GONE) location.reload();
    });
  }

  connect();
}

function lockScreen(advice) {
  const title = "No connection to the table";
  const lock = h(
    "dialog",
    { class: "lock", closedby: "none", "aria-label": title },
    h("h2", {}, title),
    h("p", {}, advice),
  );
  lock.addEventListener("cancel", (event) => event.preventDefault());
  document.body.append(lock);
  return lock;
}
