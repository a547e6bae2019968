// @ts-check
// What Help says of the floor's screens.

import { fixedHelp } from "../shell/help.js";

export const closedHelp = fixedHelp("Between shifts", {
  "Open a shift": "Name the dice, count the float, and sign. A solo table may skip the count.",
  "The variance": "The closing count, less what the books say should be in the tray.",
  "The menu": "Staff and Settings are under Set-up. Practice teaches the game.",
});

export const countHelp = fixedHelp("Counting chips", {
  "A count": "Key how many of each chip there are, and not what they are worth.",
  "Three digits": "The count then moves on by itself. For more, tap the chip first.",
  Sign: "At a staffed table it takes two people, one of them a supervisor.",
  Closing: "The books' figure is shown only after the count is signed.",
});

export const staffHelp = fixedHelp("Staff", {
  "A dealer": "Deals, takes cash, and holds play.",
  "A supervisor": "Also signs corrections, releases a hold, and reads reports.",
  "A name": "Tap it for a new PIN, which lifts a lock-out, or to change its role or retire it.",
  "A solo table": "Needs no second signature. It is changed between shifts.",
});

export const diceHelp = fixedHelp("The dice", {
  "The chart": "How often each face has come up with this set.",
  "An alarm": "These dice may not be fair. Play goes on until a supervisor rules.",
  "Change dice": "Names the new set, and starts the tally again. Do it daily.",
});

export const machineHelp = fixedHelp("This table", {
  "USB stick": "Plug one in, and tap what to copy to it.",
  "Open to the network": "Lets other screens and phones reach the table at its address.",
  "Shut down": "Do this before switching off.",
});

export const reportHelp = fixedHelp("Reports", {
  Win: "What the house is up: the closing count and the drop, less the float and cash-outs.",
  Page: "The figures behind it, each dealer's work, and the log. Zeros are left out.",
  "Period…": "Another shift, a gaming day or a run of them.",
  "Log…": "Only one kind of entry, such as voids.",
  "Print, CSV": "For a supervisor who is signed in.",
});

export const settingsHelp = fixedHelp("Settings", {
  "A setting": "Tap it to change it. Nothing changes at the table yet.",
  Red: "It cannot work. A key beside the reason puts it right.",
  "Use the default": "Limits at their default follow the chips.",
  Sign: "A supervisor reads the changes and gives a PIN, between rounds.",
  Discard: "Leaves everything as it was.",
});

export const firstRunHelp = fixedHelp("A new table", {
  Staff: "Just me needs no second signature and no count. Staffed takes two people to sign.",
  Money: "The first shift fixes it. The rest can change later, under Settings.",
  Limits: "The least and the most on each of Jump and Out. They follow the chips.",
  "Cameras and shaker": "Gives each one its job. With none, the dealer keys the dice.",
  Start: "Asks for your name and a PIN. You are then the table's supervisor.",
});

export const signInHelp = fixedHelp("Signing in", {
  "Your name": "Tap it, and then key your four digits.",
  "A dealer": "Takes over the table by signing in. A supervisor may only look.",
  "A forgotten PIN": "A supervisor gives a new one, under Menu, Set-up, Staff.",
  "Five wrong PINs": "Lock the name for a minute, and for longer after each further one.",
});
