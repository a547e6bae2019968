// The roster: enrolling people, giving new PINs, changing roles, and retiring.

import { button, fill, h, set, whenChanged } from "../lib/dom.js";
import { choose } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { askFirst } from "../shell/ask-first.js";
import { openView } from "../shell/screen.js";
import { preview, send } from "../shell/table.js";
import { postSigned } from "./approval.js";
import { staffHelp } from "./help.js";
import { askText } from "./keyboard.js";
import { BACK, page, rail } from "./parts.js";
import { askNewPin, nameKeys } from "./pin-pad.js";
import { refresh, roster } from "./session.js";

const NAMES_A_PAGE = 15;

export async function openRoster() {
  await refresh();
  const list = h("div");
  const stage = page("roster", h("h2", {}, "Staff"), list);
  const staffing = button(null);
  const keys = rail(
    button("Enrol a dealer", () => enrol("dealer")),
    button("Enrol a supervisor", () => enrol("supervisor")),
    staffing,
  );
  const draw = whenChanged((people) => fill(list, nameKeys(people, NAMES_A_PAGE, manage)));
  function update({ shift_open, floor }) {
    const label = floor.solo ? "Make it staffed" : "Make it solo";
    set(fill(staffing, label), { hidden: shift_open, onclick: () => setSolo(!floor.solo) });
    draw(roster().map(({ name, role }) => ({ name, note: role })));
    return BACK;
  }
  openView(() => ({ stage, rail: keys, update, help: staffHelp }));
}

export async function enrol(role) {
  const name = await askText(`The new ${role}'s name`);
  if (!name) return;
  if (roster().some((it) => it.name.normalize() === name.normalize())) {
    return toast(`The name ${name} is taken.`, { refusal: true });
  }
  if (!(await preview({ type: "enrol_staff", name, role }, { newest: true })).ok) return;
  await givePin(name, role, `Enrol ${name} as a ${role}`);
}

async function manage(name) {
  const { role } = roster().find((it) => it.name === name);
  const other = role === "dealer" ? "supervisor" : "dealer";
  const changeRole = () =>
    send(
      { type: "enrol_staff", name, role: other },
      { what: `Make ${name} a ${other}`, newest: true },
    );
  const cost = "Their PIN is erased, and they are signed out everywhere.";
  const retire = () =>
    askFirst({ type: "retire_staff", name }, { what: `Retire ${name}`, cost, newest: true });
  const action = await choose(
    name,
    [
      { label: "New PIN", value: () => givePin(name, role, `A new PIN for ${name}`) },
      { label: `Make a ${other}`, value: changeRole },
      { label: "Retire", value: retire },
    ],
    { columns: 3, width: "64rem" },
  );
  await action?.();
  await refresh();
}

function setSolo(solo) {
  const cost = solo
    ? "Nobody signs second, and the tray need not be counted. Reports say so."
    : "Two people sign every count, and it takes two to go back.";
  const what = `Make this a ${solo ? "solo" : "staffed"} table`;
  return askFirst({ type: "set_solo", solo }, { what, cost, newest: true });
}

async function givePin(name, role, what) {
  const pin = await askNewPin(name);
  if (!pin) return;
  const answer = await postSigned("/floor/staff", { name, role, pin }, what);
  if (answer.ok) toast(`${name} can sign in with that PIN.`);
  await refresh();
}
