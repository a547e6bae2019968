// Keeps the day's figures fresh, and says so when it cannot.

const EVERY_MS = 5000;
const PATIENCE_MS = 15000;

async function redraw() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("day").replaceWith(page.getElementById("day"));
}

async function refresh() {
  const [{ status }] = await Promise.allSettled([redraw()]);
  document.getElementById("stale").hidden = status === "fulfilled";
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
