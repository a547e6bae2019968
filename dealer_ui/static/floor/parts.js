// What the floor's views are built from: a titled page, its rail, and the way back.

import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { closeView } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { refresh } from "./session.js";

export const BACK = { label: "Back to the table", onTap: closeView };

export function page(kind, heading, ...body) {
  return h("section", { class: `floor floor-${kind} panel` }, h("header", {}, heading), body);
}

export const rail = (...keys) => h("div", { class: "floor-rail" }, keys);

/** GETs `url`, or POSTs `body` to it. Resolves to null, having said why, if it is refused. */
export async function fetchOrSay(url, body) {
  const answer = await request(url, body);
  if (answer.ok) return answer;
  if (answer.status === 401) await refresh();
  toast(answer.error, { refusal: true });
  return null;
}
