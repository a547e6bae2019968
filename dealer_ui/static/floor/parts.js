// What the floor's views are built from: a titled page, its rail, and the way back.

import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { closeView } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { refresh } from "./session.js";

export const BACK = { label: "Back to the table", onTap: closeView };

export function page(kind, heading, ...body) {
  const header = h("header", { class: "spread" }, heading);
  return h("section", { class: `floor floor-${kind} panel` }, header, body);
}

export const rail = (...keys) => h("div", { class: "floor-rail stack" }, keys);

/**
 * As `request`, but resolves to null, having said why, if it is refused.
 * @type {<Url extends string, Sent extends object | undefined = undefined>(url: Url, body?: Sent)
 *   => Promise<Extract<Awaited<ReturnType<typeof request<Url, Sent>>>, { ok: true }> | null>}
 */
export async function fetchOrSay(url, body) {
  const answer = await request(url, body);
  if (answer.ok) return answer;
  if (answer.status === 401) await refresh();
  toast(answer.error, { refusal: true });
  return null;
}
