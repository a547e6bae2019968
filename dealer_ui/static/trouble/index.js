// The page of a table that cannot start. It reloads when the table is up, or the cause has changed.

import { request } from "../lib/request.js";
import { toast } from "../lib/toast.js";

const EVERY_MS = 1000;

async function watch() {
  const { ok, trouble, error } = await request("/healthz");
  const shown = document.querySelector(".cause")?.textContent ?? "";
  if (ok || (trouble && !error.endsWith(shown))) location.reload();
  else setTimeout(watch, EVERY_MS);
}

document.getElementById("go-back")?.addEventListener("click", async () => {
  const answer = await request("/go-back", {});
  if (!answer.ok && answer.status) toast(answer.error, { refusal: true });
});

watch();
