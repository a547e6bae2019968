// The sign-in screen, which is also how the dealer changes.

import { button, fill, h, stack, whenChanged } from "../lib/dom.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { signInHelp } from "./help.js";
import { signaturePad } from "./pin-pad.js";
import { refresh, roster, signedIn, signIn, watch } from "./session.js";

const NAMES_A_PAGE = 10;

let changing = false;

export async function changeDealer() {
  changing = true;
  await refresh();
}

function stopChanging() {
  changing = false;
  redraw();
}

addView({
  layer: Layer.GATE,
  when: (state) => (changing || !signedIn()) && state.floor.roster,
  create,
});

function create() {
  const stage = h("section", { class: "floor-sign-in felt" });
  const draw = whenChanged((people, chosen, current) => {
    const { names, pad } = signaturePad({ people, chosen, perPage: NAMES_A_PAGE, onSigned });
    const title = h("h2", { class: "figure" }, current ? "Change dealer" : "Sign in");
    const heading = h(
      "header",
      { class: "spread" },
      title,
      current && button("Cancel", stopChanging),
    );
    fill(stage, stack(heading, names), pad);
  });
  let likely;
  function update(state) {
    if (signedIn() === undefined) return;
    likely ??= likelyNext(state);
    draw(roster().map(described), likely, signedIn());
  }
  return { stage, update, help: signInHelp };
}

async function onSigned(signature) {
  const answer = await signIn(signature);
  if (answer.ok) stopChanging();
  return answer;
}

function described({ name, role, shown_pin }) {
  const note = role === "dealer" ? "Dealer" : "Supervisor";
  return { name, note: shown_pin ? `${note} · PIN ${shown_pin}` : note };
}

/** After a power cut, whoever was dealing; at a change, the relief if there is only one. */
function likelyNext({ dealer }) {
  if (!signedIn() && dealer) return dealer;
  const others = roster().filter((it) => it.name !== signedIn());
  const candidates = others.length > 1 ? others.filter((it) => it.role === "dealer") : others;
  return candidates.length === 1 ? candidates[0].name : null;
}

const identity = document.getElementById("identity");
const visitor = h("p", { id: "visitor", class: "name" });
const change = button(null, changeDealer, { class: "cover", "aria-label": "Change dealer" });
identity.append(visitor, change);

// The header names the dealer, so it must say when the screen is in somebody else's hands.
watch((state) => {
  change.hidden = !signedIn();
  visitor.hidden = change.hidden || signedIn() === state.dealer;
  fill(visitor, signedIn());
});
