// @ts-check
// Starts the player display. The page loads each game first, and it registers itself on import.

import { start } from "./display/screen.js";
import "./referee/display.js";

start();
