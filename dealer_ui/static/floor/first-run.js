// First run: who answers for the table, its money, its chips and its limits, on one page.

import { button, fill, h, whenChanged } from "../lib/dom.js";
import { asMoney, hasMinorUnits, useCurrency } from "../lib/money.js";
import { askAmount } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { addView, Layer, redraw } from "../shell/screen.js";
import { request } from "../shell/table.js";
import { askChips } from "./chip-editor.js";
import { askText } from "./keyboard.js";
import { askNewPin } from "./pin-pad.js";
import { isHalted, refresh } from "./session.js";
import { askCurrency, currencyName } from "./setting-editors.js";

const CURRENCIES = ["USD", "EUR", "GBP", "chips"];
const chipsOf = (...values) => values.map((units) => ({ cents: 100 * units, colour: null }));
const LARGE_CHIPS = chipsOf(100, 500, 1000, 5000, 10_000);
const SMALL_CHIPS = chipsOf(0.5, 1, 5, 25, 100, 500);
const COMMON_CHIPS = [chipsOf(1, 5, 25, 100), chipsOf(25, 100, 500, 1000)];
const LIMIT_MULTIPLES = [1, 2, 5];
const SAVING_MS = 15_000;

addView({ layer: Layer.GATE, when: (state) => !state.floor.roster && !isHalted(state), create });

const fieldsOf = (draft) => draft.pages.flatMap((page) => page.fields);
const chosen = (draft, key) => fieldsOf(draft).find((it) => it.key === key).value;
const limitsOf = (draft) => fieldsOf(draft).filter((it) => it.at_first_run);

function create() {
  const stage = h("section", { class: "floor-first-run felt" });
  const note = h("p", { class: "floor-draft", role: "status" });
  let [solo, money, limits] = [true, {}, {}];
  let draft;
  let usual; // the limits that follow the chips
  let line = Promise.resolve();

  const post = (path, more, timeoutMs) =>
    request(
      path,
      { language: navigator.language, changes: { ...money, ...limits }, ...more },
      timeoutMs,
    );

  /** In turn, so that a quick hand's choices arrive in order. */
  function choose(change) {
    line = line.then(async () => {
      change();
      const answer = await post("/floor/first-run/draft");
      if (answer.ok || !draft) draft = answer;
      else toast(answer.error, { refusal: true });
      if (answer.ok && (!usual || !answer.problem) && Object.keys(limits).length === 0)
        usual = limitsOf(answer);
      redraw();
    });
  }
  const setSolo = (value) => {
    solo = value;
    redraw();
  };
  const setMoney = (key) => (value) =>
    choose(() => {
      [money, limits] = [{ ...money, [key]: value }, {}];
    });
  function setCurrency(currency) {
    const hasCoins = chosen(draft, "table.chips").some((it) => it.cents % 100);
    const isKnown = Intl.supportedValuesOf("currency").includes(currency);
    if (isKnown) useCurrency({ ...draft.money, currency });
    if (hasCoins && !hasMinorUnits()) money["table.chips"] = LARGE_CHIPS;
    setMoney("table.currency")(currency);
  }
  const setLimits = (amounts) =>
    choose(() => {
      const follow = amounts.every((cents, index) => cents === usual[index].value);
      limits = follow ? {} : Object.fromEntries(usual.map(({ key }, at) => [key, amounts[at]]));
    });

  async function start() {
    await line;
    const name = !draft.problem && (await askText("Your name"));
    const pin = name && (await askNewPin(name));
    if (!pin) return;
    const answer = await post("/floor/first-run", { name, pin, solo }, SAVING_MS);
    if (!answer.ok) toast(answer.error, { refusal: true });
    await refresh();
  }

  const draw = whenChanged((draft, solo) => {
    const [currency, chips] = ["table.currency", "table.chips"].map((key) => chosen(draft, key));
    const sets = [hasMinorUnits() ? SMALL_CHIPS : LARGE_CHIPS, ...COMMON_CHIPS];
    const spreads = LIMIT_MULTIPLES.map((times) => usual.map((it) => times * it.value));
    const spread = limitsOf(draft).map((it) => it.value);
    fill(
      stage,
      h("h2", { class: "figure" }, "A new table"),
      row("Staff", [true, false], solo, (it) => (it ? "Just me" : "Staffed"), setSolo),
      row("Money", CURRENCIES, currency, currencyName, setCurrency, askCurrency),
      row("Chips", sets, chips, chipsText, setMoney("table.chips"), () => askChips(chips)),
      row("Limits", spreads, spread, (it) => it.map(asMoney).join(" to "), setLimits, askLimits),
    );
  });

  function update() {
    if (!draft) return;
    if (!draft.ok) return cannot(stage, draft.error, () => choose(() => {}));
    useCurrency(draft.money);
    draw(draft, solo);
    fill(note, draft.problem ?? STAFFING[solo]).classList.toggle("loss", Boolean(draft.problem));
    return { label: "Start", hint: "Your name and PIN", onTap: draft.problem ? null : start };
  }

  choose(() => {});
  return { stage, rail: note, update };
}

const STAFFING = {
  true: "You sign for everything, and need not count the tray. The currency is fixed once you start; the rest can change under Settings.",
  false:
    "You supervise. Two people sign every count, so next you will enrol a dealer. The currency is fixed by the first shift.",
};

const chipsText = (chips) => chips.map((it) => it.cents / 100).join(" · ");

function cannot(stage, why, retry) {
  fill(stage, h("h2", { class: "figure" }, "A new table"), h("p", {}, why));
  return { label: "Try again", onTap: retry };
}

async function askLimits() {
  const least = await askAmount("The least bet");
  const most = least && (await askAmount("The largest bet"));
  return most ? [least, most] : null;
}

/** One key for each of the `usual` values, and one that asks for any other. */
function row(title, usual, current, label, set, askOther) {
  const isCurrent = (value) => JSON.stringify(value) === JSON.stringify(current);
  const key = (value) =>
    button(label(value), () => set(value), { "aria-pressed": isCurrent(value) });
  const isOther = !usual.some(isCurrent);
  const other = async () => {
    const value = await askOther();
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
