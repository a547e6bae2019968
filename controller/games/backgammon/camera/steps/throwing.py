"""Steps between turns: dice that are a roll, and a throw that was not seen."""

from collections.abc import Iterator

from controller.games.backgammon.board import BAR, START, Board, facing
from controller.games.backgammon.camera.glimpses import Glimpse, Pair
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import (
    MAX_UNSEEN,
    BoardThrow,
    FollowedTurn,
    Hypothesis,
    SkippedThrow,
    TiedOpening,
)
from controller.games.backgammon.camera.steps.doubling import with_cube
from controller.games.backgammon.camera.steps.frontier import MAX_MISFIT, MOVED, RARE_BEAM, Frontier
from controller.games.backgammon.plays import is_closed_out

# Dice that are a roll, though they:
FROM_HAND = 5.0
ASTRAY = 5.0  # lie where the opponent throws
SPOILT = 6.0
SAME_FACES = 2.0  # may only have been pushed aside, or came while the board was out of sight
IDLE_DIE = 4.0  # include one that already lay there
IDLE_BESIDE_PAIR = 12.0  # though two came; it may be a mark on the felt, and is never lifted
BEGUN_UNSEEN = 6.0  # came when the checkers had already moved
BEGUN_AGAIN = 2.0  # as they did in the turn before, so the film may be cut that way
ONE_DIE = 7.5  # are only half seen: the other may lie behind a stack, or on its own colour
# No dice.
UNSEEN_THROW, UNSEEN_WHILE_BLIND = 11.0, 3.0
FELL_AS_THEY_LAY = 5.5
SKIPPED_THROW = 1.0  # by a player who is closed out


def before_throwing(frontier: Frontier, so_far: Hypothesis, board: Board) -> Iterator[Hypothesis]:
    evidence, turn, new = frontier.evidence(so_far), so_far.turn, so_far.new
    misfit = evidence.cost(board)
    last = so_far.events[-1] if so_far.events else None
    last_turn = last if isinstance(last, FollowedTurn) else None
    # A play that ends on a board which is all astray gets no allowance for a knock.
    over = misfit - MAX_MISFIT if last_turn and last_turn.when is frontier.now else 0.0
    frontier.keep(so_far.paying(min(over, so_far.misfit)) if over > 0 else so_far, misfit)
    if not new and misfit < MOVED:
        return
    most = BEGUN_AGAIN if last_turn and last_turn.throw.after_play else BEGUN_UNSEEN
    for player in (0, 1) if turn is None else (turn,):
        others = evidence.cost_while_moving(board, player)
        begun = max(0.0, min(most, min(misfit - others, MAX_MISFIT) - so_far.misfit))
        for pair in frontier.pairs:
            if all(die in new for die in pair if die in frontier.glimpse.new):
                yield from _throw(frontier, so_far, player, pair, begun)
        if frontier.lone and new and turn is not None and not begun:
            throw = BoardThrow(frontier.now, (frontier.lone,), doubtful=True)
            yield _begun(frontier, so_far._replace(new=()), player, throw, ONE_DIE)
        may_dance = turn is not None and board[player][BAR] and (new or others >= MOVED)
        if so_far.unseen < MAX_UNSEEN and (misfit - others >= MOVED or may_dance):
            yield from _throw_unseen(frontier, so_far, board, player)


def thrown_earlier(frontier: Frontier, so_far: Hypothesis) -> Iterator[Hypothesis]:
    """After a gap: the dice may have come before the board was plain to see."""
    glimpse = frontier.glimpse
    if glimpse.after_blind and len(glimpse.dice) == 2 and not glimpse.new:
        pair = glimpse.dice[0], glimpse.dice[1]
        throw, player = BoardThrow(frontier.now, pair, doubtful=True), so_far.turn or 0
        cost = SAME_FACES + _place_cost(frontier.habits(so_far), player, throw)
        yield _begun(frontier, so_far, player, throw, cost)


def dice_cost(glimpse: Glimpse, pair: Pair) -> float:
    new = [it for it in pair if it in glimpse.new]
    idle = (it for it in pair if it not in new)
    each = IDLE_BESIDE_PAIR if glimpse.new[1:] else IDLE_DIE
    return max(
        FROM_HAND * any(it.seen.from_hand for it in pair),
        SPOILT * any(it.is_spoilt for it in pair),
        SAME_FACES * (glimpse.after_blind or any(it.was_moved for it in new)),
    ) + each * any(it.was_moved or not it.alone or glimpse.new[1:] for it in idle)


def _throw(
    frontier: Frontier, so_far: Hypothesis, player: int, pair: Pair, begun: float
) -> Iterator[Hypothesis]:
    throw = BoardThrow(frontier.now, pair, opening=so_far.turn is None)
    so_far = so_far._replace(new=[it for it in so_far.new if it not in pair])
    cost = dice_cost(frontier.glimpse, pair)
    if throw.rolls:
        cost += _place_cost(frontier.habits(so_far), player, throw)
        throw = throw._replace(doubtful=cost > 0 or bool(so_far.shaky), after_play=begun > 0)
        yield _begun(frontier, so_far, player, throw, cost + begun)
    elif throw.faces and throw.half is None and player == 0:
        tied = so_far.then(cost, TiedOpening(frontier.now, throw.faces[0]))
        frontier.keep(tied, frontier.evidence(so_far).cost(so_far.board or START))


def _place_cost(habits: Habits, player: int, throw: BoardThrow) -> float:
    if not throw.opening:
        return ASTRAY * bool(habits.own_halves and habits.own_halves[player] != throw.half)
    right_hand = habits.seating.right_hand(player)
    his, theirs = (throw.dice[it].seen.face for it in (right_hand, 1 - right_hand))
    return ASTRAY if throw.half is None and his and theirs and his < theirs else 0.0


def _throw_unseen(
    frontier: Frontier, so_far: Hypothesis, board: Board, player: int
) -> Iterator[Hypothesis]:
    glimpse, so_far = frontier.glimpse, so_far._replace(unseen=so_far.unseen + 1)
    if is_closed_out(facing(board, player)):
        skipped = so_far.then(SKIPPED_THROW, SkippedThrow(frontier.now, board, 1 - player))
        yield skipped._replace(turn=1 - player)
        return
    cost = UNSEEN_WHILE_BLIND if glimpse.after_blind else UNSEEN_THROW
    if cost < frontier.room(so_far, RARE_BEAM):
        throw = BoardThrow(frontier.now, opening=so_far.turn is None, doubtful=True)
        yield _begun(frontier, so_far, player, throw, cost)
        # One pair may fall just as it lay, and then nothing is seen to move.
        lying = glimpse.clear and len(glimpse.dice) == 2 and not glimpse.new
        if lying and not frontier.habits(so_far).own_halves:
            throw, so_far = (
                throw._replace(dice=tuple(glimpse.dice)),
                so_far._replace(unseen=MAX_UNSEEN),
            )
            yield _begun(frontier, so_far, player, throw, FELL_AS_THEY_LAY)


def _begun(
    frontier: Frontier, so_far: Hypothesis, player: int, throw: BoardThrow, cost: float
) -> Hypothesis:
    so_far = with_cube(frontier.glimpse, so_far, throwing=True)
    throw = throw._replace(after_gap=so_far.shaky == "gap")
    return so_far._replace(cost=so_far.cost + cost, turn=player, throw=throw)
