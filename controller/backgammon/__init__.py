"""Backgammon for money between two players: pure rules, with no clock, randomness or I/O."""

from controller.backgammon.commands import Command
from controller.backgammon.cube import roll_armed
from controller.backgammon.events import Event, SittingClosed, SittingOpened, transfers
from controller.backgammon.history import evolve, restarted
from controller.backgammon.referee import decide
from controller.backgammon.state import Sitting, in_progress
from controller.backgammon.terms import HouseRules, Options, check_house_rules
from controller.backgammon.turns import check_wants_roll, roll, wants_roll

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
