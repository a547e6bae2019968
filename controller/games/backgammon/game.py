"""Backgammon for money, behind the table's interface."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon import commands as c
from controller.games.backgammon import cube, report, timing, turns
from controller.games.backgammon import events as e
from controller.games.backgammon.camera.sitting import follow_sitting
from controller.games.backgammon.decide import decide
from controller.games.backgammon.evolve import evolve, restarted
from controller.games.backgammon.recount import BackgammonRecount
from controller.games.backgammon.state import Backgammon, LastTerms, Sitting, in_progress
from controller.games.backgammon.terms import HouseRules
from controller.games.backgammon.transcript.write import export_mat
from controller.games.game import Facts, Game, GameClock, GameStatus, Moment, Phase
from controller.games.records import GameRecords, TranscriptFormat
from controller.messages import Message
from controller.refusal import Refused

_CLOCK_KEYS = (c.PressClock(0), c.PressClock(1))


class BackgammonRecords(GameRecords[Backgammon]):
    recount = BackgammonRecount
    tally = report.BackgammonTally
    counted = (e.GamePaid, e.ResultCorrected)
    transcript = TranscriptFormat(".mat", export_mat)
    note_on = staticmethod(report.note_on)

    def latest(self, state: Backgammon) -> int:
        return state.sittings

    def filed_under(self, command: Message, before: Backgammon, after: Backgammon) -> int:
        return after.number

    def looks_back_at(self, command: Message, state: Backgammon) -> int | None:
        if isinstance(command, c.ReopenSitting) and state.sitting is None:
            return command.sitting
        return None


def _has_clock(state: Backgammon) -> bool:
    return bool(state.sitting and state.sitting.clock)


def _keep_time(
    state: Backgammon, happened: Sequence[Message], now: Moment, held: bool
) -> Sequence[e.Event]:
    sitting = state.sitting
    return timing.keep_time(sitting, happened, _ms(now), held=held) if sitting else []


class BackgammonGame(Game[Backgammon, HouseRules, c.Command, e.Event]):
    name = "backgammon"
    title = "Backgammon"
    unit = "sitting"
    initial = Backgammon()
    default_terms = HouseRules()
    commands = get_args(c.Command)
    events = get_args(e.Event)
    records = BackgammonRecords()
    transfers = staticmethod(e.transfers)
    clock = GameClock(_has_clock, _keep_time)
    quiet = (e.ClockRead,)
    follower = staticmethod(follow_sitting)

    def decide(self, state: Backgammon, command: c.Command, facts: Facts) -> Sequence[Message]:
        if not facts.on_table:
            raise Refused("The table is set for another game: switch games first.")
        house = self.terms(facts.house)
        events = decide(
            state.sitting, command, house, _ms(facts.now), facts.past, facts.house.money
        )
        if isinstance(command, c.ReadClock) and timing.late(state.sitting, _ms(facts.now)):
            return facts.call_off("out of time")
        if isinstance(command, c.ClockCommand | c.CorrectStake):
            return events  # the dice may be in the air, and they still count
        return [*facts.call_off("ruling"), *events]

    def evolve(self, state: Backgammon, event: e.Event) -> Backgammon:
        sitting = evolve(state.sitting, event)
        match event:
            case e.SittingOpened():
                return Backgammon(sitting, state.sittings + 1, state.sittings + 1)
            case e.SittingReopened(number):
                return Backgammon(sitting, state.sittings, number)
            case e.SittingClosed() if closed := state.sitting:
                last = LastTerms(closed.terms, closed.mode, closed.clock_terms)
                return Backgammon(None, state.sittings, state.number, last)
        return Backgammon(sitting, state.sittings, state.number)

    def status(self, state: Backgammon) -> GameStatus:
        sitting = state.sitting
        if sitting is None:
            return GameStatus(Phase.PLAYING)
        return GameStatus(
            phase=Phase.TO_ROLL if turns.wants_roll(sitting) else Phase.PLAYING,
            in_play=in_progress(sitting),
            confirm=c.ConfirmPaid() if sitting.payment_due else None,
            last_roll=sitting.last_roll.faces if sitting.last_roll else None,
            correct_roll=c.CorrectRoll if sitting.game and sitting.game.dice else None,
            clock_keys=_CLOCK_KEYS if sitting.clock else (),
            due=_next_reading(sitting),
        )

    def is_ruling(self, command: c.Command) -> bool:
        return command.supervised or command.internal

    def waits_for_dice(self, command: c.Command) -> bool:
        return not isinstance(command, c.PressClock | c.PauseClock)

    def restarted(self, state: Backgammon) -> Backgammon:
        return replace(state, sitting=restarted(state.sitting))

    def check_wants_roll(self, state: Backgammon) -> None:
        turns.check_wants_roll(state.sitting)

    def arm(self, state: Backgammon, facts: Facts) -> Sequence[e.Event]:
        """Once the dice are thrown it is too late to double, even if the throw is spoilt."""
        self.check_wants_roll(state)
        timing.check_in_time(state.sitting, _ms(facts.now))
        return cube.roll_armed(state.sitting)

    def roll(self, state: Backgammon, faces: Roll, facts: Facts) -> Sequence[e.Event]:
        return turns.roll(state.sitting, faces)


def _ms(now: Moment) -> int:
    return round(1000 * now.monotonic_s)


def _next_reading(sitting: Sitting) -> tuple[float, Message] | None:
    at_ms = sitting.clock.next_reading_ms if sitting.clock else None
    return None if at_ms is None else (at_ms / 1000, c.ReadClock())


BACKGAMMON = BackgammonGame()
