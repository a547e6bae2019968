// @ts-check
// The dealer's screen, less the games. Each part registers itself on import.

import "./bets/set-up.js";
import "./calibration/index.js";
import "./floor/index.js";
import "./referee/index.js";
import "./shell/held.js";
import "./shell/help.js";
import { start } from "./shell/screen.js";

start();
