// Where Recall starts. Each game shows its own past, and registers here.

import { toast } from "../lib/toast.js";
import { fetchOrSay } from "./parts.js";

const recalls = new Map();

/**
 * `open(latest, state)` shows the game's latest play, and resolves to false if there is none.
 * `latest` has the newest number of each unit, such as `round`, in the journal.
 */
export function addRecall(game, { label, unit, open }) {
  recalls.set(game, { label, unit, open });
}

/** The other games that have something to recall, each as `{ label, open() }`. */
export function otherRecalls(game, latest, state) {
  return [...recalls]
    .filter(([name, { unit }]) => name !== game && latest[unit] > 0)
    .map(([, { label, open }]) => ({ label, open: () => open(latest, state) }));
}

/** Opens on whatever was played last, since that is what a dispute is about. */
export async function openRecall(state) {
  const latest = await fetchOrSay("/floor/recall");
  if (!latest || (await recalls.get(state.game)?.open(latest, state))) return;
  for (const other of otherRecalls(state.game, latest, state)) {
    if (await other.open()) return;
  }
  toast("Nothing has been played yet.");
}
