// A play as it is tapped in. Nothing is recorded until it is confirmed, so undo is free.

import { toast } from "../../lib/toast.js";
import { BAR } from "./geometry.js";

const RETRY_MS = 1000;
// The second half of a double tap must not move a second checker.
const SETTLE_MS = 220;

const startOf = (route) => route[0][0];
const endOf = (route) => route.at(-1)[1];
export const movesOf = (steps) => steps.map(([start, end]) => `${start}/${end}`).join(" ");

/** `follow(xgid)` names the turn, or null. `rest(ms)` makes the board deaf to touch. */
export function moveEntry({ request, redraw, rest }) {
  let xgid = null;
  let drafts = [];
  let chosen = null;
  let asking = false;

  const draft = () => drafts.at(-1);
  const sources = () => [...new Set(draft()?.routes.map(startOf))];
  const routesFrom = (point) => draft()?.routes.filter((route) => startOf(route) === point) ?? [];
  // A checker on the bar must move first, so it is chosen for the player.
  const held = () => chosen ?? (sources().includes(BAR) ? BAR : null);

  async function ask(steps) {
    const turn = xgid;
    asking = true;
    const answer = await request(
      `/backgammon/entry?${new URLSearchParams({ xgid, moves: movesOf(steps) })}`,
    );
    if (turn !== xgid) return;
    asking = false;
    chosen = null;
    if (answer.ok) drafts.push(answer);
    else if (draft()) toast(answer.error, { refusal: true });
    if (draft()) redraw();
    else setTimeout(redraw, RETRY_MS);
  }

  function follow(turn) {
    if (turn !== xgid) [xgid, drafts, chosen, asking] = [turn, [], null, false];
    if (xgid && !draft() && !asking) ask([]);
  }

  /** One tap moves a checker that has one place to go. Otherwise it chooses the checker. */
  function tap(point) {
    if (!draft() || asking) return;
    const own = routesFrom(point);
    const route =
      routesFrom(held()).find((it) => endOf(it) === point) ?? (own.length === 1 && own[0]);
    if (route) return move(route);
    chosen = own.length > 0 && point !== chosen ? point : null;
    redraw();
  }

  async function move(route) {
    rest(RETRY_MS);
    await ask([...draft().steps, ...route]);
    rest(SETTLE_MS);
  }

  function undo() {
    if (drafts.length > 1 && !asking) drafts.pop();
    chosen = null;
    redraw();
  }

  const lights = () => ({
    sources: sources(),
    chosen: held(),
    targets: routesFrom(held()).map(endOf),
  });

  return { follow, tap, undo, draft, lights };
}
