// @ts-check
// Setting the bet camera up: find or touch the spots, then show it a stack of each chip.

import { postSigned } from "../floor/approval.js";
import { BACK, fetchOrSay, page, rail } from "../floor/parts.js";
import { signedIn } from "../floor/session.js";
import { button, fill, h, whenChanged, whileShown } from "../lib/dom.js";
import { asMoney } from "../lib/money.js";
import { liveFrame } from "../lib/tray.js";
import { agrees } from "../shell/ask-first.js";
import { fixedHelp } from "../shell/help.js";
import { addMenuEntry, Group } from "../shell/menu.js";
import { closeView, openView, redraw } from "../shell/screen.js";
import { currentState } from "../shell/table.js";

const PICTURE_EVERY_MS = 1000;
const PATIENCE_MS = 30_000;
// A finger is wider than a spot, so the spots are touched in a closer view, which follows them.
const ZOOM = 4;
const PURPOSE = "Set up the bet camera";

addMenuEntry({
  label: "Bet camera",
  group: Group.SET_UP,
  order: 42,
  when: (state) => state.bet_camera && signedIn() && state.casino.betting,
  async onTap({ casino }) {
    const known = await fetchOrSay("/bets/set-up");
    const view = known && setUp(known, spotsOf(casino));
    if (view) openView(() => view);
  },
});

/**
 * In the order that the camera sees them, from its left.
 * @param {Api.CasinoView} casino
 */
function spotsOf({ seats, side_bets }) {
  const line = ["Jump", "Out"].map((name) => ({ wager: name.toLowerCase(), name }));
  const wagers = [...line, ...side_bets.filter((it) => it.offered).toReversed()];
  return seats.flatMap(({ seat }) => wagers.map(({ wager, name }) => ({ seat, wager, name })));
}

/**
 * @param {Api.BetSetUp} known
 * @param {ReturnType<typeof spotsOf>} wanted
 */
function setUp(known, wanted) {
  /** @type {Api.SpotInPicture[] | null} */
  let touches = null;
  /** @type {unknown} */
  let approval; // kept, so that a supervisor signs once
  /** @type {ImageBitmap | null} */
  let picture = null;
  /** @type {{ x: number, y: number } | null} */
  let middle = null; // of the closer view

  /** @type {(url: string, body: object) => Promise<void>} */
  async function post(url, body) {
    const answer = await postSigned(url, { ...body, approval }, PURPOSE, PATIENCE_MS);
    approval = answer.approval ?? approval;
    if (answer.ok) [known, touches, middle] = [answer, null, null];
    redraw();
  }
  /** @param {Api.SpotInPicture[] | null} now */
  function setTouches(now) {
    [touches, middle] = [now, now?.at(-1) ?? null];
    redraw();
  }
  /** @param {MouseEvent} tap */
  function touch({ clientX, clientY }) {
    const spot = touches && wanted[touches.length];
    if (!touches || !spot) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [across, down] = [(clientX - left) / width, (clientY - top) / height];
    if (!middle) {
      middle = { x: across, y: down };
      return redraw();
    }
    const [x, y] = [middle.x + (across - 0.5) / ZOOM, middle.y + (down - 0.5) / ZOOM];
    if (Math.min(x, y) < 0 || Math.max(x, y) > 1) return;
    setTouches([...touches, { seat: spot.seat, wager: spot.wager, x, y }]);
  }
  /** @param {Api.SpotInPicture[] | null} touched Null has the felt's marks found. */
  async function setSpots(touched) {
    const costs = ["The felt must be bare.", "Each chip is then shown to the camera afresh."];
    if (await agrees("Set the spots", costs, "It is bare")) {
      await post("/bets/spots", { touches: touched });
    }
  }

  const canvas = h("canvas", { role: "img", "aria-label": "The felt", onclick: touch });
  const chips = h("div", { class: "keys abreast" });
  const told = h("p", { class: "told", role: "status" });
  const findKey = button("Find the marks", () => setSpots(null));
  const touchKey = button(null, () => setTouches(touches ? null : []));
  const undoKey = button("Undo", () => setTouches(touches?.slice(0, -1) ?? null));
  const view = h("div", { class: "view" }, canvas);
  const stage = page("bet-camera", h("h2", {}, "Bet camera"), told, view, chips);

  function drawFelt() {
    const pen = canvas.getContext("2d");
    if (!picture || !pen) return;
    const { width, height } = picture;
    Object.assign(canvas, { width, height });
    view.style.setProperty("--shape", `${width / height}`);
    if (middle) {
      const [left, top] = [0.5 - ZOOM * middle.x, 0.5 - ZOOM * middle.y];
      pen.setTransform(ZOOM, 0, 0, ZOOM, left * width, top * height);
    }
    pen.drawImage(picture, 0, 0);
    const font = `bold ${width / 50}px sans-serif`;
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { fillStyle: "yellow", lineWidth: width / 200 });
    for (const { x, y, wager } of touches ?? known.spots) {
      pen.strokeText(wager[0].toUpperCase(), x * width, y * height);
      pen.fillText(wager[0].toUpperCase(), x * width, y * height);
    }
  }
  const drawChips = whenChanged(
    (/** @type {number[]} */ taught, /** @type {boolean} */ disabled) => {
      const key = (/** @type {number} */ cents) =>
        button(`${taught.includes(cents) ? "✓ " : ""}${asMoney(cents)}`, () => teach(cents), {
          disabled,
        });
      const teach = (/** @type {number} */ cents) => post("/bets/chips", { cents });
      fill(chips, known.chips_cents.map(key));
    },
  );

  function instruction() {
    if (touches) {
      const spot = wanted[touches.length];
      if (!middle) return "Touch seat 1's spots, to look closer.";
      return spot ? `Touch the middle of seat ${spot.seat}'s ${spot.name} spot.` : "Tap Save.";
    }
    if (known.spots.length === 0) return "Clear the felt, then find its marks or touch its spots.";
    const lesson = `Stack ten of one chip on seat ${known.teaching_seat}'s Jump, and tap its value.`;
    const untaught = known.chips_cents.some((it) => !known.taught_cents.includes(it));
    return known.advice[0] ?? (untaught ? lesson : "It is set up. Clear the felt, and deal.");
  }

  function update() {
    fill(told, instruction());
    fill(touchKey, touches ? "Cancel" : "Touch the spots");
    [findKey.hidden, undoKey.hidden] = [Boolean(touches), !touches?.length];
    drawFelt();
    drawChips(known.taught_cents, Boolean(touches) || known.spots.length === 0);
    if (!touches) return BACK;
    const toGo = wanted.length - touches.length;
    const onTap = toGo === 0 ? () => setSpots(touches) : null;
    return { label: "Save", hint: toGo > 0 ? `${toGo} to touch` : "Supervisor", onTap };
  }

  whileShown(stage, PICTURE_EVERY_MS, async () => {
    picture = (await liveFrame("/bets/picture.jpg")) ?? picture;
    drawFelt();
    // The panel's roll button can start a round, which this view must not hide.
    if (stage.isConnected && !currentState().casino.betting) closeView();
  });
  return { stage, rail: rail(findKey, touchKey, undoKey), update, help };
}

const help = fixedHelp("The bet camera", {
  "Find the marks": "On a bare printed felt, this finds every spot.",
  "Touch the spots": "For a felt without marks: touch the middle of each, as it asks.",
  "A chip's value":
    "Tap it while ten of that chip stand on the spot named. A tick says that it is learnt.",
  "New spots": "Each chip must then be shown again.",
});
