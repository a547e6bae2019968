"""Whether the scenes bear a turn out. Agreement is not enough, since the beam is narrow."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from controller.dice import is_double
from controller.games.backgammon.board import BAR, all_off, facing
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import (
    BoardThrow,
    FollowedTurn,
    Gap,
    Happening,
    NewGame,
)
from controller.games.backgammon.camera.steps.frontier import MOVED

MAX_LATER_TURNS = 4


class Footage(NamedTuple):
    """The scenes that are still kept, and how this board is read."""

    glimpses: Sequence[Glimpse]
    habits: Habits

    def bears_out(
        self, turn: FollowedTurn, later: Sequence[Happening], reply: BoardThrow | None
    ) -> bool:
        """It must be shown; or else a later turn must, to which no other way leads."""
        throw, reply_unseen = turn.throw, bool(reply and reply.is_guessed)
        if throw.play is not None:
            return True
        if self._may_be_no_turn(turn, reply):
            return False
        # With no dice seen, the checkers may only have been knocked; or these may be the reply's.
        suspect = throw.doubtful and (throw.after_play or reply_unseen)
        seen = throw.said or (throw.dice and not suspect)
        if (seen or reply or all_off(turn.board[turn.player])) and self.shown_in(turn):
            return bool(seen or later or not reply_unseen)
        # Where two turns in a row were not seen, the same moves may well have taken four.
        if not seen and (reply is None or reply_unseen or reply.after_play):
            return False
        return bool((seen or later) and self._shows_in_reply(turn)) or self._leads_on(turn, later)

    def shown_in(self, turn: FollowedTurn, *, tried: bool = False) -> Glimpse | None:
        """The first scene that shows it and no slip: once it was final, or as it was `tried`."""
        for glimpse in self._with_dice(turn.throw) if tried else self._once_final(turn):
            evidence = self.habits.evidence(glimpse)
            # With no dice to go by, no point may be put down to misreading.
            fits = not turn.throw.is_guessed or evidence.cost(turn.board) < MOVED
            if fits and evidence.shows_play(turn.board, turn.player, turn.steps):
                return glimpse
        return None

    def shows_whole(self, turn: FollowedTurn) -> bool:
        """Whether its board is beyond doubt, whatever led to it."""
        return any(self.habits.evidence(it).shows(turn.board) for it in self._once_final(turn))

    def _may_be_no_turn(self, turn: FollowedTurn, reply: BoardThrow | None) -> bool:
        """It may be only part of one, or several; or its dice may be the opponent's."""
        throw, unseen_reply = turn.throw, reply if reply and reply.is_guessed else None
        if throw.said:
            return False
        if throw.is_guessed and unseen_reply and not throw.after_gap:
            # If no dice are being seen, the opponent may have danced between two turns.
            on_bar = turn.board[turn.turn][BAR] and not self._came_blind(unseen_reply)
            return bool(on_bar) or unseen_reply.when == throw.when
        if throw.is_guessed:
            return throw.after_gap
        if turn.steps:  # half of a play may have been made before the board came into view
            half = len(turn.steps) < 2 + 2 * is_double(turn.ways[0].roll)
            return half and throw.after_gap and self._came_blind(throw)
        # A dance bears out no dice, unless the board stood still while they lay there.
        lying = map(self.habits.evidence, self._with_dice(throw))
        still = any(it.cost(turn.board) < MOVED for it in lying)
        return not still or bool(unseen_reply and throw.doubtful)

    def _shows_in_reply(self, turn: FollowedTurn) -> bool:
        """His checkers stand as he left them, while the opponent's have begun to move."""
        player = turn.player
        for evidence in map(self.habits.evidence, self._once_final(turn)):
            seen = evidence.as_read()
            board = seen and facing((turn.board[player], seen[1 - player]), player)
            if board and evidence.shows_play(board, player, turn.steps):
                return True
        return False

    def _leads_on(self, turn: FollowedTurn, later: Sequence[Happening]) -> bool:
        """To a turn that is shown, with the board in sight: too many ways lead through a cut."""

        def holds(it: Happening) -> bool:
            """A throw of his that was not seen could be made to mend any mistake."""
            if isinstance(it, FollowedTurn):
                return it.player != turn.player or it.throw.is_whole
            return not isinstance(it, Gap | NewGame)

        unbroken = takewhile(holds, later)
        turns = (it for it in unbroken if isinstance(it, FollowedTurn) and it.throw.dice)
        shown = next(filter(None, map(self.shown_in, islice(turns, MAX_LATER_TURNS))), None)
        since = self._since(turn.throw.when.scene + bool(turn.throw.dice))
        return bool(shown and not any(it.after_blind for it in since if it.when <= shown.when))

    def _once_final(self, turn: FollowedTurn) -> Iterable[Glimpse]:
        """The scenes that may show it as he left it. While his dice lay there, he was trying."""
        throw = turn.throw
        since = self._since((throw.when if throw.is_guessed else throw.lifted or turn.when).scene)

        def is_trying(glimpse: Glimpse) -> bool:
            replied = glimpse.when > throw.when and not all(it.was_moved for it in glimpse.new)
            return glimpse.still_has(throw.dice) and not (replied or glimpse.pressed)

        return since if all_off(turn.board[turn.player]) else dropwhile(is_trying, since)

    def _came_blind(self, throw: BoardThrow) -> bool:
        return any(it.after_blind for it in self.glimpses if it.when == throw.when)

    def _with_dice(self, throw: BoardThrow) -> Iterable[Glimpse]:
        return (it for it in self._since(throw.when.scene) if it.still_has(throw.dice))

    def _since(self, scene: int) -> Iterable[Glimpse]:
        return (it for it in self.glimpses if it.when.scene >= scene)
