"""Chooses among the legal plays of a roll by one scene, and keeps "none of these" as an answer."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from controller.dice import Roll
from controller.games.backgammon.board import Board, Step, facing, moved
from controller.games.backgammon.camera.evidence import MAX_COST, Evidence
from controller.games.backgammon.plays import dice_to_play, legal_plays, legal_steps

MARGIN = 5.0  # by which a play must beat every other legal play
PLAINLY = 7.0  # by which what is read must beat every legal play, to be called illegal
MAX_RIVALS = 10  # that are tried with the opponent's reply
MAX_CHOICES = 3


class Option(NamedTuple):
    player: int
    roll: Roll
    steps: tuple[Step, ...]
    board: Board


Ways = dict[Board, list[Option]]


class Verdict(NamedTuple):
    sure: list[Option]  # the ways to the one board that is shown; none if there is doubt
    likely: list[Option]  # the best first
    points: tuple[int, ...]  # where the scene differs from the best
    illegal: bool


@lru_cache(maxsize=64)
def options(board: Board, player: int, roll: Roll) -> tuple[Option, ...]:
    """Every legal play. When there is none, the one option is to pass."""
    position = facing(board, player)
    plays = legal_plays(position, roll) or {position: ()}
    return tuple(Option(player, roll, steps, facing(it, player)) for it, steps in plays.items())


def part_played(board: Board, player: int, rolls: Iterable[Roll]) -> set[Board]:
    """Every board that may be seen while he plays one of these rolls, this one included."""
    start = facing(board, player)
    reached = {start}
    for dice in {dice_to_play(each) for roll in rolls for each in (roll, (roll[1], roll[0]))}:
        positions = {start}
        for die in dice:
            positions = {moved(it, step) for it in positions for step in legal_steps(*it, die)}
            reached |= positions
    return {facing(position, player) for position in reached}


def judge(evidence: Evidence, plays: Sequence[Option], reply: Collection[Roll] = ()) -> Verdict:
    """With `reply`, the opponent has thrown one of those rolls and may have begun to play it."""
    ways: Ways = {}
    for option in plays:
        ways.setdefault(option.board, []).append(option)
    ranked = sorted((evidence.cost(board), board, board) for board in ways)
    if reply and not _is_plain(evidence, ranked, ways):
        rivals = [it for cost, it, _ in ranked[:MAX_RIVALS] if cost < ranked[0][0] + 5 * MAX_COST]
        ranked = sorted(_with_reply(evidence, ways[board][0], reply) for board in rivals)
    cost, board, shown = ranked[0]
    likely = [option for c, it, _ in ranked if c < cost + MAX_COST for option in ways[it]]
    if _is_plain(evidence, ranked, ways):
        return Verdict(ways[board], likely, (), illegal=False)
    illegal = cost >= PLAINLY and evidence.as_read() is not None
    return Verdict([], likely, evidence.differences(shown), illegal)


def _with_reply(
    evidence: Evidence, option: Option, reply: Collection[Roll]
) -> tuple[float, Board, Board]:
    shown = min(part_played(option.board, 1 - option.player, reply), key=evidence.cost)
    return evidence.cost(shown), option.board, shown


def _is_plain(evidence: Evidence, ranked: Sequence[tuple[float, Board, Board]], ways: Ways) -> bool:
    cost, board, shown = ranked[0]
    if any(rival < cost + MARGIN for rival, _, _ in ranked[1:2]):
        return False
    return all(evidence.shows_play(shown, way.player, way.steps) for way in ways[board])
