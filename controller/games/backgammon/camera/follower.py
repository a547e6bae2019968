"""Follows a game through steady scenes: rolls and plays come out, or a question.

The game stays the authority. The follower is told how it stands, makes one call, and is told
again; so a tap and the camera can each enter any turn. Throws wait in a queue, so that play may go
on while one turn is in doubt.
"""

import math
from itertools import dropwhile

from controller.devices.scenes import BoardScene, SeenDie
from controller.dice import ascending, is_double
from controller.games.backgammon.board import START, Board
from controller.games.backgammon.camera import questions, recovery, sorting
from controller.games.backgammon.camera.calls import Call, Question, Standing, Thrown, Turn
from controller.games.backgammon.camera.elimination import by_elimination
from controller.games.backgammon.camera.habits import (
    Habits,
    opening_in,
    rough_opening_in,
    seating_of,
)
from controller.games.backgammon.camera.hearing import Hearing
from controller.games.backgammon.camera.seating import Seating
from controller.games.backgammon.camera.throws import DiceTracker, Look, Throw

MAX_THROWS = 12
THROWS_TO_ANSWER = 3  # when play has gone this far past a question, nobody is going to answer it


class Follower:
    def __init__(self, *, patient: bool = False) -> None:
        """A patient follower calls whole turns, once later scenes have borne them out."""
        self.question: Question | None = None
        self.thrown_s = -math.inf  # of the latest throw
        self._patient = patient
        self._tracker = DiceTracker()
        self._throws: list[Throw] = []
        self._latest: Look | None = None
        self._between: Look | None = None  # the latest clear scene that belongs to no throw
        self._habits: Habits | None = None
        self._standing: Standing | None = None
        self._abandoned: Board | None = None  # the players laid out a new game in place of this

    @property
    def seating(self) -> Seating | None:
        return self._habits.seating if self._habits else None

    @property
    def waiting(self) -> int:
        """How many throws have been seen, and not yet played in the game."""
        return len(self._throws)

    @property
    def turn_span_s(self) -> tuple[float, float]:
        """When the oldest throw that waits was made, and when the next one was."""
        times_s = [*(throw.first.scene.at_s for throw in self._throws[:2]), math.inf, math.inf]
        return times_s[0], times_s[1]

    def last_saw(self, board: Board) -> bool:
        return bool(
            self._habits and self._latest and self._habits.evidence(self._latest).shows(board)
        )

    def see(self, scene: BoardScene, *, final: bool = False) -> None:
        """`final` says that the play is made though its dice still lie there, as on a clock."""
        look, before = Look(scene), self._latest
        self._latest = look
        if self._throws and self._throws[-1].dice:
            self._tracker.attend_to(self._throws[-1])
        if throw := self._tracker.see(look):
            throw.doubtful |= before is None and not self._patient
            self.thrown_s = scene.at_s
            if before and not self._throws:
                self._learn_opening(self._between or before)
            self._throws = [*self._throws[1 - MAX_THROWS :], throw]
        elif self._throws:
            # A press is the mover's, and says nothing of the throws that wait behind his.
            self._add(look, self._throws[-1], pressed=final and len(self._throws) == 1)
        elif look.clear:
            self._between = look

    def _add(self, look: Look, throw: Throw, *, pressed: bool) -> None:
        lying = self._tracker.thrown
        if throw.pressed and lying and not pressed:
            throw.reopen()
        if throw.dice and len(lying) == 2 and not throw.lifted:
            throw.dice = tuple(lying)
        throw.pressed |= pressed and not throw.lifted
        throw.add(look, final=pressed or (bool(throw.dice) and not lying and look.clear))

    def begin(self, seating: Seating) -> Habits:
        """A new game has been laid out, this way round."""
        if self._habits is None or seating != self._habits.seating:
            self._habits = Habits(seating)
        return self._habits

    def call(self, standing: Standing | None, *, ended: bool = False) -> Call | None:
        """The next thing to enter in the game; if there is none, `question` may say why.

        `standing` is None between games. `ended` says that no more of this game will be seen.
        """
        self._catch_up(standing)
        self.question = None
        if standing is None or self._habits is None:
            return None
        while not self._is_abandoned(standing.board, self._habits) and (
            self._missed_a_throw(standing, self._habits) or self._throws
        ):
            hearing = Hearing(
                standing, self._throws, self._habits, patient=self._patient, ended=ended
            )
            if self._sorted_out(hearing):
                continue
            if call := self._roll(hearing) or self._turn(hearing):
                return call
            if sorting.drop_unplayed(self._throws, hearing):
                if hearing.throw not in self._throws and hearing.throw.lifted:
                    self._between = hearing.throw.last
            elif not (hearing.reply and self._split(hearing, hearing.reply.first)):
                self.question = questions.about_turn(hearing)
                return self._give_up(hearing)
        if self._abandoned:
            self.question = questions.GAME_OVER
        elif self._between:
            self.question = questions.about_board(standing, self._between, self._habits)
        return None

    def entered(self, call: Call, standing: Standing | None) -> None:
        """The game has taken this call, or this answer to the question, and now stands so."""
        if isinstance(call, Turn) and self._habits:
            tapped = self.question is not None and call in self.question.choices
            evidence = self._habits.evidence(call.look)
            if tapped or evidence.shows_play(call.board, call.player, call.steps):
                self._habits.showed(call.look, call.board)
            if call.steps and self._standing and self._standing.turn is not None:
                self._habits.threw(call.player, call.throw)
        if isinstance(call, Thrown) and call.uses and self._throws[1:]:
            self._throws[1].doubtful = False
        self._between = None
        if isinstance(call, Turn):
            self._between = next((it for it in call.throw.lifted[::-1] if it.clear), None)
        del self._throws[: call.uses]
        self._standing, self.question = standing, None

    def _sorted_out(self, hearing: Hearing) -> bool:
        mends = (
            sorting.drop_knock,
            sorting.take_own_pair,
            sorting.skip_put_down,
            sorting.merge_moved_dice,
            sorting.drop_false_dance,
        )
        mended = any(mend(self._throws, hearing) for mend in mends)
        return mended or self._split(hearing, hearing.throw.last)

    def _roll(self, hearing: Hearing) -> Thrown | None:
        throw, habits, faces = hearing.throw, hearing.habits, hearing.throw.faces
        if self._patient or hearing.standing.dice or faces is None or hearing.doubtful:
            return None
        if hearing.standing.turn is not None:
            anyones = habits.half_of(0) is None and hearing.closed_out
            return None if anyones else Thrown(faces, throw.first)
        if not any(map(hearing.unchanged_in, throw.looks)):
            return None
        first, second = (faces[habits.seating.right_hand(player)] for player in (0, 1))
        return Thrown((first, second), throw.first, uses=is_double(faces))

    def _turn(self, hearing: Hearing) -> Call | None:
        if hearing.plays and hearing.is_dance and hearing.doubtful and not hearing.reply_over:
            return (hearing.closed_out and recovery.other_players_turn(hearing)) or None
        if turn := hearing.turn():
            return turn
        return recovery.other_players_turn(hearing) if hearing.closed_out else None

    def _split(self, hearing: Hearing, end: Look) -> bool:
        room = len(self._throws) < MAX_THROWS
        return room and sorting.split_at_unseen_throw(self._throws, hearing, end)

    def _give_up(self, hearing: Hearing) -> Call | None:
        throws = sum(not throw.cocked for throw in self._throws[1:])
        if not (hearing.reply_over if self._patient else throws >= THROWS_TO_ANSWER):
            return None
        later = (throw.first for throw in self._throws[1:])
        if not self._patient and hearing.standing.board != START and any(map(opening_in, later)):
            return None  # the next clear position is another game's
        reason = self.question.words if self.question else "A turn could not be followed."
        eliminated = by_elimination(hearing, reason)
        if isinstance(eliminated, Turn):
            return eliminated
        restart = recovery.other_players_turn(hearing)
        return restart or recovery.next_clear_position(hearing, reason) or eliminated

    def _is_abandoned(self, board: Board, habits: Habits) -> bool:
        """A new game has been laid out. This one's result is owed, so it is never played over."""
        throw = self._throws[0] if self._throws else None
        looks = [*throw.looks, *throw.lifted] if throw else list(filter(None, [self._between]))
        still_there = (habits.evidence(look).shows(board) for look in looks)
        if START[0] in board and not throw:  # the opening play may only be being changed
            self._abandoned = None
        moved_on = self._abandoned not in (None, board)
        if self._patient or board == START or moved_on or any(still_there):
            self._abandoned = None
        elif looks and opening_in(looks[0]):
            self._abandoned = board
        return self._abandoned is not None

    def _missed_a_throw(self, standing: Standing, habits: Habits) -> bool:
        """Checkers were played while no dice were seen."""
        look = self._between
        if self._throws:
            self._between = None
        if look is None or standing.dice or not sorting.has_played(standing, look, habits):
            return False
        self._throws.insert(0, Throw((), [look], [] if look.scene.dice else [look]))
        self._between = None
        return True

    def _catch_up(self, now: Standing | None) -> None:
        """Take account of what was entered by touch, and of which way round the board lies."""
        before, self._standing = self._standing, now
        if now is None:
            self._throws = [*dropwhile(lambda it: not rough_opening_in(it.first), self._throws)]
            self._between = None if self._throws else self._latest
            return
        self._find_seating(now)
        if before and before.dice and not now.dice and now.turn in (None, before.turn):
            del self._throws[:1]  # the roll was called off
        elif before and before.turn is not None and now[:2] != before[:2] and now.turn is not None:
            played = now.turn != before.turn and (before.dice or self._throws)
            if played and self._throws and self._habits and self._throws[0].lifted:
                self._habits.showed(self._throws[0].lifted[-1], now.board)
            passed = now.board == before.board and not before.dice  # closed out, with no throw
            del self._throws[: 0 if passed else 1 if played else None]
            if passed and self._throws:  # they may be his, all the same
                self._throws[0].doubtful = True
            self._between = None if self._throws else self._latest
        elif before and before.dice and now.dice and self._throws[1:]:
            again = self._throws[1].faces
            if again and ascending(before.dice) != ascending(now.dice) == ascending(again):
                del self._throws[0]
        if now.dice and not self._throws and self._latest:
            self._throws.append(Throw(tuple(self._lying_as(now)), [self._latest]))

    def _lying_as(self, standing: Standing) -> list[SeenDie]:
        """The dice of a roll that was keyed, if they are on the board."""
        lying = self._tracker.thrown
        same = len(lying) == 2 and {die.face for die in lying} <= {None, *(standing.dice or ())}
        return lying if same else []

    def _find_seating(self, standing: Standing) -> None:
        if self._latest is None or (self._habits and standing.turn is not None):
            return
        seating = seating_of(self._latest, standing.board)
        if not seating and self._throws and standing.turn is None:
            seating = seating_of(self._throws[0].first, standing.board)
        if seating:
            self.begin(seating)

    def _learn_opening(self, look: Look) -> None:
        """Nobody throws before all is laid out, so a checker that was not seen was missed."""
        if self._standing == Standing(START) and (opening := rough_opening_in(look)):
            self.begin(opening[0]).showed(look, START, surely=True)
