// Calibrating the camera: mark the tray, throw a few times, read the advice, and save.

import { postSigned } from "../floor/approval.js";
import { signedIn } from "../floor/session.js";
import { die } from "../lib/art.js";
import { button, fill, h, stack, whenChanged, whileShown } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { fixedHelp } from "../shell/help.js";
import { addMenuEntry, Group } from "../shell/menu.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { currentState, request } from "../shell/table.js";
import { trayMarker } from "./marker.js";
import { adviceLine } from "./parts.js";

const POLL_MS = 300;
const PURPOSE = "Calibrate the camera";

addMenuEntry({
  label: "Calibrate",
  group: Group.SET_UP,
  order: 40,
  when: (state) => state.dice.camera && signedIn() && !state.floor.in_play,
  async onTap() {
    // Practice that another visit left running would not be for the tray about to be marked.
    const answer = await postSigned("/calibration/cancel", {});
    if (answer.ok) openView(() => calibration(answer));
  },
});

function calibration({ tray, can_throw }) {
  const marker = trayMarker(tray);
  const notes = h("div", { class: "notes stack", "aria-live": "polite" });
  const stage = h("section", { class: "calibration" }, marker.element, notes);
  const throwKey = button("Throw", () => post("throw"));
  const againKey = button("Mark again", () => post("cancel"));
  const rail = stack(button("Close", closeView), againKey, throwKey);
  const drawNotes = whenChanged((it) => fill(notes, it ? results(it) : instructions()));
  let progress = null;
  let approval; // kept, so that a supervisor signs once for starting and saving
  let posts = 0;

  async function post(action, body = {}) {
    const answer = await postSigned(`/calibration/${action}`, body, PURPOSE);
    posts++;
    approval = answer.approval ?? approval;
    if (answer.ok) ({ progress } = answer);
    redraw();
    return answer.ok;
  }

  async function save() {
    if (!(await post("save", { approval }))) return;
    closeView();
    toast("The calibration is saved, and in use.");
  }

  async function look() {
    const postsBefore = posts;
    const answer = progress && (await request("/calibration/state"));
    if (answer?.ok && posts === postsBefore) ({ progress } = answer);
    // The panel's roll button can start a round, which this view must not hide.
    if (stage.isConnected) currentState().floor.in_play ? closeView() : redraw();
  }

  function update() {
    drawNotes(progress);
    marker.lock(Boolean(progress));
    againKey.hidden = !progress;
    throwKey.hidden = !(progress && can_throw);
    if (!progress) {
      const onTap = () => post("start", { tray: marker.tray, approval });
      return { label: "Start", hint: "Supervisor", onTap };
    }
    const toGo = progress.needed - progress.read;
    return toGo > 0 ? { label: "Save", hint: `${toGo} to throw` } : { label: "Save", onTap: save };
  }

  whileShown(stage, POLL_MS, look).then(() => progress && request("/calibration/cancel", {}));
  return { stage, rail, update, help };
}

function instructions() {
  return [
    heading("Step 1 of 2", "Mark the tray"),
    h("p", {}, "Touch or drag each corner, to take in every place where a die can land."),
    h("p", { class: "muted" }, "Leave out the chips and the players' hands."),
  ];
}

function results({ read, refused, faces, refusal, advice }) {
  const count = `${read} read${refused ? `, ${refused} refused` : ""}`;
  return [
    heading("Step 2 of 2", "Throw the dice"),
    h("div", { class: "row latest" }, h("p", {}, count), faces.map(die)),
    refusal ? h("p", { class: "loss" }, refusal) : null,
    advice.length === 0 && h("p", { class: "muted" }, "Have nothing but the dice in the tray."),
    advice.map(adviceLine),
  ];
}

function heading(step, title) {
  return h("header", {}, h("p", { class: "label" }, step), h("h2", {}, title));
}

const help = fixedHelp("The dice camera", {
  "The tray": "Drag its corners to take in every place where a die can land.",
  Start: "A supervisor signs. Then throw the dice until Save lights.",
  Poor: "Says what to change: the focus, the light or the camera's height.",
  Close: "Keeps the calibration that was in use.",
});
