"""Steps for a board that no play explains: a new game, or a gap."""

from collections.abc import Iterator

from controller.games.backgammon.board import START, Board
from controller.games.backgammon.camera.evidence import signed_counts
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.habits import (
    opening_in,
    rough_opening_in,
    variant_opening_in,
)
from controller.games.backgammon.camera.history import MAX_UNSEEN, Cause, Gap, Hypothesis, NewGame
from controller.games.backgammon.camera.seating import SEATINGS
from controller.games.backgammon.camera.steps.frontier import Frontier
from controller.games.backgammon.camera.steps.throwing import thrown_earlier

GAP, GAP_WHILE_BLIND, GAP_BETWEEN_GAMES, GAP_AT_FIRST = 20.0, 15.0, 12.0, 4.0
ODD_CHECKER = 0.3  # of a first position: each that is not where a game starts
LAID_OUT, GIVEN_UP, DROPPED = -6.0, 12.0, 4.0
UNPLAYED_THROW = 5.5  # more, for a game that is given up in mid turn


def start_afresh(frontier: Frontier, so_far: Hypothesis) -> Iterator[Hypothesis]:
    glimpse, now = frontier.glimpse, frontier.now
    first, playing = so_far.seating is None, so_far.turn is not None
    opening = opening_in(glimpse) if playing else rough_opening_in(glimpse)
    if opening := opening or (variant_opening_in(glimpse) if first else None):
        offered = so_far.cube_astray == "offered"
        cost = LAID_OUT if so_far.board is None else GIVEN_UP if playing else 1.0
        cost = (DROPPED if offered and playing else cost) + UNPLAYED_THROW * bool(so_far.throw)
        begun = so_far.going_on_from(cost, NewGame(now, opening[1], offered))
        yield begun._replace(seating=opening[0], cube_astray=None)
    if opening and opening[1] == START:
        return
    cause: Cause = "joined" if so_far.board is None else "missed"
    since = so_far.throw.when if so_far.throw else now
    for seating in [so_far.seating] if so_far.seating else SEATINGS:
        if seen := frontier.habits_of(seating).position(glimpse, so_far.board or START):
            for turn in 0, 1:
                gap = Gap(now, seen, turn, cause, since, so_far.throw, so_far.turn or 0)
                lost = so_far.going_on_from(_gap_cost(glimpse, so_far, seen), gap)
                yield (lost := lost._replace(seating=seating, unseen=MAX_UNSEEN))
                yield from thrown_earlier(frontier, lost)


def _gap_cost(glimpse: Glimpse, so_far: Hypothesis, seen: Board) -> float:
    if so_far.seating is None:
        counts = zip(signed_counts(seen), signed_counts(START), strict=True)
        return GAP_AT_FIRST + ODD_CHECKER * sum(abs(a - b) for a, b in counts) / 2
    if so_far.board is None:
        return GAP_BETWEEN_GAMES
    guessing = so_far.shaky or (so_far.throw and so_far.throw.is_guessed)
    if glimpse.after_blind:  # the gap explains what did not fit as the board came into view
        return GAP_WHILE_BLIND - so_far.misfit
    return GAP_WHILE_BLIND if guessing else GAP
