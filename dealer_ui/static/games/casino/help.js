// @ts-check
// What Help says of the Casino Backgammon screens.

import { fixedHelp } from "../../shell/help.js";

/**
 * @param {Api.State} state
 * @returns {import("../../shell/help.js").Help}
 */
export function helpFor({ casino }) {
  const side = casino.side_bets.find((it) => it.offered)?.name;
  if (casino.betting) {
    return {
      title: "Taking bets",
      lines: [
        ["A bet", "Tap the seat, then the amount. It goes on both Jump and Out."],
        !!side && [side, "A side bet, in the bottom row. The next stake is then the next seat's."],
        ["The brass key", "Always the next step: it repeats the last bets, and then closes them."],
        ["No bet", "This seat sits out. Player left also clears its name."],
        ["Undo", "Takes back the last change. Tap it again for the one before."],
        ["Pass dice", "The shooter gives up the dice, and play returns to point 1."],
        ["The layout", `The pieces start on the brass point. ${casino.hope}.`],
      ],
    };
  }
  const paying = casino.seats.some((it) => it.due);
  return {
    title: paying ? "Paying" : "Rolling",
    lines: [
      ["The call", "Read out the words at the top left."],
      paying && ["PAY, on ivory", "The win, and the chips to cut. The stake stays on the felt."],
      paying && ["TAKE, on red", "Take it first. When every seat is settled, tap the brass key."],
      !paying && ["The pieces", `Each shows the pips that it needs. ${casino.hope}.`],
      !paying && ["Confirm", "Only if the screen has the same dice as the tray."],
      ["Wrong dice", "Tap the two true faces, then the brass key."],
      ["No roll", "For a bad throw. The bets stand, and it is thrown again."],
      ["A wrong stake", "Tap the seat. Once a roll is known, a supervisor signs."],
    ],
  };
}

export const correctionHelp = fixedHelp("Correcting a round", {
  "A wrong die": "Tap it, and then its true face.",
  "Add a roll": "For a third roll that the true dice have earned.",
  Correct: "A supervisor signs, having seen each difference. The first reading stays on record.",
});

export const differencesHelp = fixedHelp("Differences", {
  "A card": "What a ruling has left one person to be paid, or to pay back.",
  "Paid, Collected": "Move the chips first, and then tap it.",
  "Write off": "A supervisor lets it go.",
  Later: "Play goes on. The shift cannot close until all are settled.",
});

export const recallHelp = fixedHelp("Recall", {
  "This is the past": "Nothing here changes the table until a supervisor signs.",
  "The arrows": "Step through a round, or go to another. Tap a number to key one.",
  "Correct, Stake": "Put right this round's dice, or one seat's bet.",
  Void: "Undoes the whole round.",
});

export const restakeHelp = fixedHelp("Correcting a stake", {
  "A wrong amount": "Tap the seat, and then what it really bet. A missed bet goes in the same way.",
  "No bet": "For a bet that was never made.",
  "Wrong seat": "Moves the bet to the seat whose it was.",
  Signing: "Once any roll is known, it takes a supervisor.",
});
