// The QR code that opens a sitting on a player's phone.

import { fetchOrSay } from "../../floor/parts.js";
import { button, fill, h, stack, svg } from "../../lib/dom.js";
import { sheet } from "../../lib/sheet.js";
import { redraw } from "../../shell/screen.js";
import { currentState, request } from "../../shell/table.js";
import { openAnalysis } from "./analysis.js";

const QUIET_ZONE = 4;
const SHOWN_FOR_MS = 30 * 60_000;
const OFFLINE = "This table is not on a network, so a phone cannot reach it.";
const REMEDY = "A supervisor opens it to the network under Menu, Set-up, Table.";

const linkRoute = (gameName, sitting) => `/${gameName}/sittings/${sitting}/take-home`;

function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    {
      class: "bg-qr",
      role: "img",
      "aria-label": "QR code",
      viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`,
    },
    svg("path", { d: squares.join("") }),
  );
}

/** `gameName` is the table's game, such as "backgammon". */
export async function openTakeHome(gameName, sitting) {
  const link = await fetchOrSay(linkRoute(gameName, sitting));
  if (!link) return;
  const words = link.url
    ? [
        "Scan it with a phone that is on the table's network.",
        `It opens this ${link.unit}'s score sheet, replay, analysis and .mat, and nothing else.`,
        `It works until ${link.expires}.`,
      ]
    : [OFFLINE, REMEDY];
  const about = stack(
    words.map((it) => h("p", {}, it)),
    link.url && h("p", { class: "muted address" }, link.url),
    currentState().simulated &&
      h("a", { class: "button", href: link.path, target: "_blank" }, "See the page here"),
  );
  const body = h("div", { class: "bg-take-home" }, link.url && qrCode(link.code), about);
  sheet({ title: `Take home ${link.unit} ${sitting}`, body, width: link.url ? "72rem" : "52rem" });
}

/**
 * For the rail, once a sitting has closed. It asks for no tap. `update(sitting)` takes that
 * sitting's number, or 0 to hide it, and returns whether it shows.
 */
export function takeHomePanel(gameName) {
  const element = h("section", { class: "bg-farewell", "aria-label": "Take home", hidden: true });
  let [asked, fresh] = [0, false];

  async function load(sitting) {
    [asked, fresh] = [sitting, false];
    const link = await request(linkRoute(gameName, sitting));
    if (sitting !== asked || !link.just_ended) return;
    const face = link.url
      ? qrCode(link.code)
      : h("small", {}, currentState().simulated ? "See the players' page" : OFFLINE);
    fill(
      element,
      h("h2", { class: "label" }, `Take home ${link.unit} ${sitting}`),
      button(face, () => openTakeHome(gameName, sitting), { class: "code" }),
      button("Analysis", () => openAnalysis(gameName, sitting)),
    );
    const shows = (now) => {
      fresh = now;
      redraw();
    };
    shows(true);
    setTimeout(() => sitting === asked && shows(false), SHOWN_FOR_MS);
  }

  function update(sitting) {
    if (sitting && sitting !== asked) load(sitting);
    element.hidden = !(sitting && fresh);
    return !element.hidden;
  }

  return { element, update };
}
