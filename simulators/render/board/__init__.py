"""Seeded pictures of backgammon boards, for the simulated camera and for training the reader."""

from simulators.render.board.look import BoardLook
from simulators.render.board.props import Cube, Cup, Die, Reach
from simulators.render.board.stage import BoardStage

__all__ = ["BoardLook", "BoardStage", "Cube", "Cup", "Die", "Reach"]
