// Every part of the dealer screen. A new part adds its line here, and registers itself on import.

import "./backgammon/index.js";
import "./calibration/index.js";
import "./casino/index.js";
import "./floor/index.js";
import "./shell/held.js";
import { start } from "./shell/screen.js";

start();
