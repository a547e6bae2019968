"""Practice's rounds: what the players bet, how the dice land, and what goes wrong."""

from enum import Enum, auto
from typing import NamedTuple

from controller.dice import Roll


class Betting(Enum):
    FRESH = auto()
    SAME = auto()
    CHANGED = auto()  # one player raises, and another leaves
    MISKEYED = auto()  # the last dealer has keyed them, one of them wrong


class Spoilt(Enum):
    COCKED = auto()  # which the shaker notices
    OFF_THE_TRAY = auto()  # which only the dealer sees
    MISREAD = auto()  # the first die, by one pip


class Drill(NamedTuple):
    title: str
    briefing: tuple[str, ...]
    betting: Betting
    rolls: tuple[Roll, ...]
    spoilt: dict[int, Spoilt]
    """What goes wrong with the first throw of a roll, by its index."""

    reasons: tuple[str, ...] = ()
    """In the guided round, why each roll wins or loses."""

    @property
    def guided(self) -> bool:
        return bool(self.reasons)


# The point follows from the rolls before: 1, 2, 1, 2, 3.
DRILLS = (
    Drill(
        "Your first round",
        (
            "Two pieces race home. Each player bets one amount twice: on Jump, and on Out.",
            "Jump wins if the first roll takes both pieces over the Jump Bar. Out wins if both "
            "pass the Out Bar in two rolls; a double earns a third.",
            "You key the bets, check the dice, and pay what the screen says. Follow the blue "
            "strip, and tap the key with the blue ring. Nothing here is real money.",
        ),
        Betting.FRESH,
        ((3, 5), (2, 4)),
        {},
        (
            "Each piece needed 2 to cross the Jump Bar, so Jump wins.",
            "Each piece is 1 short of the Out Bar, so Out loses.",
        ),
    ),
    Drill(
        "A cocked die",
        (
            "After a win the pieces start from the next point, further back, at longer odds.",
            "Now the blue strip says only what you would see. The brass key is the next step.",
            "When the table cannot read a throw, it says so. The bets stand, and you roll again.",
        ),
        Betting.SAME,
        ((1, 4), (2, 3)),
        {0: Spoilt.COCKED},
    ),
    Drill(
        "Trust your eyes",
        (
            "To change a bet, tap the seat and the new amount. For someone who has gone, tap the "
            "seat and Player left. Then repeat the rest.",
            "Before you confirm a roll, compare it with the dice in the tray, on the blue strip. "
            "If they differ, tap the two true faces, and then the brass key.",
        ),
        Betting.CHANGED,
        ((2, 6), (3, 6)),
        {0: Spoilt.MISREAD},
    ),
    Drill(
        "A bad throw",
        (
            "The table cannot see everything. If a die leaves the tray, or is touched, tap "
            "No roll and the reason. The bets stand, and the roll is thrown again.",
            "A double in the first two rolls earns a third. Side bets are settled last.",
        ),
        Betting.FRESH,
        ((3, 3), (1, 2), (5, 6)),
        {1: Spoilt.OFF_THE_TRAY},
    ),
    Drill(
        "Taking over",
        (
            "You relieve a dealer who has keyed the bets. Check each seat against the felt "
            "before No more bets: the table pays on what was keyed.",
            "Anything that you have met may happen again.",
        ),
        Betting.MISKEYED,
        ((4, 5), (5, 6)),
        {1: Spoilt.MISREAD},
    ),
)
