"""Works out what was played with the oldest throw that is waiting, from the scenes after it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from controller.dice import FACES, Roll, ascending, is_double
from controller.games.backgammon.board import BAR, START, all_off, facing
from controller.games.backgammon.camera.calls import Standing, Turn
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.throws import Look, Throw
from controller.games.backgammon.camera.verdicts import Option, Verdict, judge, options, part_played
from controller.games.backgammon.plays import is_closed_out

LIKELY_ROLL = 0.2  # a die that was not read must at least have looked like this
RULED_OUT = 200  # times less likely than another roll that makes the same play
LAST_CHECKERS = 4  # the most that one roll bears off


class Hearing:
    """A patient one waits until the reply is over; nobody is waiting on a recording."""

    def __init__(
        self,
        standing: Standing,
        throws: Sequence[Throw],
        habits: Habits,
        *,
        patient: bool,
        ended: bool = False,
    ) -> None:
        self.standing, self.throws, self.habits = standing, throws, habits
        self.throw, self.reply = throws[0], throws[1] if len(throws) > 1 else None
        self.patient, self.ended = patient, ended
        self.players = (0, 1) if standing.turn is None else (standing.turn,)
        self._verdicts: dict[tuple[Look, bool], Verdict] = {}

    def instead(self, standing: Standing, skip: int = 0) -> "Hearing":
        throws = self.throws[skip:]
        return Hearing(standing, throws, self.habits, patient=self.patient, ended=self.ended)

    @cached_property
    def rolls(self) -> dict[Roll, float]:
        rolls = {ascending(self.standing.dice): 1.0} if self.standing.dice else self.throw.rolls
        opening = self.standing.turn is None
        return {roll: it for roll, it in rolls.items() if not (opening and is_double(roll))}

    @cached_property
    def plays(self) -> list[Option]:
        return self.plays_of(self.players, self.rolls)

    def plays_of(self, players: Sequence[int], rolls: Collection[Roll]) -> list[Option]:
        board = self.standing.board
        return [it for player in players for roll in rolls for it in options(board, player, roll)]

    @property
    def is_dance(self) -> bool:
        return not any(option.steps for option in self.plays)

    @property
    def may_be_dance(self) -> bool:
        """It is one if a die that was not read shows the face that it seems to."""
        return any(not it.steps and self.rolls[it.roll] >= LIKELY_ROLL for it in self.plays)

    @property
    def closed_out(self) -> bool:
        return all(is_closed_out(facing(self.standing.board, it)) for it in self.players)

    @property
    def doubtful(self) -> bool:
        """The dice alone are not enough to call it a roll."""
        if self.standing.dice:
            return False
        if self.standing.turn is None:
            return self.throw.doubtful or self.throw.cocked or self.throw.half is not None
        return self._is_doubtful(self.throw, self.standing.turn)

    @property
    def astray(self) -> bool:
        """They lie where the opponent throws, and nobody has said that they are the roll."""
        _, player, dice = self.standing
        return player is not None and not dice and self.habits.is_astray(self.throw, player)

    @property
    def reply_over(self) -> bool:
        over = self.ended or len(self.throws) > 2
        return bool(self.reply and (over or (self.reply.lifted and not self.patient)))

    def unchanged_in(self, look: Look) -> bool:
        return self.habits.evidence(look).shows(self.standing.board)

    def verdict(self, look: Look, *, with_reply: bool = False) -> Verdict:
        """`with_reply` allows for the opponent's having begun to play his own roll."""
        replied = self.reply and look in (*self.reply.looks, *self.reply.lifted)
        reply = self.reply.rolls if self.reply and replied and with_reply else {}
        key = look, bool(reply)
        if key not in self._verdicts:
            self._verdicts[key] = judge(self.habits.evidence(look), self.plays, reply)
        return self._verdicts[key]

    @cached_property
    def final_looks(self) -> list[Look]:
        """The scenes since the play became final, the latest first."""
        lifted, reply = self.throw.lifted, self.reply
        if reply is None:
            # Once a game is over, later scenes are of checkers being cleared away.
            return lifted if self.ended else [] if self.patient else lifted[::-1]
        in_doubt = self._is_doubtful(reply, 1 - self.players[0]) and not lifted
        if (self.patient or in_doubt) and not self.reply_over:
            return []
        return [*lifted, *reply.looks, *reply.lifted][::-1]

    def turn(self, *, with_reply: bool = True) -> Turn | None:
        """The turn, if it is final and there is no doubt of it."""
        look, ways = self.shown(with_reply=with_reply) or (None, [])
        best = max((self.rolls[way.roll] for way in ways), default=0)
        ways = [way for way in ways if self.rolls[way.roll] * RULED_OUT > best]
        if look and len(ways) == 1 and (self.patient or self.rolls[ways[0].roll] >= LIKELY_ROLL):
            return None if self._may_be_the_reply(ways[0]) else self.as_turn(ways[0], look)
        return None

    def shown(self, *, with_reply: bool = True) -> tuple[Look, list[Option]] | None:
        """The scene that settles where the play left the checkers, and the ways to get there."""
        trials = self._trials(with_reply) if self.plays else ()
        sure = ((look, verdict.sure) for look, verdict in trials if verdict.sure)
        shown = next((it for it in sure if not self._may_hide_a_hit(it[0], it[1][0])), None)
        return None if shown and self._was_only_tried(shown[1][0]) else shown

    def as_turn(self, option: Option, look: Look) -> Turn:
        low, high = option.roll
        faces = (low, high) if option.player and self.standing.board == START else (high, low)
        # The photograph to keep is the first that shows the play alone.
        alone = (*self.throw.lifted, *(self.reply.looks[:1] if self.reply else ()))
        play = option.board, option.player, option.steps
        look = next((it for it in alone if self.habits.evidence(it).shows_play(*play)), look)
        return Turn(option.player, faces, option.steps, option.board, look, self.throw)

    def _may_be_the_reply(self, play: Option) -> bool:
        """The opponent's roll can happen to fit a play, or a dance, whose own dice were missed."""
        if not self.astray:
            return False
        if play.steps:
            return self.habits.evidence(self.throw.first).shows(play.board, firm=0.0)
        return not all(self.unchanged_in(look) for look in self.throw.looks if look.clear)

    def _may_hide_a_hit(self, look: Look, play: Option) -> bool:
        """A checker that was hit may have come straight back to its point, in the reply."""
        reply, opponent = self.reply, 1 - play.player
        if reply is None or look not in (*reply.looks, *reply.lifted):
            return False
        reply_seen = not (self.patient and self.habits.evidence(reply.last).shows(play.board))
        if look is reply.first and reply_seen:
            return False
        return any(
            other.board[play.player] == play.board[play.player]
            and other.board[opponent][BAR] > play.board[opponent][BAR]
            and play.board in part_played(other.board, opponent, reply.rolls)
            for other in self.plays
        )

    def _was_only_tried(self, play: Option) -> bool:
        """The next dice may be his own, pushed aside; and then he moved his checkers again."""
        reply = self.reply
        doubtful = reply is not None and self._is_doubtful(reply, 1 - play.player)
        if not (reply and doubtful) or all_off(play.board[play.player]):
            return False
        last = next((look for look in self.final_looks if look.clear), reply.last)
        return self.habits.evidence(last).has_moved(play.board, play.player)

    def _trials(self, with_reply: bool) -> Iterator[tuple[Look, Verdict]]:
        reply, looks = self.reply, self.final_looks
        yield from self._wins()
        replied = [look for look in looks if look not in self.throw.lifted]
        yield from ((look, self.verdict(look)) for look in replied)
        # Whatever was shown before, this is what the opponent threw against.
        if reply and replied and self.verdict(reply.first, with_reply=True).illegal:
            return
        yield from ((look, self.verdict(look)) for look in looks if look not in replied)
        if with_reply and reply and len(reply.rolls) <= len(FACES):
            yield from ((look, self.verdict(look, with_reply=True)) for look in replied[::-1])
        # With only one way to play, there is no mind to change.
        if self.ended and not reply and len(self.plays) == 1:
            yield self.throw.last, self.verdict(self.throw.last)

    def _wins(self) -> Iterator[tuple[Look, Verdict]]:
        """Bearing off the last checker is final at once."""
        if any(sum(self.standing.board[player][1:]) <= LAST_CHECKERS for player in self.players):
            for look in (*self.throw.looks, *self.throw.lifted):
                verdict = self.verdict(look)
                if any(all_off(way.board[way.player]) for way in verdict.sure):
                    yield look, verdict

    def _is_doubtful(self, throw: Throw, player: int) -> bool:
        astray = self.standing.turn is not None and self.habits.is_astray(throw, player)
        return throw.doubtful or throw.cocked or astray
