"""Every turn that a throw allows, one for each board that it can leave."""

import math
from functools import lru_cache
from typing import NamedTuple

from controller.dice import Roll, is_double
from controller.games.backgammon.board import BAR, Board, facing, pips
from controller.games.backgammon.camera.evidence import FULL, MAX_COST, Counted, counted
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import (
    BoardThrow,
    FollowedTurn,
    RollPlayed,
)
from controller.games.backgammon.notation import parse_moves, readings
from controller.games.backgammon.plays import legal_plays

RULED_OUT = 200  # times less likely than another roll that makes the same play
MAX_CHOICES = 3
LEAST_ROLL = 3  # pips
SHORT_PILE = "A pile is lower than the game has it: too many were borne off, now or earlier."


class Endings(NamedTuple):
    turns: list[tuple[Board, float, tuple[RollPlayed, ...]]]  # each with the cost of its rolls
    boards: list[Counted]  # the same, as the evidence takes them


def endings(board: Board, player: int, throw: BoardThrow) -> Endings:
    return _endings(board, player, tuple(throw.rolls.items()), throw.play)


@lru_cache(maxsize=32)
def _endings(
    board: Board, player: int, rolls: tuple[tuple[Roll, float], ...], play: str | None
) -> Endings:
    position, ways = facing(board, player), dict[Board, list[RollPlayed]]()
    for roll, chance in sorted(rolls, key=lambda it: -it[1]):
        if play is None:
            plays = legal_plays(position, roll) or {position: ()}
        else:
            plays = readings(position, roll, parse_moves(play))
        for after, steps in plays.items():
            ways.setdefault(facing(after, player), []).append(RollPlayed(roll, steps, chance))
    best = max((chance for _, chance in rolls), default=1.0)
    turns = [
        (
            after,
            math.log(best / sum(it.chance for it in each)),
            tuple(it for it in each if it.chance * RULED_OUT > each[0].chance),
        )
        for after, each in ways.items()
    ]
    return Endings(turns, [counted(it, player) for it in ways])


def likely_turns(
    glimpse: Glimpse, habits: Habits, board: Board, player: int, throw: BoardThrow
) -> list[FollowedTurn]:
    """The few that best fit one scene, the best first."""
    evidence, each = habits.evidence(glimpse), endings(board, player, throw)
    ranked = sorted((evidence.cost(after) + cost, after, ways) for after, cost, ways in each.turns)
    return [
        FollowedTurn(glimpse.when, player, after, throw, ways, habits.seating)
        for cost, after, ways in ranked[:MAX_CHOICES]
        if cost < ranked[0][0] + MAX_COST
    ]


def only_he_moved(before: Board, after: Board, player: int) -> bool:
    """The opponent's checkers stand as they stood, but for blots that have gone to the bar."""
    was, now = before[1 - player][:-1], after[1 - player][:-1]
    return was[0] == now[0] and all(
        b == a or (b, a) == (1, 0) for b, a in zip(was, now, strict=True)
    )


def is_plainly_his_play(before: Board, after: Board, player: int, throw: BoardThrow) -> bool:
    """Whether he could be accused of it. An opponent on the bar may have had turns unseen."""
    roll = throw.faces
    if not roll or throw.doubtful or throw.unwatched or not only_he_moved(before, after, player):
        return False
    over = pips(before[player]) - pips(after[player]) - sum(roll) * (1 + is_double(roll))
    return not after[1 - player][BAR] or (over < LEAST_ROLL and not throw.after_play)


def is_short_of_a_pile(before: Board, meant: Board, seen: Board, player: int) -> bool:
    """Whether all that is amiss is checkers gone from a pile, which may have gone turns ago."""
    amiss = [it for it in range(1, BAR + 1) if seen[player][it] != meant[player][it]]
    short = (before[player][it] > FULL and seen[player][it] < meant[player][it] for it in amiss)
    return bool(amiss) and all(short) and seen[1 - player] == meant[1 - player]


def name_roll(roll: Roll | None) -> str:
    return f"{max(roll)}-{min(roll)}" if roll else "?-?"
