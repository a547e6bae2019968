"""A play entered one checker at a time: where each may go next, so that it ends up legal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from controller.dice import Roll
from controller.games.backgammon.board import OFF, Position, Step, moved
from controller.games.backgammon.notation import Move
from controller.games.backgammon.plays import dice_to_play, legal_plays, legal_steps, longest_plays
from controller.refusal import Refused

Route = tuple[Step, ...]


class PartPlay(NamedTuple):
    position: Position
    dice: tuple[int, ...]  # those not yet played
    steps: Route
    legal_ends: frozenset[Position]


def draft(position: Position, roll: Roll, moves: Iterable[Move] = ()) -> PartPlay:
    """The turn after these moves, each of one die."""
    ends = frozenset(legal_plays(position, roll))
    so_far = PartPlay(position, tuple(sorted(dice_to_play(roll))), (), ends)
    for start, end in moves:
        fitting = [after for after in _next(so_far) if after.steps[-1][:2] == (start, end)]
        if not fitting:
            raise Refused(f"{start}/{end} is not part of a legal play.")
        so_far = fitting[0]
    return so_far


def routes(so_far: PartPlay) -> dict[Move, Route]:
    """Every place that one checker can reach now, by one die or several. Empty when complete."""
    ways: dict[Move, list[Route]] = {}
    reached = list(_next(so_far))
    while reached:
        for after in reached:
            route = after.steps[len(so_far.steps) :]
            ways.setdefault((route[0].start, route[-1].end), []).append(route)
        reached = [
            further
            for after in reached
            if after.steps[-1].end != OFF
            for further in _next(after, only_from=after.steps[-1].end)
        ]
    return {move: best for move, found in ways.items() if (best := _plainest(found))}


def _plainest(found: list[Route]) -> Route | None:
    """The shortest way that hits least. Between two different hits, the player must choose."""

    def hits(route: Route) -> frozenset[int]:
        return frozenset(step.end for step in route if step.hit)

    best = min(found, key=lambda route: (len(hits(route)), len(route)))
    return best if all(hits(best) <= hits(route) for route in found) else None


def _next(so_far: PartPlay, only_from: int | None = None) -> Iterator[PartPlay]:
    for die in dict.fromkeys(so_far.dice):
        dice = list(so_far.dice)
        dice.remove(die)
        for step in legal_steps(*so_far.position, die):
            if only_from not in (None, step.start):
                continue
            after = moved(so_far.position, step)
            if not so_far.legal_ends.isdisjoint(longest_plays(after, dice) or [after]):
                yield PartPlay(after, tuple(dice), (*so_far.steps, step), so_far.legal_ends)
