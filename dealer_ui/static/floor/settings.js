// @ts-check
// The settings screen. Changes gather in a draft, which a supervisor reads and signs.

import { button, fill, h, set, stack, whenChanged } from "../lib/dom.js";
import { tryCurrency } from "../lib/money.js";
import { ask } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { postSigned } from "./approval.js";
import { devicesKey } from "./devices.js";
import { problemOf } from "./drafts.js";
import { settingsHelp } from "./help.js";
import { BACK, fetchOrSay } from "./parts.js";
import { askSetting, shown, UNSAID } from "./setting-editors.js";

/** @typedef {import("./drafts.js").Changes} Changes */

const FIELDS_A_PAGE = 15;
const FIELDS_WITH_HELP = 12; // with more, there is no room for it until one is tapped
const LINES_BESIDE_A_PIN = 3;
const LINES_IN_THE_RAIL = 3;

/** @param {Changes} changes */
const draftOf = (changes) => fetchOrSay("/floor/settings/draft", { changes });

export async function openSettings() {
  const first = await draftOf({});
  if (first) openView(() => settingsView(first));
}

/** @param {Api.SettingsDraft} draft */
function settingsView(draft) {
  /** @type {Changes} */
  let changes = {};
  let at = 0;
  let line = Promise.resolve();
  const tabs = h("div", { class: "row tabs" });
  const fields = h("div", { class: "keys fields" });
  const summary = h("div", { class: "stack summary", role: "status" });
  const discard = button("Discard", closeView);
  const devices = devicesKey();

  /** In turn, so that a quick hand loses none. @param {Changes} more */
  function change(more) {
    line = line.then(async () => {
      const wanted = { ...changes, ...more };
      const next = await draftOf(wanted);
      if (next) [draft, changes] = [next, wanted];
      redraw();
    });
    return line;
  }
  /** @param {Api.SettingField} field */
  async function edit(field) {
    tryCurrency(draft.money);
    const value = await askSetting(field, draft);
    tryCurrency(null);
    if (value !== null) await change({ [field.key]: value === UNSAID ? null : value });
  }
  async function sign() {
    await change({});
    if (draft.problem || draft.lines.length === 0 || !(await signed(changes, draft.lines))) return;
    closeView();
    toast("The new settings are in force.");
  }
  /** @param {number} index */
  function turnTo(index) {
    at = index;
    redraw();
  }

  const draw = whenChanged((/** @type {Api.SettingsDraft} */ drawn, /** @type {number} */ open) => {
    const pages = drawn.pages.flatMap(inScreenfuls);
    const hasHelp = pages[open].fields.length <= FIELDS_WITH_HELP;
    const tab = (/** @type {Api.SettingsPage} */ { title }, /** @type {number} */ index) =>
      button(title, () => turnTo(index), { "aria-pressed": index === open });
    const key = (/** @type {Api.SettingField} */ field) => {
      const mark = field.key === drawn.problem?.key ? "faulty" : field.key in changes && "changed";
      return fieldKey(field, mark, hasHelp, () => edit(field));
    };
    const before = tryCurrency(drawn.money);
    fill(tabs, pages.map(tab));
    fill(fields, pages[open].fields.map(key));
    set(fields, { style: { "--columns": 3, "--rows": hasHelp ? 4 : 5 } });
    fill(summary, problemOf(drawn, change) ?? summaryOf(drawn));
    tryCurrency(before);
  });
  // "Finish the game first" must go when the game has.
  const follow = whenChanged((/** @type {number} */ _version) => draft.problem && change({}));

  /** @param {Api.State} state */
  function update({ version, simulated }) {
    follow(version);
    draw(draft, at);
    discard.hidden = !draft.problem && draft.lines.length === 0;
    devices.hidden = simulated || !discard.hidden;
    if (discard.hidden) return BACK;
    return { label: "Sign", hint: "Supervisor", onTap: draft.problem ? null : sign };
  }

  const stage = h("section", { class: "floor-settings panel stack" }, tabs, fields);
  const rail = h("div", { class: "floor-draft stack" }, summary, discard, devices);
  return { stage, rail, update, help: settingsHelp };
}

/** @param {Api.SettingsPage} page */
function inScreenfuls({ title, fields }) {
  const count = Math.ceil(fields.length / FIELDS_A_PAGE);
  return Array.from({ length: count }, (_, index) => ({
    title: index > 0 ? "More" : title,
    fields: fields.slice(index * FIELDS_A_PAGE, (index + 1) * FIELDS_A_PAGE),
  }));
}

/** @type {(field: Api.SettingField, mark: unknown, hasHelp: boolean, onTap: () => void) => Element} */
function fieldKey(field, mark, hasHelp, onTap) {
  const label = [
    h("span", { class: "title" }, field.label),
    h("span", { class: "name" }, shown(field)),
    hasHelp && h("small", { class: "help" }, field.help),
  ];
  const classes = [field.kind === "chips" && "wide", mark].filter(Boolean).join(" ");
  return button(label, onTap, { class: classes, "data-key": field.key });
}

/** @param {Api.SettingsDraft} draft */
function summaryOf({ lines, notice }) {
  if (lines.length === 0)
    return h("p", { class: "muted" }, notice ?? "Nothing changes until it is signed.");
  const listed = notice ? [] : lines.slice(0, LINES_IN_THE_RAIL);
  const more = listed.length > 0 && lines.length - listed.length;
  return [
    notice && h("p", { class: "muted" }, notice),
    listed.map((line) => h("p", { class: "line" }, line)),
    more ? h("p", { class: "muted" }, `And ${more} more`) : null,
  ];
}

/** @param {Changes} changes @param {string[]} lines */
async function signed(changes, lines) {
  const fit = lines.length <= LINES_BESIDE_A_PIN && lines.join("").length < 140;
  if (!fit && !(await review(lines))) return false;
  const costs = fit ? lines : ["As listed just now."];
  const body = { changes, seen: lines };
  return (await postSigned("/floor/settings", body, ["Change the settings", ...costs])).ok;
}

/** @param {string[]} lines */
function review(lines) {
  const items = lines.map((line) => h("li", {}, line));
  const list = h("ul", { class: "floor-changes halves", tabindex: 0 }, items);
  const build = (/** @type {(value: boolean) => void} */ answer) => {
    const go = button("Sign these", () => answer(true), { class: "primary" });
    return stack(list, go);
  };
  return ask("What will change", build, "76rem");
}
