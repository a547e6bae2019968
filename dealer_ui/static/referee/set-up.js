// Setting up the camera over the board: check the corners that it found, read the advice, and save.

import { adviceLine, markableView } from "../calibration/parts.js";
import { postSigned } from "../floor/approval.js";
import { fetchOrSay } from "../floor/parts.js";
import { signedIn } from "../floor/session.js";
import { button, fill, h, stack, svg, whenChanged, whileShown } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { fixedHelp } from "../shell/help.js";
import { addMenuEntry, Group } from "../shell/menu.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { request } from "../shell/table.js";

const SURVEY_EVERY_MS = 1500;
const SURVEY_TIMEOUT_MS = 20_000; // a search is slow on a Pi
const FRAME_MS = 300;
const UNKNOWN = [
  [0.25, 0.15],
  [0.75, 0.15],
  [0.75, 0.85],
  [0.25, 0.85],
];

addMenuEntry({
  label: "Board camera",
  group: Group.SET_UP,
  order: 41,
  when: (state) => state.referee && signedIn(),
  async onTap() {
    const saved = await fetchOrSay("/referee/corners");
    if (saved) openView(() => setUp(saved.corners));
  },
});

function setUp(saved) {
  let [corners, survey, asked] = [saved, null, 0];
  const marker = cornerMarker(saved, look);
  const notes = h("div", { class: "notes stack" });
  const stage = h("section", { class: "calibration board-set-up" }, marker.element, notes);
  const findKey = button("Find corners", () => look(null));
  const rail = stack(button("Close", closeView), findKey);
  const drawNotes = whenChanged((it) => fill(notes, notesOn(it)));

  async function look(near) {
    corners = near;
    const mine = ++asked;
    const answer = await request("/referee/survey", { corners }, SURVEY_TIMEOUT_MS);
    if (mine !== asked || marker.isHeld() || !stage.isConnected) return;
    survey = answer.ok ? answer : { findings: [{ topic: "Camera", sentence: answer.error }] };
    corners = survey.corners ?? corners;
    marker.show(corners);
    redraw();
  }

  async function save() {
    const answer = await postSigned("/referee/corners", { corners }, "Set up the board's camera");
    if (!answer.ok) return;
    closeView();
    toast("The corners are saved, and in use.");
  }

  function update() {
    drawNotes(survey?.findings ?? []);
    return { label: "Save", hint: "Supervisor", onTap: survey?.corners ? save : null };
  }

  whileShown(stage, SURVEY_EVERY_MS, () => look(corners));
  return { stage, rail, update, help };
}

/** Corners are fractions of the picture. `onMoved(corners)` comes when the finger lifts. */
function cornerMarker(initial, onMoved) {
  let corners, nearest;
  const { element, outline, isHeld } = markableView("/referee/picture.jpg", FRAME_MS, {
    onDown(x, y) {
      const distances = corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
      nearest = distances.indexOf(Math.min(...distances));
    },
    onMove: (x, y) => show(corners.with(nearest, [x, y])),
    onUp: () => onMoved(corners),
  });

  function show(next) {
    corners = next ?? UNKNOWN;
    const places = corners.map((corner) => corner.map((share) => `${share * 100}%`));
    const edge = ([x1, y1], at) => {
      const [x2, y2] = places[(at + 1) % places.length];
      return svg("line", { class: "edge", x1, y1, x2, y2 });
    };
    const handles = places.map(([cx, cy]) => svg("circle", { cx, cy }));
    fill(outline, places.map(edge), handles);
  }

  show(initial);
  return { element, show, isHeld };
}

function notesOn(findings) {
  return [
    h("h2", {}, "Check the corners"),
    h("p", { class: "muted" }, "Lay out the opening position. Drag any corner that is wrong."),
    findings.map(adviceLine),
  ];
}

const help = fixedHelp("The board camera", {
  "The corners": "Those of the playing field, inside the frame. Drag any that is wrong.",
  "Find corners": "Searches the whole picture again.",
  Poor: "Says what to change. Lay two dice down to try them too.",
  Save: "A supervisor signs, and the corners are then in use.",
});
