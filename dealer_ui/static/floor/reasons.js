// Why a ruling is made: one of the usual reasons, or the supervisor's own words.

import { choose, optionsFrom } from "../lib/sheet.js";
import { askText } from "./keyboard.js";

const OTHER = "Other…";

export async function askReason(ruling, usual) {
  const title = `${ruling}: why?`;
  const reason = await choose(title, optionsFrom([...usual, OTHER]));
  return reason === OTHER ? askText(title, { maxLength: 40 }) : reason;
}
