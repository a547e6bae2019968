// Who is signed in at this screen, and who else is on the roster.

import { whenChanged } from "../lib/dom.js";
import { closeView, redraw } from "../shell/screen.js";
import { currentState, onRefusal, onState, request, send } from "../shell/table.js";

const RETRY_MS = 2000;

let name; // undefined until the table has said, and null for nobody
let staff = [];
let asking;
const watchers = [];

export const signedIn = () => name;
export const roster = () => staff;
export const isHalted = (state) => state.faults.some((fault) => fault.halts);

/** Calls `watcher(state)` whenever the table's state or the session changes. */
export function watch(watcher) {
  watchers.push(watcher);
  onState(watcher);
}

export async function refresh() {
  asking = request("/floor/staff");
  let [asked, answer] = [];
  // An answer from before a sign-in must not land after it.
  while (asked !== asking) {
    asked = asking;
    answer = await asked;
  }
  if (answer.status === 0) setTimeout(refresh, RETRY_MS);
  if (!answer.ok) return;
  const changed = answer.signed_in !== name;
  ({ signed_in: name, staff } = answer);
  if (currentState()) for (const watcher of watchers) watcher(currentState());
  // What one person had open, such as a report, is not for the next.
  changed ? closeView() : redraw();
}

/** A dealer who signs in takes the table. A supervisor may only be looking. */
export async function signIn(signature) {
  const answer = await request("/api/v1/session", signature);
  if (!answer.ok) return answer;
  const state = currentState();
  const takesOver = state.shift_open && !isHalted(state) && state.dealer !== answer.name;
  if (answer.role === "dealer" && takesOver) {
    await send({ type: "take_table" }, { newest: true });
  }
  await refresh();
  return answer;
}

export async function signOut() {
  await request("/floor/sign-out", {});
  await refresh();
}

// A restart ends every session, and so may a change to the roster.
const refreshOnChange = whenChanged(refresh);
onState(({ run, floor }) => refreshOnChange(run, floor.roster));

onRefusal(async (answer) => {
  if (answer.status === 401) await refresh();
});

export const working = (state) => signedIn() && !isHalted(state);
export const inShift = (state) => working(state) && state.shift_open;
