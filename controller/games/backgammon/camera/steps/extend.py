"""Takes each history through one scene, by whichever steps are open to it."""

from collections.abc import Callable, Iterable, Sequence

from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import Hypothesis
from controller.games.backgammon.camera.said import SaidOfPlay
from controller.games.backgammon.camera.seating import BoardOrientation
from controller.games.backgammon.camera.steps.afresh import start_afresh
from controller.games.backgammon.camera.steps.doubling import with_cube
from controller.games.backgammon.camera.steps.frontier import MOVED, Frontier
from controller.games.backgammon.camera.steps.playing import while_playing
from controller.games.backgammon.camera.steps.throwing import before_throwing
from controller.games.backgammon.camera.steps.words import as_said

NOTHING_FOUND, DICE_IN_NO_GAME = 0.5, 1.5  # each scene before the first game
RIVAL = 3.0  # only histories this near the best are tried with a gap or a new game


def extended(
    beam: Sequence[Hypothesis],
    glimpse: Glimpse,
    habits_of: Callable[[BoardOrientation], Habits],
    said: Sequence[SaidOfPlay] = (),
) -> list[Hypothesis]:
    """`beam` has the best first. The results are in no order."""
    frontier, new, surprised = Frontier(glimpse, habits_of), glimpse.new, False
    waived = [it._replace(cost=it.cost - it.overdue, overdue=0.0, new=new) for it in beam]
    for words in said:
        waived = as_said(frontier, waived, words)
    for each in waived:
        _go_on(frontier, [each])
        surprised |= frontier.best.misfit >= MOVED
    if not said and (surprised or glimpse.after_blind or frontier.best.board is None):
        for each in beam:
            if each.cost < beam[0].cost + RIVAL and not (
                each.throw and each.throw.play is not None
            ):
                rival = each._replace(overdue=0.0, new=new)
                _go_on(frontier, start_afresh(frontier, rival))
    return frontier.found


def _go_on(frontier: Frontier, histories: Iterable[Hypothesis]) -> None:
    for so_far in histories:
        if frontier.room(so_far) < 0:
            continue
        if so_far.board is None:
            cost = DICE_IN_NO_GAME if frontier.glimpse.dice[1:] else NOTHING_FOUND
            frontier.keep(so_far.paying(cost * (so_far.seating is None)), 0.0)
            continue
        cubed = with_cube(frontier.glimpse, so_far)
        if so_far.throw:
            _go_on(frontier, while_playing(frontier, cubed, so_far.throw))
        else:
            _go_on(frontier, before_throwing(frontier, cubed, so_far.board))
