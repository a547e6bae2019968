"""Whole games between the two players, with the truth of each turn beside what is shown."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from controller.dice import Roll, is_double
from controller.games.backgammon.board import (
    BAR,
    HOME,
    Board,
    Position,
    Step,
    all_off,
    facing,
    moved,
)
from controller.games.backgammon.plays import legal_plays
from simulators.board.players import Players
from simulators.board.tableau import Tableau


class SimulatedPlay(NamedTuple):
    """Comes just before the tableaux that show the play."""

    player: int
    dice: Roll
    board: Board


class Doubled(NamedTuple):
    player: int
    taken: bool


def choose_play(position: Position, roll: Roll, rng: random.Random) -> tuple[Step, ...]:
    """A beginner's choice: make points, hit, leave few blots, bear off."""

    def liking(after: Position) -> float:
        mine, theirs = after
        made = sum(1 + (point <= HOME + 2) for point in range(2, BAR) if mine[point] > 1)
        piled = sum(max(0, count - 5) for count in mine[1:])
        return made - mine[1:].count(1) - piled + 2 * (theirs[BAR] + mine[0]) + rng.gauss(0, 0.7)

    plays = legal_plays(position, roll)
    return plays[max(plays, key=liking)] if plays else ()


def fair_roll(rng: random.Random) -> Roll:
    return rng.randint(1, 6), rng.randint(1, 6)


def game(players: Players, doubling: float = 0.0) -> Iterator[Tableau | SimulatedPlay | Doubled]:
    """`doubling` is the chance that a player who may double does."""
    rng = players.rng
    yield from players.lay_out()
    while is_double(roll := fair_roll(rng)):
        yield from players.throw(None, roll)
        yield from players.lift()
    player, owner, value = int(roll[1] > roll[0]), None, 1
    yield from players.throw(None, roll)
    while True:
        yield from turn(players, player, roll)
        if all_off(players.now.board[player]):
            return
        player = 1 - player
        if owner != 1 - player and value < 64 and rng.random() < doubling:
            owner, value, taken = 1 - player, 2 * value, rng.random() < 0.8
            yield from players.offer_cube(player, value)
            yield Doubled(player, taken)
            if not taken:
                return
            yield from players.take_cube(owner, value)
        roll = fair_roll(rng)
        yield from players.throw(player, roll)


def turn(players: Players, player: int, roll: Roll) -> Iterator[Tableau | SimulatedPlay]:
    position = facing(players.now.board, player)
    steps = choose_play(position, roll, players.rng)
    yield SimulatedPlay(player, roll, facing(moved(position, *steps), player))
    yield from play(players, player, roll, steps)


def play(players: Players, player: int, roll: Roll, steps: Sequence[Step]) -> Iterator[Tableau]:
    """They end on this play, though they may first make an illegal one."""
    before = players.now.board
    yield from players.misplay(player, roll, steps)
    if players.now.board == before:
        yield from players.play(player, roll, steps)
    else:
        yield from players.put_right(facing(moved(facing(before, player), *steps), player))
