// @ts-check
// First run: the table's name, who answers for it, its money, chips and limits, on one page.

import { button, fill, h, whenChanged } from "../lib/dom.js";
import { asMoney, hasMinorUnits, useCurrency } from "../lib/money.js";
import { askAmount } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { askChips } from "./chip-editor.js";
import { devicesKey } from "./devices.js";
import { fieldOf, fieldsOf, problemOf } from "./drafts.js";
import { firstRunHelp } from "./help.js";
import { askText } from "./keyboard.js";
import { askNewPin } from "./pin-pad.js";
import { isHalted, refresh } from "./session.js";
import { askCurrency, currencyName } from "./setting-editors.js";

/** @typedef {import("./drafts.js").Changes} Changes */
/** @typedef {{ cents: number, colour: string | null }[]} Chips */

const [NAME, CURRENCY, CHIPS] = ["table.name", "table.currency", "table.chips"];
const NAMES = ["Table 1", "Table 2", "Table 3"];
const CURRENCIES = ["USD", "EUR", "GBP", "chips"];
/** @type {(...values: number[]) => Chips} */
const chipsOf = (...values) => values.map((units) => ({ cents: 100 * units, colour: null }));
const LARGE_CHIPS = chipsOf(100, 500, 1000, 5000, 10_000);
const SMALL_CHIPS = chipsOf(0.5, 1, 5, 25, 100, 500);
const COMMON_CHIPS = [chipsOf(1, 5, 25, 100), chipsOf(25, 100, 500, 1000)];
const LIMIT_MULTIPLES = [1, 2, 5];
const SAVING_MS = 15_000;
const SOLO =
  "You sign for everything, and need not count the tray. The first shift fixes the currency; the rest can change under Settings.";
const STAFFED =
  "You supervise. Two people sign every count, so next you will enrol a dealer. The first shift fixes the currency.";

addView({ layer: Layer.GATE, when: (state) => !state.floor.roster && !isHalted(state), create });

/** The least and the largest bet. @param {Api.SettingsDraft} draft */
const limitsOf = (draft) => fieldsOf(draft).filter((it) => it.at_first_run);

function create() {
  const stage = h("section", { class: "floor-first-run stack felt" });
  const note = h("div", { class: "stack", role: "status" });
  const devices = devicesKey();
  const language = navigator.language;
  let [solo, trouble] = [true, ""];
  /** @type {Changes} What `draft` shows, and so all that Start can send. */
  let changes = {};
  /** @type {Api.SettingsDraft | undefined} */
  let draft;
  /** @type {Api.SettingField[]} The limits that follow the chips. */
  let usual = [];
  let line = Promise.resolve();

  /** In turn, so that a quick hand's choices arrive in order. @param {() => Changes} choices */
  function choose(choices) {
    line = line.then(async () => {
      const wanted = choices();
      let answer = await request("/floor/first-run/draft", { language, changes: wanted });
      if (answer.ok && answer.problem?.key === CHIPS && !answer.money.style.decimals) {
        wanted[CHIPS] = LARGE_CHIPS; // the chips were coins, and the new currency has none
        answer = await request("/floor/first-run/draft", { language, changes: wanted });
      }
      if (answer.ok) [draft, changes] = [answer, wanted];
      else if (draft) toast(answer.error, { refusal: true });
      else trouble = answer.error;
      const limits = draft ? limitsOf(draft) : [];
      if (limits.every((it) => !(it.key in changes))) usual = limits;
      redraw();
    });
  }
  const change = (/** @type {Changes} */ more) => choose(() => ({ ...changes, ...more }));
  const withoutLimits = () =>
    Object.fromEntries(
      Object.entries(changes).filter(([it]) => [NAME, CURRENCY, CHIPS].includes(it)),
    );
  /** @type {(key: string) => (value: unknown) => void} */
  const setMoney = (key) => (value) => choose(() => ({ ...withoutLimits(), [key]: value }));
  const setLimits = (/** @type {number[]} */ amounts) =>
    choose(() => {
      const follow = amounts.every((cents, index) => cents === usual[index].value);
      const limits = follow ? [] : usual.map(({ key }, index) => [key, amounts[index]]);
      return { ...withoutLimits(), ...Object.fromEntries(limits) };
    });
  function setSolo(/** @type {boolean} */ value) {
    solo = value;
    redraw();
  }

  async function start() {
    await line;
    const name = !draft?.problem && (await askText("Your name"));
    const pin = name && (await askNewPin(name));
    if (!pin) return;
    const claim = { language, changes, name, pin, solo };
    const answer = await request("/floor/first-run", claim, SAVING_MS);
    if (!answer.ok) toast(answer.error, { refusal: true });
    await refresh();
  }

  const draw = whenChanged((/** @type {Api.SettingsDraft} */ it, /** @type {boolean} */ alone) => {
    const [name, currency, chips] = [NAME, CURRENCY, CHIPS].map((key) => fieldOf(it, key).value);
    const sets = [hasMinorUnits() ? SMALL_CHIPS : LARGE_CHIPS, ...COMMON_CHIPS];
    const spreads = LIMIT_MULTIPLES.map((times) => usual.map(({ value }) => times * Number(value)));
    const spread = limitsOf(it).map(({ value }) => Number(value));
    const setName = (/** @type {unknown} */ value) => change({ [NAME]: value });
    fill(
      stage,
      h("h2", { class: "figure" }, "A new table"),
      row("Name", NAMES, name, String, setName, () => askText("The table's name")),
      row("Staff", [true, false], alone, (one) => (one ? "Just me" : "Staffed"), setSolo),
      row("Money", CURRENCIES, currency, currencyName, setMoney(CURRENCY), askCurrency),
      row("Chips", sets, chips, chipsText, setMoney(CHIPS), () => askChips(chips)),
      row("Limits", spreads, spread, (two) => two.map(asMoney).join(" to "), setLimits, askLimits),
    );
    fill(note, problemOf(it, change) ?? h("p", {}, it.notice ?? (alone ? SOLO : STAFFED)));
  });

  function update(/** @type {Api.State} */ { simulated }) {
    devices.hidden = simulated || Boolean(draft?.problem);
    if (!draft) {
      fill(
        stage,
        trouble ? [h("h2", { class: "figure" }, "A new table"), h("p", {}, trouble)] : [],
      );
      return trouble ? { label: "Try again", onTap: () => change({}) } : undefined;
    }
    useCurrency(draft.money);
    draw(draft, solo);
    return { label: "Start", hint: "Your name and PIN", onTap: draft.problem ? null : start };
  }

  change({});
  const rail = h("div", { class: "floor-draft stack" }, note, devices);
  return { stage, rail, update, help: firstRunHelp };
}

/** @type {(chips: any) => string} */
const chipsText = (/** @type {Chips} */ chips) => chips.map((it) => it.cents / 100).join(" · ");

async function askLimits() {
  const least = await askAmount("The least bet");
  const most = least && (await askAmount("The largest bet"));
  return most ? [least, most] : null;
}

/**
 * One key for each of the `usual` values, and one that asks for any other.
 * @template Value
 * @param {string} title
 * @param {Value[]} usual
 * @param {Value} current
 * @param {(value: Value) => string} label
 * @param {(value: Value) => void} set
 * @param {() => Promise<any>} [askOther]
 */
function row(title, usual, current, label, set, askOther) {
  const isCurrent = (/** @type {Value} */ it) => JSON.stringify(it) === JSON.stringify(current);
  const key = (/** @type {Value} */ value) =>
    button(label(value), () => set(value), { "aria-pressed": isCurrent(value) });
  const isOther = !usual.some(isCurrent);
  const other = async () => {
    const value = await askOther?.();
    if (value) set(value);
  };
  const words = isOther ? h("span", { class: "name" }, label(current)) : "Other…";
  return h(
    "div",
    { class: "row", role: "group", "aria-label": title },
    h("span", { class: "label" }, title),
    usual.map(key),
    askOther && button(words, other, { "aria-pressed": isOther }),
  );
}
