// The settings screen. Changes gather in a draft, which a supervisor reads and signs.

import { button, fill, h, whenChanged } from "../lib/dom.js";
import { ask } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { postSigned } from "./approval.js";
import { BACK, fetchOrSay } from "./parts.js";
import { askSetting, shown, UNSAID } from "./setting-editors.js";

const FIELDS_A_PAGE = 20;
const FIELDS_IN_THREE_COLUMNS = 15;
const LINES_BESIDE_A_PIN = 3;
const LINES_IN_THE_RAIL = 3;

const draftOf = (changes) => fetchOrSay("/floor/settings/draft", { changes });

export async function openSettings() {
  const first = await draftOf({});
  if (first) openView(() => settingsView(first));
}

function settingsView(first) {
  let [draft, changes, at] = [first, {}, 0];
  const tabs = h("div", { class: "row tabs" });
  const fields = h("div", { class: "keys fields" });
  const summary = h("div", { class: "stack summary", role: "status" });
  const discard = button("Discard", closeView);

  async function redraft(wanted) {
    const next = await draftOf(wanted);
    if (next) [draft, changes] = [next, wanted];
    redraw();
  }
  async function edit(field) {
    const value = await askSetting(field, draft);
    if (value !== null) await redraft({ ...changes, [field.key]: value === UNSAID ? null : value });
  }
  async function sign() {
    await redraft(changes);
    if (draft.problem || draft.lines.length === 0 || !(await signed(changes, draft.lines))) return;
    closeView();
    toast("The new settings are in force.");
  }

  const draw = whenChanged((pages, at, changed) => {
    const tab = ({ title }, index) => button(title, () => turnTo(index), pressed(index === at));
    const key = (field) => fieldKey(field, changed.includes(field.key), () => edit(field));
    fill(tabs, pages.map(tab));
    fill(fields, pages[at].fields.map(key));
    const columns = pages[at].fields.length > FIELDS_IN_THREE_COLUMNS ? 4 : 3;
    fields.style.setProperty("--columns", columns);
  });
  function turnTo(index) {
    at = index;
    redraw();
  }
  // "Finish the game first" must go when the game has.
  const follow = whenChanged(() => draft.problem && redraft(changes));

  function update({ version }) {
    follow(version);
    draw(draft.pages.flatMap(inScreenfuls), at, Object.keys(changes));
    fill(summary, summaryOf(draft));
    discard.hidden = !draft.problem && draft.lines.length === 0;
    if (discard.hidden) return BACK;
    return { label: "Sign", hint: "Supervisor", onTap: draft.problem ? null : sign };
  }

  const stage = h("section", { class: "floor-settings panel" }, tabs, fields);
  return { stage, rail: h("div", { class: "floor-draft" }, summary, discard), update };
}

const pressed = (state) => ({ "aria-pressed": state });

function inScreenfuls({ title, fields }) {
  const count = Math.ceil(fields.length / FIELDS_A_PAGE);
  return Array.from({ length: count }, (_, index) => ({
    title: index > 0 ? "More" : title,
    fields: fields.slice(index * FIELDS_A_PAGE, (index + 1) * FIELDS_A_PAGE),
  }));
}

function fieldKey(field, changed, onTap) {
  const label = [h("small", {}, field.label), h("span", { class: "name" }, shown(field))];
  const classes = [field.kind === "chips" && "wide", changed && "changed"].filter(Boolean);
  return button(label, onTap, { class: classes.join(" "), "data-key": field.key });
}

function summaryOf({ problem, lines }) {
  if (problem) return h("p", { class: "loss" }, problem);
  if (lines.length === 0) return h("p", { class: "muted" }, "Nothing changes until it is signed.");
  const more = lines.length - LINES_IN_THE_RAIL;
  return [
    lines.slice(0, LINES_IN_THE_RAIL).map((line) => h("p", { class: "line" }, line)),
    more > 0 && h("p", { class: "muted" }, `And ${more} more`),
  ];
}

async function signed(changes, lines) {
  const fit = lines.length <= LINES_BESIDE_A_PIN && lines.join("").length < 140;
  if (!fit && !(await review(lines))) return false;
  const costs = fit ? lines : ["As listed just now."];
  const body = { changes, seen: lines };
  return (await postSigned("/floor/settings", body, ["Change the settings", ...costs])).ok;
}

function review(lines) {
  const build = (answer) => {
    const items = lines.map((line) => h("li", {}, line));
    const list = h("ul", { class: "floor-changes", tabindex: 0 }, items);
    const go = button("Sign these", () => answer(true), { class: "primary" });
    return h("div", { class: "stack" }, list, go);
  };
  return ask("What will change", build, "76rem");
}
