"""Seeded pictures of dice on a table, for the simulated camera and for training the reader."""

from simulators.render.hand import Hand
from simulators.render.look import CASINO, Look
from simulators.render.pose import Pose, cocked, flat
from simulators.render.stage import Stage

__all__ = ["CASINO", "Hand", "Look", "Pose", "Stage", "cocked", "flat"]
