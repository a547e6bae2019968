// @ts-check
// The simulator page: shows the bench as it is, and sends it what is tapped.

import { die, FACES } from "/static/lib/art.js";
import { button, fill, h, part, set, whenChanged } from "/static/lib/dom.js";
import { request } from "/static/lib/request.js";
import { choose } from "/static/lib/sheet.js";
import { liveFrame, paint, trayView } from "/static/lib/tray.js";

// Often enough to catch the buzzer, which sounds for a quarter of a second.
const LOOK_EVERY_MS = 200;
const GONE = "The demo is not answering.";

const tray = trayView();
const board = h("canvas", { class: "picture", role: "img", "aria-label": "The board" });
const said = part("said");
const dieKeys = ["Left die", "Right die"].map((name, side) => {
  const keys = FACES.map((face) => button(die(face), () => chooseFace(side, face)));
  part("throw").append(h("div", { class: "keys", role: "group", "aria-label": name }, keys));
  return keys;
});
/** @type {number[] | null} */
let chosen = null;

/** @type {(url: string, body: object, done: string) => Promise<void>} */
async function act(url, body, done) {
  const answer = await request(/** @type {"/simulator/afresh"} */ (url), body);
  said.textContent = answer.ok ? done : answer.status ? answer.error : GONE;
}

/** @type {(side: number, face: number) => void} */
function chooseFace(side, face) {
  chosen = (chosen ?? [face, face]).with(side, face);
  const done = `The next throw lands ${chosen.join(" and ")}.`;
  act("/api/v1/simulator/throw", { faces: chosen }, done);
}

/** @type {(title: string, help: string, label: string) => Promise<boolean | null>} */
const agrees = (title, help, label) =>
  choose(title, [{ label, value: true }], { columns: 1, help });

/** @param {Api.OfferedFault} offered */
async function strike({ fault, help }) {
  const cost = "At the next roll play stops for good, until you start afresh or restore a backup.";
  if (fault === "corrupt" && !(await agrees("Ruin the journal?", cost, "Ruin it"))) return;
  await act("/api/v1/simulator/fault", { fault }, `Struck ${fault}. ${help}`);
}

async function startAfresh() {
  const cost = "The demo begins again with no rounds. A --data folder is left as it is.";
  if (await agrees("Start afresh?", cost, "Start afresh")) {
    await act("/simulator/afresh", {}, "The demo is starting afresh.");
  }
}

/** @type {(faults: Api.OfferedFault[], open?: string) => void} */
function drawFaults(faults, open = faults[0].group) {
  const groups = Map.groupBy(faults, (it) => it.group);
  const tabs = [...groups.keys()].map((group) =>
    button(group, () => drawFaults(faults, group), { "aria-pressed": group === open }),
  );
  const keys = groups.get(open)?.map((it) =>
    button([h("span", {}, it.title), h("small", {}, it.help)], () => strike(it), {
      "data-fault": it.fault,
    }),
  );
  fill(part("groups"), tabs);
  fill(part("fault-keys"), keys);
}
const offerFaults = whenChanged(drawFaults);

async function showBoard() {
  const picture = await liveFrame("/simulator/board.jpg");
  if (!picture) return;
  paint(board, picture);
  if (!board.isConnected) tray.element.replaceWith(h("div", { class: "tray" }, board));
}

/** @param {Api.BenchView} bench */
function show({ camera, rolling, faces, lamps, faults }) {
  tray.show({ live: camera, rolling, faces: camera ? [] : faces });
  for (const [lamp, lit] of Object.entries(lamps)) set(part(lamp), { "aria-current": lit });
  part("chosen").textContent = chosen?.join(" and ") ?? "random";
  for (const [side, keys] of dieKeys.entries()) {
    for (const face of FACES) set(keys[face - 1], { "aria-pressed": chosen?.[side] === face });
  }
  offerFaults(faults);
}

async function look() {
  const before = chosen;
  const bench = await request("/api/v1/simulator");
  if (!bench.ok) said.textContent = GONE;
  else {
    // A tap made meanwhile is newer than this answer.
    if (chosen === before) chosen = bench.chosen;
    if (said.textContent === GONE) said.textContent = "";
    show(bench);
    if (bench.board) await showBoard();
  }
  setTimeout(look, LOOK_EVERY_MS);
}

for (const key of part("panel").querySelectorAll("button")) {
  const press = { button: key.dataset.press };
  key.onclick = () => act("/api/v1/simulator/press", press, `Pressed ${key.textContent}.`);
}
part("afresh").onclick = startAfresh;
part("view").append(tray.element);
look();
