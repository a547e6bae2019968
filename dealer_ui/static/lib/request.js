// @ts-check
// JSON to and from the table.

/** Where this page's table is. It is empty, except in practice. */
export const ROOT = document.documentElement.dataset.root ?? "";

const TIMEOUT_MS = 4000;
const NO_ANSWER = "The table did not answer. Look at the screen before you try again.";

/** @typedef {{ ok: false, status: number, error: string, approvers?: string[] }} Refusal */
/**
 * @template Body
 * @typedef {(Body & { ok: true, status: number }) | Refusal} Answer
 */
/**
 * @template Routes
 * @template {string} Url
 * @typedef {Url extends `${infer Path}?${string}` ? Routes[Path & keyof Routes]
 *   : Routes[Url & keyof Routes]} BodyAt
 */

/**
 * GETs `url`, or POSTs `body` to it. Resolves to its JSON with `ok` and `status`; never throws.
 * @template {string} Url
 * @template {object | undefined} [Sent=undefined]
 * @param {Url} url
 * @param {Sent} [body]
 * @returns {Promise<Answer<BodyAt<Sent extends undefined ? Api.Get : Api.Post, Url>>>}
 */
export async function request(url, body, timeoutMs = TIMEOUT_MS) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(ROOT + url, { ...post, signal: AbortSignal.timeout(timeoutMs) });
    const json = response.status === 204 ? {} : await response.json();
    return { ...json, ok: response.ok, status: response.status };
  } catch {
    return { ok: false, status: 0, error: NO_ANSWER };
  }
}
