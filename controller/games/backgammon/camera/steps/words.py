"""Steps that a person's word on a recording forces."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from controller.dice import is_double
from controller.games.backgammon.board import facing
from controller.games.backgammon.camera.history import BoardThrow, Gap, Hypothesis, SkippedThrow
from controller.games.backgammon.camera.said import SaidNoThrow, SaidOfPlay, SaidPosition, SaidTurn
from controller.games.backgammon.camera.steps.afresh import GAP
from controller.games.backgammon.camera.steps.doubling import with_cube
from controller.games.backgammon.camera.steps.frontier import STRAY_DIE, Frontier
from controller.games.backgammon.camera.steps.playing import legal_endings
from controller.games.backgammon.camera.steps.throwing import SKIPPED_THROW, dice_cost
from controller.games.backgammon.camera.turns import endings
from controller.games.backgammon.plays import is_closed_out

MAX_WAYS = 60


def as_said(frontier: Frontier, beam: list[Hypothesis], words: SaidOfPlay) -> list[Hypothesis]:
    """The histories that it can be true of; or all of them as they were, if there are none."""
    if isinstance(words, SaidNoThrow):
        frontier.pairs, frontier.lone, frontier.stray = (), None, 0.0
        return beam
    ready = [it for each in beam for it in _ready(frontier, each)]
    if isinstance(words, SaidPosition):
        ready = _placed(ready, Gap(frontier.now, words.board, words.turn, "said", frontier.now))
    else:
        ready = [it for each in ready for it in _thrown(frontier, each, words)]
    return sorted(ready, key=attrgetter("cost"))[:MAX_WAYS] or beam


def _ready(frontier: Frontier, so_far: Hypothesis) -> Iterator[Hypothesis]:
    """With the throw in hand played, or else taken to be the one that is spoken of."""
    throw = so_far.throw
    if so_far.seating and not (throw and throw.said):
        yield so_far
    if throw:
        yield from (it for it, _ in legal_endings(frontier, so_far, throw))


def _placed(ready: list[Hypothesis], gap: Gap) -> list[Hypothesis]:
    """Those that lead there, and a leap from the best: no later scene could tell two apart."""
    leading = [
        it for it in ready if (it.board, it.turn) == (gap.board, gap.turn) and not _is_lost(it)
    ]
    for best in sorted(ready, key=attrgetter("cost"))[:1]:
        # His position takes the place of one that was only just guessed.
        known = best._replace(events=best.events[:-1]) if _is_lost(best) else best
        leading.append(known.going_on_from(GAP, gap))
    return leading


def _thrown(frontier: Frontier, so_far: Hypothesis, words: SaidTurn) -> Iterator[Hypothesis]:
    board, player, throw = so_far.board, words.player, so_far.throw
    glimpse, now, pairs = frontier.glimpse, frontier.now, frontier.pairs
    if board is None:
        return
    if so_far.turn == 1 - player:
        if is_closed_out(facing(board, 1 - player)):
            so_far = so_far.then(SKIPPED_THROW, SkippedThrow(now, board, player))
        else:
            so_far = so_far.going_on_from(GAP, Gap(now, board, player, "missed", now))
        throw = None
    opening = throw.opening if throw else so_far.turn is None
    if opening and words.dice and is_double(words.dice):
        return
    # An earlier throw that is left unplayed was no throw.
    cost = 2 * STRAY_DIE if throw and throw.dice and pairs else 0.0
    pair = min(pairs, key=partial(dice_cost, glimpse), default=throw.dice if throw else ())
    when = throw.when if throw and not pairs else now
    throw = BoardThrow(when, pair, opening, said=True, roll=words.dice, play=words.play)
    if words.play is not None and not endings(board, player, throw).turns:
        throw = throw._replace(dice=())  # they were misread
    if endings(board, player, throw).turns:
        so_far = with_cube(glimpse, so_far, throwing=so_far.throw is None)
        yield so_far._replace(cost=so_far.cost + cost, turn=player, throw=throw)


def _is_lost(so_far: Hypothesis) -> bool:
    return bool(so_far.events) and isinstance(so_far.events[-1], Gap)
