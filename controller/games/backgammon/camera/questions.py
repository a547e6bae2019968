"""Puts into words why a turn cannot be called, with the answers that a tap could give."""

from controller.dice import Roll
from controller.games.backgammon.board import START
from controller.games.backgammon.camera.calls import Call, Question, Restart, Standing, Thrown
from controller.games.backgammon.camera.habits import Habits, opening_in
from controller.games.backgammon.camera.hearing import Hearing
from controller.games.backgammon.camera.throws import Look
from controller.games.backgammon.camera.verdicts import MAX_CHOICES, PLAINLY, Verdict, judge

LET_STAND = "The players let it stand"
GAME_OVER = Question("ended", "A new game has been laid out. Tap how this one ended.")


def about_board(standing: Standing, look: Look, habits: Habits) -> Question | None:
    """Between turns, the checkers should stand as the last play left them."""
    evidence = habits.evidence(look)
    if evidence.cost(standing.board) < PLAINLY:
        return None
    points, seen = evidence.differences(standing.board), evidence.position(standing.board)
    if standing.turn is None:
        return Question("mismatch", "Lay out the opening position.", points, seen=seen)
    choices = (Restart(seen, standing.turn, LET_STAND, look),) if seen else ()
    return Question("mismatch", "The board does not match the game.", points, choices, seen)


def about_turn(hearing: Hearing) -> Question | None:
    throw, reply = hearing.throw, hearing.reply
    looks = [it for it in hearing.final_looks if it.clear] or hearing.final_looks * bool(reply)
    if again := _thrown_again(hearing):
        return again
    if not looks or not hearing.plays:
        return _about_dice(hearing)
    if hearing.doubtful and hearing.unchanged_in(throw.last):
        return None
    verdict = hearing.verdict(looks[0], with_reply=True)
    alone = reply.first if reply else looks[0]
    seen = hearing.habits.evidence(alone).position(hearing.standing.board)
    if (shown := hearing.shown()) is not None:
        verdict = Verdict(shown[1], [], (), illegal=False)
    if verdict.illegal:
        return _illegal(hearing, alone, verdict.points)._replace(seen=seen)
    likely = sorted(verdict.sure, key=lambda it: -hearing.rolls[it.roll]) or verdict.likely
    choices = tuple(hearing.as_turn(option, alone) for option in likely[:MAX_CHOICES])
    words = "The dice were not read." if verdict.sure else "The play could not be seen for certain."
    return Question("unsure", words, verdict.points, choices, seen)


def _illegal(hearing: Hearing, look: Look, points: tuple[int, ...]) -> Question:
    evidence, board = hearing.habits.evidence(look), hearing.standing.board
    if board != START and opening_in(look):
        return GAME_OVER
    choices: list[Call] = []
    if board == START:  # the opening dice may have been thrown into each other's halves
        swapped = judge(evidence, hearing.plays_of((0, 1), hearing.rolls)).sure
        choices += [hearing.as_turn(option, look) for option in swapped]
    if not choices and len(points) <= 2:  # so few points may also have been misread
        choices += [hearing.as_turn(it, look) for it in hearing.verdict(look).likely[:1]]
    if (seen := evidence.position(board)) and hearing.standing.turn is not None:
        choices.append(Restart(seen, 1 - hearing.standing.turn, LET_STAND, look, uses=1))
    roll = _named(next(iter(hearing.rolls))) if len(hearing.rolls) == 1 else "the roll"
    if hearing.unchanged_in(look):
        words = f"The dice are gone, but {roll} has not been played."
    else:
        words = f"That is not a legal play of {roll}."
    return Question("illegal", words, points, tuple(choices))


def _thrown_again(hearing: Hearing) -> Question | None:
    dice, reply = hearing.standing.dice, hearing.reply
    if not (dice and reply and reply.faces and hearing.unchanged_in(reply.first)):
        return None
    if hearing.is_dance or hearing.habits.is_astray(reply, hearing.players[0]):
        return None
    words = f"The dice were thrown again, but {_named(dice)} stands."
    return Question("dice", words, choices=(Thrown(reply.faces, reply.first, uses=1),))


def _about_dice(hearing: Hearing) -> Question | None:
    throw = hearing.throws[-1]
    if hearing.standing.dice or throw.lifted or not hearing.unchanged_in(throw.last):
        return None
    if throw.cocked:
        return Question("dice", "A die is cocked, or lies on a checker. Throw again.")
    return None


def _named(roll: Roll) -> str:
    return f"{max(roll)}-{min(roll)}"
