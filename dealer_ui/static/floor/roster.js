// The roster: enrolling people, giving new PINs, changing roles, and retiring.

import { button, fill, h, whenChanged } from "../lib/dom.js";
import { choose, sheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { openView } from "../shell/screen.js";
import { postSigned, sendSigned } from "./approval.js";
import { askText } from "./keyboard.js";
import { BACK, page, rail } from "./parts.js";
import { nameKeys, pinPad } from "./pin-pad.js";
import { refresh, roster } from "./session.js";

const NAMES_A_PAGE = 15;

export async function openRoster() {
  await refresh();
  const list = h("div");
  const stage = page("roster", h("h2", {}, "Staff"), list);
  const keys = rail(
    button("Enrol a dealer", () => enrol("dealer")),
    button("Enrol a supervisor", () => enrol("supervisor")),
  );
  const draw = whenChanged((people) => fill(list, nameKeys(people, NAMES_A_PAGE, manage)));
  function update() {
    draw(roster().map(({ name, role }) => ({ name, note: role })));
    return BACK;
  }
  openView(() => ({ stage, rail: keys, update }));
}

export async function enrol(role) {
  const name = await askText(`The new ${role}'s name`);
  if (!name) return;
  if (roster().some((it) => it.name.toLowerCase() === name.toLowerCase())) {
    return toast(`The name ${name} is taken.`, { refusal: true });
  }
  await givePin(name, role, `Enrol ${name} as a ${role}`);
}

async function manage(name) {
  const { role } = roster().find((it) => it.name === name);
  const other = role === "dealer" ? "supervisor" : "dealer";
  const change = (command, what) => () => sendSigned({ ...command, name }, what);
  const action = await choose(
    name,
    [
      { label: "New PIN", value: () => givePin(name, role, `A new PIN for ${name}`) },
      {
        label: `Make a ${other}`,
        value: change({ type: "enrol_staff", role: other }, `Make ${name} a ${other}`),
      },
      { label: "Retire", value: change({ type: "retire_staff" }, `Retire ${name}`) },
    ],
    { columns: 3, width: "64rem" },
  );
  await action?.();
  await refresh();
}

async function givePin(name, role, what) {
  const pin = await askNewPin(name);
  if (!pin) return;
  const answer = await postSigned("/floor/staff", { name, role, pin }, what);
  if (answer.ok) toast(`${name} can sign in with that PIN.`);
  await refresh();
}

function askNewPin(name) {
  return new Promise((resolve) => {
    let first = null;
    const pad = pinPad((pin) => {
      if (first === null) {
        first = pin;
        return pad.reset("Once more, to be sure");
      }
      const same = pin === first;
      first = null;
      if (!same) return "Those differ. Choose a PIN again.";
      resolve(pin);
      dialog.close();
    });
    pad.reset(`${name}, choose four digits`);
    const dialog = sheet({ title: "New PIN", body: pad.element, width: "34rem" });
    dialog.addEventListener("close", () => resolve(null));
  });
}
