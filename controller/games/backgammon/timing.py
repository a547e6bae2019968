"""A sitting on the clock: setting it, pressing it, what stops it, and losing on time."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller import throw
from controller.games.backgammon import clock as clocks
from controller.games.backgammon import commands as c
from controller.games.backgammon import events as e
from controller.games.backgammon.clock import MatchClock, Stop
from controller.games.backgammon.stakes import score_time_out
from controller.games.backgammon.state import Sitting, SittingGame, in_progress
from controller.games.backgammon.terms import ClockTerms
from controller.games.backgammon.turns import begun
from controller.messages import Message, check_text
from controller.refusal import Refused

RESERVE_PER_POINT_S = 120
OFF_PER_POINT_SCORED_S = 60
MONEY_RESERVE_S = 5 * 60


def decide(sitting: Sitting, command: c.ClockCommand, now_ms: int) -> list[e.Event]:
    if isinstance(command, c.SetClock):
        return [_change_clock(sitting, command)]
    if isinstance(command, c.ReadClock):
        return []  # `keep_time` follows every command
    if sitting.clock is None:
        raise Refused("This sitting is played without a clock.")
    match command:
        case c.PressClock(player):
            return _press(sitting, sitting.clock, player, now_ms)
        case c.PauseClock():
            if sitting.clock.turn is None or sitting.clock.stopped == "pause":
                raise Refused("The clock is not running.")
            return [e.ClockRead(clocks.stopped(sitting.clock, "pause", now_ms))]
        case c.StopForQuestion(asking):
            return [
                e.ClockRead(clocks.stopped(sitting.clock, "question" if asking else None, now_ms))
            ]
        case c.AdjustClock():
            return [_adjust(sitting, sitting.clock, command, now_ms)]


def _change_clock(sitting: Sitting, command: c.SetClock) -> e.ClockSet:
    changed = set_clock(sitting, command.clock)
    if command.reason:
        return replace(changed, reason=check_text(command.reason, "a reason"))
    if sitting.clock and sitting.sheet and sitting.terms.options.match_length:
        raise Refused("In mid match, a supervisor changes the clock, and gives a reason.")
    return changed


def set_clock(sitting: Sitting, asked: ClockTerms | None) -> e.ClockSet:
    if in_progress(sitting) or sitting.match_won:
        raise Refused("A clock comes in or goes out only between games.")
    if asked is None:
        if sitting.clock is None:
            raise Refused("This sitting is played without a clock.")
        return e.ClockSet(None, None)
    length = sitting.terms.options.match_length
    if length and asked.time_out != "single":
        raise Refused("In a match a time-out loses the match, so it has no level.")
    usual_s = RESERVE_PER_POINT_S * length - OFF_PER_POINT_SCORED_S * sum(sitting.score)
    reserve_s = asked.reserve_s
    if reserve_s is None:
        reserve_s = usual_s if length else MONEY_RESERVE_S
    return e.ClockSet(replace(asked, reserve_s=reserve_s), clocks.wound(asked.delay_s, reserve_s))


def _press(sitting: Sitting, clock: MatchClock, player: int, now_ms: int) -> list[e.Event]:
    started, sitting = begun(sitting)
    if sitting.game is None or sitting.game.result:
        raise Refused("The clock stops between games. The opening roll starts it.")
    if clock.turn == 1 - player and not clock.stopped:
        raise Refused(f"{sitting.names[1 - player]}'s time is already running.")
    pressed = clocks.pressed(clock, player, now_ms)
    if clock.stopped == "question":
        pressed = clocks.stopped(pressed, "question", now_ms)
    return [*started, e.ClockRead(pressed)]


def _adjust(sitting: Sitting, clock: MatchClock, command: c.AdjustClock, now_ms: int) -> e.Event:
    for reserve_s in command.reserve_s:
        clocks.check_reserve(reserve_s)
    first, second = (1000 * reserve_s for reserve_s in command.reserve_s)
    paused = clocks.stopped(clock, "pause", now_ms)
    reason = check_text(command.reason, "a reason")
    return e.ClockAdjusted(replace(paused, reserve_ms=(first, second)), reason)


def late(sitting: Sitting | None, now_ms: int) -> str | None:
    """The name of the player whose time has run out, though the table may not have said so yet."""
    if sitting is None or sitting.clock is None:
        return None
    player = clocks.read(sitting.clock, now_ms).flagged
    return None if player is None else sitting.names[player]


def check_in_time(sitting: Sitting | None, now_ms: int) -> None:
    if name := late(sitting, now_ms):
        raise Refused(f"{name}'s time has run out.")


def keep_time(
    sitting: Sitting, happened: Sequence[Message], now_ms: int, *, held: bool
) -> list[e.Event]:
    """What follows for the clock from one command's events, which have led to `sitting`."""
    was, game = sitting.clock, sitting.game
    if was is None:
        return []
    if game is None or game.result:
        return [] if was.turn is None else [e.ClockRead(clocks.at_rest(was, now_ms))]
    reading = clocks.read(was, now_ms)
    if reading.flagged is not None:
        result = score_time_out(sitting, 1 - reading.flagged, game.cube)
        return [e.ClockRead(clocks.at_rest(was, now_ms)), e.GameEnded(game.number, result)]
    clock = _started(was, game, happened, now_ms)
    clock = clocks.stopped(clock, why_stopped(clock, happened, held=held), now_ms)
    if clock == was and now_ms >= (was.next_reading_ms or now_ms + 1):
        clock = reading
    return [] if clock == was else [e.ClockRead(clock)]


def _started(
    clock: MatchClock, game: SittingGame, happened: Sequence[Message], now_ms: int
) -> MatchClock:
    """The lower die of the opening roll starts the other player's time."""
    rolled = [event for event in happened if isinstance(event, e.Rolled)]
    # A misread opening roll may have started the wrong player's.
    reopened = any(isinstance(event, e.TakenBack) for event in happened) and game.rolls == 1
    if rolled and (clock.turn is None or (reopened and game.dice)):
        return clocks.pressed(clock, 1 - rolled[-1].player, now_ms)
    return clock


def why_stopped(clock: MatchClock, happened: Sequence[Message], *, held: bool) -> Stop | None:
    """A spoilt roll stops the clock until a good one counts."""
    if clock.stopped in ("pause", "question"):
        return clock.stopped
    spoilt = clock.stopped == "dice"
    for event in happened:
        match event:
            case throw.DiceAccepted() | e.Rolled():
                spoilt = False
            case throw.NoRollCalled() | e.TakenBack(to="throw"):
                spoilt = True
            case throw.ThrowReported(reported) if reported.fault:
                spoilt = True
    return "dice" if spoilt else "hold" if held else None
