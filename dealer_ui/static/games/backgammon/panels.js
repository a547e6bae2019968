// What takes the dice panel's place in the rail: the play being entered, or an offer to answer.

import { die } from "../../lib/art.js";
import { button, fill, h, whenChanged } from "../../lib/dom.js";
import { nameTag } from "../../lib/names.js";
import { send } from "../../shell/table.js";
import { OFF } from "./geometry.js";
import { correctRoll } from "./rulings.js";
import { points, proposalOf } from "./words.js";

export const twoLines = (first, second) => [h("span", {}, first), " ", h("small", {}, second)];

export function movePanel(entry) {
  const dice = h("div", { class: "dice felt" });
  const words = h("p", { class: "play", role: "status" });
  const off = button("Bear off", () => entry.tap(OFF), { class: "lit" });
  const undo = button("Undo", entry.undo);
  const misread = button("Misread dice", correctRoll);
  const element = h(
    "section",
    { class: "bg-move stack", "aria-label": "The play" },
    dice,
    h("div", { class: "slot" }, words, off),
    undo,
    misread,
  );

  const drawDice = whenChanged((faces, unplayed) => {
    const left = [...unplayed];
    const draw = (face) => {
      const spent = !left.includes(face);
      if (!spent) left.splice(left.indexOf(face), 1);
      return h("span", { class: spent ? "spent" : "" }, die(face));
    };
    fill(dice, faces.map(draw));
  });

  function update({ dice: roll, next_roll }, watched = false) {
    const draft = entry.draft();
    const faces = roll[0] === roll[1] ? [...roll, ...roll] : roll;
    const { chosen, targets } = entry.lights();
    drawDice(faces, draft?.dice ?? faces);
    off.hidden = !targets.includes(OFF);
    words.hidden = !off.hidden;
    const first = watched ? "Play it on the board" : "Tap a checker";
    const advice = chosen === null ? first : "Tap a lit point";
    const stuck = draft?.only_play === "" && "No checker can move";
    const again = next_roll && `Play it again; ${next_roll.join("–")} follows`;
    fill(words, draft?.words || h("span", { class: "muted" }, stuck || again || advice));
    undo.disabled = !draft?.steps.length;
    undo.hidden = watched && undo.disabled;
  }

  return { element, update };
}

/** Every answer is a key of its own. The main button gives none, so habit cannot answer. */
export function answerPanel() {
  const element = h("section", { class: "bg-answer stack", "aria-label": "The offer" });

  const update = whenChanged((names, { cube, offer, proposal }, actions) => {
    const { player } = offer ?? proposal;
    const answerer = offer ? { player: 1 - player } : {};
    const key = (type, label, more) => button(label, () => send({ type, ...answerer }), more);
    const says = offer ? `${offer.kind}s to ${offer.value}` : proposalOf(proposal);
    const heading = h(
      "div",
      { class: "says panel" },
      h("p", { class: "name" }, nameTag(names[player], names)),
      h("p", {}, says),
    );
    if (proposal)
      return fill(element, heading, key("bg_accept", "Accept"), key("bg_decline", "Refuse"));
    const keys = {
      bg_take: twoLines("Take", `Play on at ${offer.value}`),
      bg_beaver: twoLines("Beaver", `Redouble to ${2 * offer.value}`),
      bg_raccoon: twoLines("Raccoon", `Redouble to ${2 * offer.value}`),
      bg_drop: twoLines("Drop", `Lose ${points(cube.value)}`),
    };
    const answer = (type) => key(type, keys[type], { class: type === "bg_drop" ? "danger" : "" });
    fill(element, heading, actions.map(answer));
  });

  return { element, update };
}
