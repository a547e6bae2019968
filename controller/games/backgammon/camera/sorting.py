"""Mends the list of throws by what the checkers did: some dice were no roll, some went unseen.

Each function changes the list in place, and says whether it did.
"""

from controller.dice import FACES, ascending, is_double
from controller.games.backgammon.camera.calls import Standing
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.hearing import Hearing
from controller.games.backgammon.camera.recovery import other_players_turn
from controller.games.backgammon.camera.throws import Look, Throw
from controller.games.backgammon.camera.verdicts import Option, judge, options

ROLLS = [(low, high) for high in FACES for low in range(1, high + 1)]


def drop_knock(throws: list[Throw], hearing: Hearing) -> bool:
    """Checkers that moved with no dice, and were then put back, had only been knocked."""
    reply = hearing.reply
    if reply is None or hearing.throw.dice or hearing.standing.dice:
        return False
    if not any(look.clear and hearing.unchanged_in(look) for look in reply.looks[1:]):
        return False
    del throws[0]
    return True


def take_own_pair(throws: list[Throw], hearing: Hearing) -> bool:
    """Of two pairs that came into view together, his is the one in the half where he throws."""
    throw, player, habits = throws[0], hearing.standing.turn, hearing.habits
    if throw.beside is None or player is None:
        return False
    if habits.is_astray(throw, player):
        throw.dice, throw.doubtful = throw.beside.dice, throw.beside.doubtful
    throw.doubtful |= habits.half_of(player) is None
    throw.beside = None
    return True


def skip_put_down(throws: list[Throw], hearing: Hearing) -> bool:
    """A pair that comes while the roll still lies unplayed is the opponent's, put down."""
    throw, reply = hearing.throw, hearing.reply
    if not (reply and throw.lies_beside(reply)) or hearing.is_dance:
        return False
    half = hearing.habits.half_of(hearing.players[0])
    is_roll = hearing.standing.dice or (half is not None and throw.half == half != reply.half)
    if not (is_roll and hearing.unchanged_in(reply.first)):
        return False
    del throws[1]
    throw.absorb(Throw((), [*reply.looks, *reply.lifted]))
    return True


def merge_moved_dice(throws: list[Throw], hearing: Hearing) -> bool:
    """The same faces again, before the play was made, are the same roll pushed aside."""
    throw, reply = hearing.throw, hearing.reply
    if reply is None or not hearing.plays or hearing.is_dance or throw.lies_beside(reply):
        return False
    same = reply.faces is not None and ascending(reply.faces) in hearing.rolls
    if not same or not (reply.doubtful or hearing.unchanged_in(reply.first)):
        return False
    tried = hearing.verdict(reply.first).sure
    if throw.cocked or (tried and not (reply.doubtful and _moved_again(tried[0], reply, hearing))):
        return False
    throw.dice, throw.looks, throw.lifted = reply.dice, [*throw.looks, *throw.lifted], []
    throw.absorb(throws.pop(1))
    return True


def drop_false_dance(throws: list[Throw], hearing: Hearing) -> bool:
    """Dice that he could not play were no roll of his, if he then played the next ones."""
    standing = hearing.standing
    if standing.dice or not (hearing.is_dance and hearing.reply_over and hearing.reply):
        return False
    shown = hearing.habits.evidence(
        hearing.reply.last if not hearing.throws[2:] else throws[2].first
    )
    next_one = hearing.instead(standing, skip=1)
    played = any(way.steps for way in judge(shown, next_one.plays).sure)
    danced_again = hearing.doubtful and not next_one.doubtful and shown.shows(standing.board)
    if not (played or danced_again):
        return False
    del throws[0]
    return True


def drop_unplayed(throws: list[Throw], hearing: Hearing) -> bool:
    """Dice that nobody played were cocked and thrown again, or were only put down."""
    throw, reply = hearing.throw, hearing.reply
    if reply is None or hearing.standing.dice or (hearing.is_dance and hearing.plays):
        return False
    if hearing.may_be_dance and not hearing.doubtful:
        return False
    untouched = hearing.unchanged_in(reply.first)
    stray = hearing.doubtful and hearing.final_looks and hearing.unchanged_in(throw.last)
    if not (untouched or stray or not hearing.plays or _before_the_game(hearing)):
        return False
    del throws[0]
    return True


def split_at_unseen_throw(throws: list[Throw], hearing: Hearing, end: Look) -> bool:
    """Both players have moved by the scene `end`, so the second one's throw was missed."""
    throw, habits = hearing.throw, hearing.habits
    if not (hearing.final_looks and hearing.plays) or hearing.verdict(end).sure:
        return False
    may_be_theirs = hearing.is_dance and not hearing.standing.dice
    if may_be_theirs and (hearing.astray or other_players_turn(hearing)):
        return False  # they were the opponent's dice all along
    looks = [*throw.looks, *throw.lifted]
    for at in reversed(range(len(looks))):
        ways = hearing.verdict(looks[at]).sure
        after = ways and Standing(ways[0].board, 1 - ways[0].player)
        if after and has_played(after, end, habits):
            # Dice that were never seen to move may have fallen just as they lay.
            unseen = Throw(() if throw.lifted else throw.dice, looks[at:])
            throw.looks, throw.lifted = looks[:at] or looks[:1], [looks[at]]
            throws.insert(1, unseen)
            return True
    return False


def has_played(standing: Standing, look: Look, habits: Habits) -> bool:
    """Whether the scene shows a whole play, of any roll, by the player whose turn it is."""
    evidence, board = habits.evidence(look), standing.board
    if not look.clear or evidence.shows(board):
        return False
    opening = standing.turn is None
    rolls = [roll for roll in ROLLS if not (opening and is_double(roll))]
    players = (0, 1) if standing.turn is None else (standing.turn,)
    plays = [it for player in players for roll in rolls for it in options(board, player, roll)]
    return any(way.steps for way in judge(evidence, plays).sure)


def _moved_again(play: Option, reply: Throw, hearing: Hearing) -> bool:
    evidences = (hearing.habits.evidence(look) for look in reply.looks if look.clear)
    return any(it.has_moved(play.board, play.player) for it in evidences)


def _before_the_game(hearing: Hearing) -> bool:
    """They came while the checkers were being laid out."""
    later = (throw.first for throw in hearing.throws[1:])
    return hearing.standing.turn is None and any(map(hearing.unchanged_in, later))
