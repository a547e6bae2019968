"""Steps during a play, in which the mover's checkers may stand anywhere."""

import math
from collections.abc import Iterator
from itertools import islice

from controller.games.backgammon.board import START, all_off
from controller.games.backgammon.camera.glimpses import Pair
from controller.games.backgammon.camera.history import (
    MAX_UNSEEN,
    BoardThrow,
    Cause,
    FollowedTurn,
    Gap,
    Hypothesis,
)
from controller.games.backgammon.camera.steps.frontier import MAX_MISFIT, MOVED, RARE_BEAM, Frontier
from controller.games.backgammon.camera.turns import (
    endings,
    is_plainly_his_play,
    is_short_of_a_pile,
    likely_turns,
    only_he_moved,
)

NOT_YET_FINAL = 0.3  # his dice still lie there
OVERDUE = 7.0  # his dice are lifted or his clock pressed, and he has not played
LATE = 1.0  # what is kept of that, each scene, if he then does play
CHANGED_UNSEEN = 12.0  # he had lifted his dice, and then played while the board was out of sight
DICE_IGNORED = 2.0  # each scene of a throw that was not seen, though a pair lies where he throws
POOR_FIT = 4.0  # so much of a play's misfit may be the reader's, and is no reason to wait
SAME_MISFIT_NEXT_TURN = 0.5  # the share that is paid again
WON = -6.0  # bearing off the last checker is final at once
ILLEGAL = 12.0

PLAY_BEAM = 10.0  # a play that fits this much worse than another of the same throw is dropped
MAX_PLAYS = 16  # of one throw, that are tried in one scene
MAX_OPEN_THROWS = 5  # in one scene, whose plays are tried though they could be of many rolls
FEW_ROLLS = 6

Fitted = tuple[Hypothesis, float]  # with its play's misfit


def while_playing(
    frontier: Frontier, so_far: Hypothesis, throw: BoardThrow
) -> Iterator[Hypothesis]:
    glimpse, board, player = frontier.glimpse, so_far.board or START, so_far.turn or 0
    evidence, new = frontier.evidence(so_far), so_far.new
    if throw.said and not throw.dice and (pair := _pair_of(frontier, throw)):
        throw, new = throw._replace(dice=pair), [it for it in new if it not in pair]
    gone = not glimpse.still_has(throw.dice)
    lifted = bool(throw.dice) and gone and glimpse.clear
    if glimpse.after_blind and gone and not throw.lifted and throw.when is not frontier.now:
        throw = throw._replace(unwatched=True)
    if glimpse.after_blind and throw.lifted:
        so_far = so_far.paying(CHANGED_UNSEEN)
    if lifted != bool(throw.lifted) and glimpse.clear:
        throw = throw._replace(lifted=frontier.now if lifted else None)
    so_far = so_far if throw is so_far.throw else so_far._replace(throw=throw, new=new)
    final = lifted or glimpse.pressed == (board, player)
    misfit = evidence.cost_while_moving(board, player)
    if not final:
        if not throw.is_whole and _has_dice_down(frontier, so_far):
            so_far = so_far.paying(DICE_IGNORED)
        frontier.keep(so_far, misfit)
    due = final or bool(new) or misfit >= MOVED  # or the opponent has begun
    plays = list(islice(_worth_trying(frontier, so_far, throw, due=due), MAX_PLAYS))
    nearest = min((its_misfit for _, its_misfit in plays), default=math.inf)
    yield from (played for played, its_misfit in plays if its_misfit < nearest + PLAY_BEAM)
    if final:
        likeliest = plays[0][0].board if plays else None
        overdue = OVERDUE + min(evidence.cost(likeliest) if likeliest else nearest, POOR_FIT)
        # Dice that were put down and are taken up again unplayed will never be played.
        idle = any(it.seen.from_hand for it in throw.dice) and evidence.cost(board) < MOVED
        waived = 0.0 if idle and lifted else overdue - LATE
        frontier.keep(so_far._replace(cost=so_far.cost + overdue, overdue=waived), misfit)
    if (final or new) and nearest >= MOVED and (throw.dice or throw.roll) and not throw.play:
        yield from _play_illegally(frontier, so_far, throw)


def legal_endings(
    frontier: Frontier,
    so_far: Hypothesis,
    throw: BoardThrow,
    more: float = 0.0,
    most: float = math.inf,
) -> Iterator[Fitted]:
    """Those that cost under `most`, the best first. The opponent may have begun his reply."""
    evidence, player = frontier.evidence(so_far), so_far.turn or 0
    each, seating = endings(so_far.board or START, player, throw), frontier.habits(so_far).seating
    misfits = evidence.costs_while_moving(each.boards, 1 - player)
    if throw.play is not None:
        misfits = [min(it, POOR_FIT) for it in misfits]
    near = (it for it in zip(misfits, each.turns, strict=True) if it[0] - so_far.misfit < most)
    for misfit, (after, cost, ways) in sorted(near, key=lambda it: it[0] + it[1][1]):
        cost += more + misfit - (1 - SAME_MISFIT_NEXT_TURN) * min(misfit, so_far.misfit)
        turn = FollowedTurn(frontier.now, player, after, throw, ways, seating, so_far.cube)
        paid = min(max(misfit, so_far.misfit), MAX_MISFIT)
        played = so_far.then(cost, turn)._replace(
            throw=None, misfit=paid, shaky="guess" if throw.is_guessed else None
        )
        if all_off(after[player]):
            yield played.paying(WON * evidence.shows(after))._replace(board=None, turn=None), misfit
        else:
            yield played._replace(board=after, turn=1 - player), misfit


def _worth_trying(
    frontier: Frontier, so_far: Hypothesis, throw: BoardThrow, *, due: bool
) -> Iterator[Fitted]:
    if not (due or frontier.glimpse.clear) or _is_too_slow(frontier, so_far, throw):
        return iter(())
    if due:
        return legal_endings(frontier, so_far, throw, 0.0, frontier.room(so_far))
    # He can always end it later, so only a play that is plain to see need be tried.
    return legal_endings(frontier, so_far, throw, NOT_YET_FINAL, MOVED)


def _is_too_slow(frontier: Frontier, so_far: Hypothesis, throw: BoardThrow) -> bool:
    """Dice that were not read have hundreds of plays. The best histories come first."""
    if throw.faces or throw.said or len(throw.rolls) <= FEW_ROLLS:
        return False
    if frontier.room(so_far, RARE_BEAM) < 0:
        return True
    frontier.open_throws += 1
    return frontier.open_throws > MAX_OPEN_THROWS


def _has_dice_down(frontier: Frontier, so_far: Hypothesis) -> bool:
    glimpse, halves = frontier.glimpse, frontier.habits(so_far).own_halves
    his = [it for it in glimpse.dice if not halves or it.half == halves[so_far.turn or 0]]
    return not glimpse.scene.dice_hidden and len(his) > 1


def _pair_of(frontier: Frontier, throw: BoardThrow) -> Pair | None:
    """The dice of a roll that a person gave, once they are in view."""
    dice = frontier.glimpse.dice
    pairs = [*frontier.pairs, *([(dice[0], dice[1])] if len(dice) == 2 else [])]
    return next((it for it in pairs if throw.faces in BoardThrow(frontier.now, it).rolls), None)


def _play_illegally(
    frontier: Frontier, so_far: Hypothesis, throw: BoardThrow
) -> Iterator[Hypothesis]:
    board, player, habits = so_far.board or START, so_far.turn or 0, frontier.habits(so_far)
    if frontier.room(so_far, RARE_BEAM) < ILLEGAL:
        return
    seen = habits.position(frontier.glimpse, board)
    if seen and seen != board and only_he_moved(board, seen, player):
        likely = tuple((it,) for it in likely_turns(frontier.glimpse, habits, board, player, throw))
        cause: Cause = "illegal" if is_plainly_his_play(board, seen, player, throw) else "unclear"
        if likely and is_short_of_a_pile(board, likely[0][0].board, seen, player):
            cause = "pile"
        gap = Gap(frontier.now, seen, 1 - player, cause, throw.when, throw, player, likely)
        yield so_far.going_on_from(ILLEGAL, gap)._replace(unseen=MAX_UNSEEN)
