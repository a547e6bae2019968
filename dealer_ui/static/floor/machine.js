// The table's computer, with no shell: copies to a USB stick, the network, and shutting down.

import { button, fill, h, keyGrid, whenChanged, whileShown } from "../lib/dom.js";
import { choose } from "../lib/sheet.js";
import { agrees } from "../shell/ask-first.js";
import { openView, redraw } from "../shell/screen.js";
import { currentState, request } from "../shell/table.js";
import { postSigned } from "./approval.js";
import { machineHelp } from "./help.js";
import { BACK, fetchOrSay, page, rail } from "./parts.js";

const ROUTES = "/floor/machine";
const LOOK_EVERY_MS = 700;
const PARTS = { backup: "Backup", reports: "Reports", transcripts: "Transcripts" };

export async function openMachine() {
  const status = await fetchOrSay(ROUTES);
  if (status) openView(() => machineView(status));
}

function machineView(first) {
  let status = first;
  const show = (answer) => {
    if (answer?.ok) status = answer;
    redraw();
  };
  const copyKey = (label, parts) => button(label, async () => show(await copy(status, parts)));
  const copies = [
    ...Object.entries(PARTS).map(([part, label]) => copyKey(label, [part])),
    copyKey("All three", Object.keys(PARTS)),
  ];
  const toggle = button("", async () => show(await switchNetwork(status)));
  const power = button("Shut down", shutDown, { class: "danger" });
  const [stick, network] = [0, 1].map(() => h("div", { class: "said", role: "status" }));
  const stage = page(
    "machine",
    h("h2", {}, "This table"),
    h(
      "div",
      { class: "parts stack" },
      h("h3", {}, "Copy to a USB stick"),
      stick,
      keyGrid(4, copies),
      h("h3", {}, "Network address"),
      network,
    ),
  );

  // A stick comes and goes, and a copy goes on, with no change to the table's state.
  whileShown(stage, LOOK_EVERY_MS, async () => show(await request(ROUTES)));

  const draw = whenChanged((now, simulated) => {
    fill(stick, stickWords(now, simulated));
    fill(network, networkWords(now));
    fill(toggle, now.network_open ? "Close to the network" : "Open to the network");
    toggle.hidden = now.network_fixed;
    power.disabled = now.copy.busy;
    for (const key of copies) key.disabled = now.copy.busy || now.sticks.length === 0;
  });
  function update(state) {
    draw(status, state.simulated);
    return BACK;
  }

  return { stage, rail: rail(toggle, power), update, help: machineHelp };
}

const line = (text, kind) => h("p", { class: kind }, text);

function stickWords({ sticks, copy: { words, busy, failed } }, simulated) {
  if (busy) return [line(words), line("Leave the stick in. Play can go on.", "muted")];
  const outcome = words && line(words, failed ? "loss" : "win");
  if (sticks.length === 0) return [outcome, line("Plug in a stick, formatted as FAT or exFAT.")];
  if (simulated) return [outcome, line(`The simulated stick is the folder ${sticks[0]}`, "muted")];
  return [outcome, line(words && !failed ? "You can take the stick out." : "The stick is ready.")];
}

function networkWords({ network_open, network_fixed, urls }) {
  if (network_fixed) return line("A demo answers on this computer only.");
  if (!network_open) return line("Closed: only this table's own screens can reach it.");
  if (urls.length === 0) return line("Open, but not connected. Plug in a cable, or join Wi-Fi.");
  return [
    urls.slice(0, 2).map((url) => line(url, "figure address")),
    line("Add /display for the players' display.", "muted"),
  ];
}

async function copy({ sticks }, parts) {
  const options = sticks.map((value) => ({ label: value.split("/").at(-1), value }));
  const stick = sticks.length === 1 ? sticks[0] : await choose("Which stick?", options);
  const what = `Copy to the USB stick: ${parts.join(", ")}`;
  return stick && postSigned(`${ROUTES}/copy`, { stick, parts }, what);
}

async function switchNetwork({ network_open }) {
  const [what, cost] = network_open
    ? ["Close to the network", "Displays, laptops and phones on the network will be cut off."]
    : ["Open to the network", "Anyone on it can then watch the table, and try to sign in."];
  if (!(await agrees(what, [cost], what))) return null;
  return postSigned(`${ROUTES}/network`, { open: !network_open }, [what, cost]);
}

async function shutDown() {
  const { shift_open, floor, simulated } = currentState();
  const costs = [
    floor.in_play && "The game in play is kept, and goes on at the next start.",
    shift_open && "The shift stays open.",
    "To start again, switch the power off and on.",
  ].filter(Boolean);
  if (!(await agrees("Shut down", costs, "Shut down"))) return;
  if (!(await postSigned(`${ROUTES}/shut-down`, {}, "Shut the table down")).ok) return;
  const advice = simulated
    ? "This is a demo, so the computer stays on."
    : "Wait until the screen is dark, and then switch off.";
  const stage = page("machine", h("h2", {}, "Shutting down"), line(advice));
  openView(() => ({ stage, rail: rail(), update: () => BACK }));
}
