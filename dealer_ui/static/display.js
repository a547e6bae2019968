// Every part of the player display. A game adds its line here, and registers itself on import.

import "./backgammon/display.js";
import "./display/casino.js";
import { start } from "./display/screen.js";

start();
