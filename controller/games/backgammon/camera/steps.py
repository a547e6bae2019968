"""The steps by which a history can explain one more scene, and what each costs.

A cost is in nats: roughly, how much rarer the step is than tidy play. A new habit of players is a
new step here. Taking no step is always allowed, and costs whatever it leaves unexplained.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter

from controller.dice import is_double
from controller.games.backgammon.board import BAR, START, Board, all_off, facing
from controller.games.backgammon.camera import cube
from controller.games.backgammon.camera.evidence import Evidence, signed_counts
from controller.games.backgammon.camera.glimpses import Glimpse, Pair, TrackedDie
from controller.games.backgammon.camera.habits import (
    Habits,
    opening_in,
    rough_opening_in,
    variant_opening_in,
)
from controller.games.backgammon.camera.history import (
    BoardThrow,
    Cause,
    CubeMove,
    FollowedTurn,
    Gap,
    Happening,
    Hypothesis,
    NewGame,
    SkippedThrow,
    TiedOpening,
)
from controller.games.backgammon.camera.said import SaidNoThrow, SaidOfPlay, SaidPosition, SaidTurn
from controller.games.backgammon.camera.seating import SEATINGS, BoardOrientation
from controller.games.backgammon.camera.turns import endings, likely_turns, only_he_moved
from controller.games.backgammon.plays import is_closed_out

# Each die that comes and is no part of a roll.
STRAY_DIE = 3.5
PLACED_DIE = 0.5  # put down by hand, pushed aside, or cocked and so thrown again
UNEXPLAINED_DIE = 1.0  # it came while the board was out of sight
# Dice that are a roll, though they:
FROM_HAND = 5.0
ASTRAY = 5.0  # lie where the opponent throws
SPOILT = 6.0
SAME_FACES = 2.0  # may only have been pushed aside, or came while the board was out of sight
IDLE_DIE = 4.0  # include one that already lay there
UNSEEN_THROW, UNSEEN_WHILE_BLIND = 11.0, 3.0
FELL_AS_THEY_LAY = 5.5
SKIPPED_THROW = 1.0  # by a player who is closed out
# Plays.
NOT_YET_FINAL = 0.3  # his dice still lie there
BEGUN_UNSEEN = 6.0  # the checkers had moved by the time that his dice were seen
BEGUN_AGAIN = 2.0  # as they had in the turn before, so the film may be cut that way
OVERDUE = 7.0  # his dice are lifted or his clock pressed, and he has not played
LATE = 1.0  # what is kept of that, each scene, if he then does play
POOR_FIT = 4.0  # so much of a play's misfit may be the reader's, and is no reason to wait
WON = -6.0  # bearing off the last checker is final at once
ILLEGAL = 12.0
# The board.
MAX_MISFIT = 14.0  # of one scene, since checkers are knocked and put back
SAME_MISFIT = 0.15  # the share that is paid again, since a reader repeats its mistakes
SAME_MISFIT_NEXT_TURN = 0.5
MOVED = 5.0  # a misfit that calls for some other explanation
GAP, GAP_WHILE_BLIND, GAP_BETWEEN_GAMES, GAP_AT_FIRST = 20.0, 15.0, 12.0, 4.0
NOTHING_FOUND = 0.5  # each scene before the first game
ODD_CHECKER = 0.3  # of a first position: each that is not where a game starts
LAID_OUT, GIVEN_UP, DROPPED = -6.0, 12.0, 4.0
UNPLAYED_THROW = 5.5  # more, for a game that is given up in mid turn

BEAM = 22.0  # a history that is this far behind the best is dropped
RARE_BEAM = 13.0  # or this far, after a step that is slow to explore
PLAY_BEAM = 10.0  # or a play that fits this much worse than another of the same throw
RIVAL = 3.0  # only histories this near the best are tried with a gap or a new game
MAX_SAID_WAYS = 60
MAX_PLAYS = 16  # of one throw, that are tried in one scene
MAX_OPEN_THROWS = 5  # in one scene, whose plays are tried though they could be of many rolls
FEW_ROLLS = 6


class SceneExtension:
    """Extends histories by one glimpse. `found` are the results, in no order."""

    def __init__(self, glimpse: Glimpse, habits_of: Callable[[BoardOrientation], Habits]) -> None:
        self.found: list[Hypothesis] = []
        self._glimpse, self._habits_of = glimpse, cache(habits_of)
        self._now = glimpse.when
        self._best = Hypothesis(math.inf)
        self._pairs, self._open_throws = glimpse.pairs, 0
        placed = any(it.seen.from_hand or it.was_moved for it in glimpse.new)
        placed |= len(glimpse.new) == 2 and any(it.is_spoilt for it in glimpse.new)
        self._stray = (
            PLACED_DIE if placed else UNEXPLAINED_DIE if glimpse.after_blind else STRAY_DIE
        )
        if any(all(die.alone for die in pair) for pair in glimpse.pairs):
            self._stray *= 2  # it stands for both

    def extend(self, beam: Sequence[Hypothesis], said: Sequence[SaidOfPlay] = ()) -> None:
        """`beam` has the best first."""
        rivals = [it for it in beam if it.cost < beam[0].cost + RIVAL]
        beam = [
            it._replace(cost=it.cost - it.overdue, overdue=0.0) if it.overdue else it for it in beam
        ]
        for words in said:
            beam = self._as_said(beam, words)
        surprised = False
        for each in beam:
            self._go_on(each, self._glimpse.new)
            surprised |= self._best.misfit >= MOVED
        if not said and (surprised or self._best.board is None):
            for each in rivals:
                if not (each.throw and each.throw.play is not None):
                    self._start_afresh(each._replace(overdue=0.0))

    def _go_on(self, so_far: Hypothesis, new: Sequence[TrackedDie], unseen: int = 0) -> None:
        """`new` are the dice that it has yet to explain; `unseen` counts such throws this scene."""
        if so_far.cost > self._best.cost + BEAM:
            return
        if so_far.board is None:
            waiting = NOTHING_FOUND if so_far.seating is None else 0.0
            self._keep(so_far._replace(cost=so_far.cost + waiting), new, 0.0)
        elif so_far.throw:
            self._while_playing(self._with_cube(so_far), so_far.throw, new, unseen)
        else:
            self._before_throwing(self._with_cube(so_far), so_far.board, new, unseen)

    def _keep(self, so_far: Hypothesis, new: Sequence[TrackedDie], misfit: float) -> None:
        misfit, paid = min(misfit, MAX_MISFIT), so_far.misfit
        cost = so_far.cost + max(0.0, misfit - paid) + SAME_MISFIT * min(misfit, paid)
        cost += sum(PLACED_DIE if it.is_spoilt else self._stray for it in new)
        kept = so_far._replace(
            cost=cost, misfit=misfit if self._glimpse.clear else max(misfit, paid)
        )
        self.found.append(kept)
        if cost < self._best.cost:
            self._best = kept

    # Before a throw

    def _before_throwing(
        self, so_far: Hypothesis, board: Board, new: Sequence[TrackedDie], unseen: int
    ) -> None:
        evidence, turn = self._evidence(so_far), so_far.turn
        misfit = evidence.cost(board)
        last = so_far.events[-1] if so_far.events else None
        last_turn = last if isinstance(last, FollowedTurn) else None
        # A play that ends on a board which is all astray gets no allowance for a knock.
        over = misfit - MAX_MISFIT if last_turn and last_turn.when is self._now else 0.0
        self._keep(
            so_far._replace(cost=so_far.cost + min(over, so_far.misfit)) if over > 0 else so_far,
            new,
            misfit,
        )
        most = BEGUN_AGAIN if last_turn and last_turn.throw.after_play else BEGUN_UNSEEN
        for player in (0, 1) if turn is None else (turn,):
            if not new and misfit < MOVED:
                break
            others = evidence.cost_while_moving(board, player)
            begun = max(0.0, min(most, min(misfit - others, MAX_MISFIT) - so_far.misfit))
            for pair in self._pairs:
                if all(die in new for die in pair if die in self._glimpse.new):
                    self._throw(so_far, player, pair, begun, new, unseen)
            may_dance = turn is not None and board[player][BAR] and (new or others >= MOVED)
            if unseen < 2 and (misfit - others >= MOVED or may_dance):
                self._throw_unseen(so_far, board, player, new, unseen)

    def _throw(
        self,
        so_far: Hypothesis,
        player: int,
        pair: Pair,
        more: float,
        new: Sequence[TrackedDie],
        unseen: int,
    ) -> None:
        throw = BoardThrow(self._now, pair, opening=so_far.turn is None)
        cost = self._dice_cost(pair) + self._place_cost(so_far, player, throw)
        rest = [it for it in new if it not in pair]
        if throw.rolls:
            self._begin(
                so_far,
                player,
                throw._replace(doubtful=cost > 0 or so_far.shaky, after_play=more > 0),
                cost + more,
                rest,
                unseen,
            )
        elif throw.faces and throw.half is None and player == 0:
            tied = _then(so_far, self._dice_cost(pair), TiedOpening(self._now, throw.faces[0]))
            self._keep(tied, rest, self._evidence(so_far).cost(so_far.board or START))

    def _dice_cost(self, pair: Pair) -> float:
        new = [it for it in pair if it in self._glimpse.new]
        return max(
            FROM_HAND * any(it.seen.from_hand for it in new),
            SPOILT * any(it.is_spoilt for it in pair),
            SAME_FACES * (self._glimpse.after_blind or any(it.was_moved for it in new)),
        ) + IDLE_DIE * any(it not in new and (it.was_moved or not it.alone) for it in pair)

    def _place_cost(self, so_far: Hypothesis, player: int, throw: BoardThrow) -> float:
        habits = self._habits(so_far)
        if not throw.opening:
            return ASTRAY * bool(habits.own_halves and habits.own_halves[player] != throw.half)
        right_hand = habits.seating.right_hand(player)
        his, theirs = (throw.dice[it].seen.face for it in (right_hand, 1 - right_hand))
        return ASTRAY if throw.half is None and his and theirs and his < theirs else 0.0

    def _throw_unseen(
        self, so_far: Hypothesis, board: Board, player: int, new: Sequence[TrackedDie], unseen: int
    ) -> None:
        if is_closed_out(facing(board, player)):
            skipped = _then(so_far, SKIPPED_THROW, SkippedThrow(self._now, board, 1 - player))
            self._go_on(skipped._replace(turn=1 - player), new, unseen + 1)
            return
        cost = UNSEEN_WHILE_BLIND if self._glimpse.after_blind else UNSEEN_THROW
        if so_far.cost + cost < self._best.cost + RARE_BEAM:
            throw = BoardThrow(self._now, opening=so_far.turn is None, doubtful=True)
            self._begin(so_far, player, throw, cost, new, unseen + 1)
            lying = tuple(self._glimpse.dice)
            # One pair may fall just as it lay, and then nothing is seen to move.
            if len(lying) == 2 and not self._glimpse.new and not self._habits(so_far).own_halves:
                self._begin(so_far, player, throw._replace(dice=lying), FELL_AS_THEY_LAY, new, 2)

    def _begin(
        self,
        so_far: Hypothesis,
        player: int,
        throw: BoardThrow,
        cost: float,
        new: Sequence[TrackedDie],
        unseen: int,
    ) -> None:
        so_far = self._with_cube(so_far, throwing=True)
        self._go_on(so_far._replace(cost=so_far.cost + cost, turn=player, throw=throw), new, unseen)

    # During a play, in which the mover's checkers may stand anywhere

    def _while_playing(
        self, so_far: Hypothesis, throw: BoardThrow, new: Sequence[TrackedDie], unseen: int
    ) -> None:
        glimpse, board, player = self._glimpse, so_far.board or START, so_far.turn or 0
        if throw.said and not throw.dice and (pair := self._pair_of(throw)):
            throw, new = throw._replace(dice=pair), [it for it in new if it not in pair]
        if glimpse.after_blind and throw.when is not self._now:
            throw = throw._replace(doubtful=True, after_play=True)
        lifted = bool(throw.dice) and not glimpse.still_has(throw.dice) and glimpse.clear
        final = lifted or glimpse.pressed == (board, player)
        misfit = self._evidence(so_far).cost_while_moving(board, player)
        so_far = so_far if throw is so_far.throw else so_far._replace(throw=throw)
        if not final:
            self._keep(so_far, new, misfit)
        plays = list(
            islice(self._worth_trying(so_far, throw, misfit, due=final or bool(new)), MAX_PLAYS)
        )
        nearest = min((its_misfit for _, its_misfit in plays), default=math.inf)
        for played, its_misfit in plays:
            if its_misfit < nearest + PLAY_BEAM:
                self._go_on(played, new, unseen)
        if final:
            likeliest = plays[0][0].board if plays else None
            poor = self._evidence(so_far).cost(likeliest) if likeliest else nearest
            overdue = OVERDUE + min(poor, POOR_FIT)
            waiting = so_far._replace(cost=so_far.cost + overdue, overdue=overdue - LATE)
            self._keep(waiting, new, misfit)
        if (final or new) and nearest >= MOVED and (throw.dice or throw.roll) and not throw.play:
            self._play_illegally(so_far, throw, new)

    def _worth_trying(
        self, so_far: Hypothesis, throw: BoardThrow, misfit: float, *, due: bool
    ) -> Iterator[tuple[Hypothesis, float]]:
        due |= misfit >= MOVED  # the opponent has begun
        if not (due or self._glimpse.clear) or self._is_too_slow(so_far, throw):
            return iter(())
        if due:
            return self._plays(so_far, throw, 0.0, self._best.cost + BEAM - so_far.cost)
        # He can always end it later, so only a play that is plain to see need be tried.
        return self._plays(so_far, throw, NOT_YET_FINAL, MOVED)

    def _is_too_slow(self, so_far: Hypothesis, throw: BoardThrow) -> bool:
        """Dice that were not read have hundreds of plays. The best histories come first."""
        if throw.faces or throw.said or len(throw.rolls) <= FEW_ROLLS:
            return False
        if so_far.cost > self._best.cost + RARE_BEAM:
            return True
        self._open_throws += 1
        return self._open_throws > MAX_OPEN_THROWS

    def _pair_of(self, throw: BoardThrow) -> Pair | None:
        """The dice of a roll that a person gave, once they are in view."""
        dice = self._glimpse.dice
        for pair in [*self._pairs, *([(dice[0], dice[1])] if len(dice) == 2 else [])]:
            if throw.faces in BoardThrow(self._now, pair).rolls:
                return pair
        return None

    def _plays(
        self, so_far: Hypothesis, throw: BoardThrow, more: float, most: float
    ) -> Iterator[tuple[Hypothesis, float]]:
        """Those that cost under `most`, the best first, each with its misfit.

        That leaves the opponent free to have begun his reply.
        """
        evidence, player = self._evidence(so_far), so_far.turn or 0
        each, seating = endings(so_far.board or START, player, throw), self._habits(so_far).seating
        misfits = evidence.costs_while_moving(each.boards, 1 - player)
        if throw.play is not None:
            misfits = [min(it, POOR_FIT) for it in misfits]
        near = (it for it in zip(misfits, each.turns, strict=True) if it[0] - so_far.misfit < most)
        for misfit, (after, cost, ways) in sorted(near, key=lambda it: it[0] + it[1][1]):
            cost += more + misfit - (1 - SAME_MISFIT_NEXT_TURN) * min(misfit, so_far.misfit)
            turn = FollowedTurn(self._now, player, after, throw, ways, seating, so_far.cube)
            paid = min(max(misfit, so_far.misfit), MAX_MISFIT)
            played = _then(so_far, cost, turn)._replace(
                throw=None, misfit=paid, shaky=throw.is_guessed
            )
            if all_off(after[player]):
                won = WON if evidence.shows(after) else 0.0
                yield played._replace(cost=played.cost + won, board=None, turn=None), misfit
            else:
                yield played._replace(board=after, turn=1 - player), misfit

    def _play_illegally(
        self, so_far: Hypothesis, throw: BoardThrow, new: Sequence[TrackedDie]
    ) -> None:
        board, player = so_far.board or START, so_far.turn or 0
        if so_far.cost + ILLEGAL > self._best.cost + RARE_BEAM:
            return
        seen = self._habits(so_far).position(self._glimpse, board)
        if seen and seen != board and only_he_moved(board, seen, player):
            likely = likely_turns(self._glimpse, self._habits(so_far), board, player, throw)
            sure = throw.faces and not throw.doubtful
            cause: Cause = "illegal" if sure else "unclear"
            choices = tuple((it,) for it in likely)
            gap = Gap(self._now, seen, 1 - player, cause, throw.when, throw, player, choices)
            self._go_on(_from(so_far, ILLEGAL, gap), new, 2)

    # Where no play explains the board

    def _start_afresh(self, so_far: Hypothesis) -> None:
        glimpse, first = self._glimpse, so_far.seating is None
        playing = so_far.turn is not None
        opening = opening_in(glimpse) if playing else rough_opening_in(glimpse)
        if opening := opening or (variant_opening_in(glimpse) if first else None):
            offered = so_far.cube_astray == "offered"
            cost = LAID_OUT if so_far.board is None else GIVEN_UP if playing else 1.0
            laid_out = NewGame(self._now, opening[1], offered)
            cost = (DROPPED if offered and playing else cost) + UNPLAYED_THROW * bool(so_far.throw)
            begun = _from(so_far, cost, laid_out)
            self._go_on(begun._replace(seating=opening[0], cube_astray=None), glimpse.new)
        if opening and opening[1] == START:
            return
        cause: Cause = "joined" if so_far.board is None else "missed"
        since = so_far.throw.when if so_far.throw else self._now
        for seating in [so_far.seating] if so_far.seating else SEATINGS:
            if seen := self._habits_of(seating).position(glimpse, so_far.board or START):
                for turn in 0, 1:
                    gap = Gap(self._now, seen, turn, cause, since, so_far.throw, so_far.turn or 0)
                    lost = _from(so_far, self._gap_cost(so_far, seen), gap)
                    self._go_on(lost._replace(seating=seating), glimpse.new, 2)

    def _gap_cost(self, so_far: Hypothesis, seen: Board) -> float:
        if so_far.seating is None:
            counts = zip(signed_counts(seen), signed_counts(START), strict=True)
            return GAP_AT_FIRST + ODD_CHECKER * sum(abs(a - b) for a, b in counts) / 2
        if so_far.board is None:
            return GAP_BETWEEN_GAMES
        guessing = so_far.shaky or (so_far.throw and so_far.throw.is_guessed)
        return GAP_WHILE_BLIND if self._glimpse.after_blind or guessing else GAP

    # The cube, which no play depends on, so that each history has one account of it

    def _with_cube(self, so_far: Hypothesis, *, throwing: bool = False) -> Hypothesis:
        glimpse, place = self._glimpse, self._glimpse.cube
        if place is None or so_far.seating is None:
            return so_far
        if so_far.turn is None:  # wherever it stands as the game begins, it is nobody's
            return so_far._replace(cube=place)
        moved, taker = cube.has_moved(place, so_far.cube), cube.holder(place, so_far.seating)
        # Until he throws, a cube on his own side may be one that he is about to offer.
        if moved and taker is not None and (throwing or taker != so_far.turn):
            taken = _then(so_far, 0.0, CubeMove(self._now, place, taker, glimpse.scene.cube_turned))
            return taken._replace(cube=place, cube_astray=None)
        offered = moved and cube.is_on_offer(place)
        if not offered and glimpse.scene.cube:
            return so_far._replace(
                cube=place if cube.is_centred(place) else so_far.cube, cube_astray=None
            )
        if throwing and so_far.cube_astray != "noted" and (offered or glimpse.clear):
            lost = _then(so_far, 0.0, CubeMove(self._now, so_far.cube, None))
            return lost._replace(cube_astray="noted")
        return so_far._replace(cube_astray=so_far.cube_astray or ("offered" if offered else None))

    # What a person has said

    def _as_said(self, beam: list[Hypothesis], words: SaidOfPlay) -> list[Hypothesis]:
        """The histories that it can be true of; or all of them as they were, if there are none."""
        if isinstance(words, SaidNoThrow):
            self._pairs, self._stray = (), 0.0
            return beam
        ready = [it for each in beam for it in self._ready_for(each, words)]
        if isinstance(words, SaidPosition):
            ready = self._placed_as_said(ready, words)
        else:
            ready = [it for each in ready for it in self._thrown_as_said(each, words)]
        return sorted(ready, key=attrgetter("cost"))[:MAX_SAID_WAYS] or beam

    def _placed_as_said(self, ready: list[Hypothesis], words: SaidPosition) -> list[Hypothesis]:
        """Those that lead there, and a leap from the best: no later scene could tell two apart."""
        gap = Gap(self._now, words.board, words.turn, "said", self._now)
        leading = [
            it for it in ready if (it.board, it.turn) == (gap.board, gap.turn) and not _is_lost(it)
        ]
        for best in sorted(ready, key=attrgetter("cost"))[:1]:
            # His position takes the place of one that was only just guessed.
            known = best._replace(events=best.events[:-1]) if _is_lost(best) else best
            leading.append(_from(known, GAP, gap))
        return leading

    def _ready_for(
        self, so_far: Hypothesis, words: SaidTurn | SaidPosition
    ) -> Iterator[Hypothesis]:
        """With the throw in hand played, or else taken to be the one that is spoken of."""
        throw = so_far.throw
        if so_far.seating and not (throw and throw.said):
            yield so_far
        if throw:
            yield from (it for it, _ in self._plays(so_far, throw, 0.0, math.inf))

    def _thrown_as_said(self, so_far: Hypothesis, words: SaidTurn) -> Iterator[Hypothesis]:
        board, player, throw = so_far.board, words.player, so_far.throw
        if board is None:
            return
        if so_far.turn == 1 - player:
            if is_closed_out(facing(board, 1 - player)):
                so_far = _then(so_far, SKIPPED_THROW, SkippedThrow(self._now, board, player))
            else:
                so_far = _from(so_far, GAP, Gap(self._now, board, player, "missed", self._now))
            throw = None
        opening = throw.opening if throw else so_far.turn is None
        if opening and words.dice and is_double(words.dice):
            return
        # An earlier throw that is left unplayed was no throw.
        cost = 2 * STRAY_DIE if throw and throw.dice and self._pairs else 0.0
        pair = min(self._pairs, key=self._dice_cost, default=throw.dice if throw else ())
        when = throw.when if throw and not self._pairs else self._now
        throw = BoardThrow(when, pair, opening, said=True, roll=words.dice, play=words.play)
        if words.play is not None and not endings(board, player, throw).turns:
            throw = throw._replace(dice=())  # they were misread
        if endings(board, player, throw).turns:
            so_far = self._with_cube(so_far, throwing=so_far.throw is None)
            yield so_far._replace(cost=so_far.cost + cost, turn=player, throw=throw)

    def _habits(self, so_far: Hypothesis) -> Habits:
        return self._habits_of(so_far.seating or SEATINGS[0])

    def _evidence(self, so_far: Hypothesis) -> Evidence:
        return self._habits(so_far).evidence(self._glimpse)


def _then(so_far: Hypothesis, cost: float, event: Happening) -> Hypothesis:
    return so_far._replace(cost=so_far.cost + cost, events=(*so_far.events, event))


def _is_lost(so_far: Hypothesis) -> bool:
    return bool(so_far.events) and isinstance(so_far.events[-1], Gap)


def _from(so_far: Hypothesis, cost: float, event: Gap | NewGame) -> Hypothesis:
    """Going on from the event's board."""
    fresh = _then(so_far, cost, event)
    return fresh._replace(
        board=event.board,
        turn=event.turn,
        throw=None,
        misfit=0.0,
        shaky=isinstance(event, Gap) and event.cause != "said",
    )
