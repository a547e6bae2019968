"""Finds a place to go on from, when a turn cannot be followed."""

from controller.games.backgammon.board import OFF, Board
from controller.games.backgammon.camera.calls import Restart, Standing
from controller.games.backgammon.camera.hearing import Hearing
from controller.games.backgammon.camera.throws import Throw
from controller.games.backgammon.cube import CLOSED_OUT


def other_players_turn(hearing: Hearing) -> Restart | None:
    """These dice were played by the opponent."""
    board, player, _ = hearing.standing
    if player is None or hearing.throw.faces is None or hearing.shown():
        return None
    turn = hearing.instead(Standing(board, 1 - player)).turn(with_reply=False)
    if turn is None or not turn.steps:
        return None
    routine = hearing.closed_out
    reason = CLOSED_OUT if routine else "A turn passed that was not seen"
    return Restart(board, 1 - player, reason, hearing.throw.first, routine=routine)


def next_clear_position(hearing: Hearing, reason: str) -> Restart | None:
    """The first position that is beyond doubt just as somebody throws."""
    if shown := hearing.shown():
        look, (way, *_) = shown
        return Restart(way.board, 1 - way.player, "The dice were not read.", look, uses=1)
    earlier = hearing.standing.board
    for uses, throw in enumerate(hearing.throws[1:], start=1):
        if throw.doubtful:
            continue  # the dice may only have been pushed aside, in the middle of a play
        for look in [throw.first, *hearing.throws[uses - 1].lifted[-1:]]:
            board = hearing.habits.evidence(look).position(earlier)
            if board and not (hearing.habits.misses_checkers and _has_fewer(board, earlier)):
                return Restart(board, _thrower(hearing, throw, uses, board), reason, look, uses)
    return None


def _has_fewer(board: Board, earlier: Board) -> bool:
    return any(now[OFF] > before[OFF] for now, before in zip(board, earlier, strict=True))


def _thrower(hearing: Hearing, throw: Throw, turns: int, board: Board) -> int:
    """By whose checkers move next; or by the half that the dice are in; or by counting turns."""
    for player in 0, 1:
        turn = hearing.instead(Standing(board, player), skip=turns).turn(with_reply=False)
        if turn and turn.steps:
            return player
    for player in 0, 1:
        if throw.half is not None and hearing.habits.half_of(player) == throw.half:
            return player
    return (hearing.players[0] + turns) % 2
