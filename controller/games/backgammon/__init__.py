"""Backgammon for money between two players: pure rules, with no clock, randomness or I/O."""

from controller.games.backgammon.commands import Command
from controller.games.backgammon.cube import roll_armed
from controller.games.backgammon.decide import decide
from controller.games.backgammon.events import Event, SittingClosed, SittingOpened, transfers
from controller.games.backgammon.evolve import evolve, restarted
from controller.games.backgammon.state import Sitting, in_progress
from controller.games.backgammon.terms import HouseRules, Options, check_house_rules
from controller.games.backgammon.turns import check_wants_roll, roll, wants_roll

__all__ = [
    "Command",
    "Event",
    "HouseRules",
    "Options",
    "Sitting",
    "SittingClosed",
    "SittingOpened",
    "check_house_rules",
    "check_wants_roll",
    "decide",
    "evolve",
    "in_progress",
    "restarted",
    "roll",
    "roll_armed",
    "transfers",
    "wants_roll",
]
