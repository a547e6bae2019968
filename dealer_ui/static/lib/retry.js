// A kiosk has nobody to press reload, so a page whose modules failed to load tries again by itself.

const RETRY_MS = 3000;

async function reloadOnceUp() {
  const up = await fetch("/healthz").catch(() => null);
  if (up?.ok) location.reload();
  else setTimeout(reloadOnceUp, RETRY_MS);
}

addEventListener(
  "error",
  ({ target }) => target.matches?.("script, link") && setTimeout(reloadOnceUp, RETRY_MS),
  { capture: true },
);
