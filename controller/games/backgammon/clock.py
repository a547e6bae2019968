"""A game clock with a delay and a reserve for each of two sides. It is told the time."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from controller.refusal import Refused

MAX_DELAY_S = 120
MAX_RESERVE_S = 3 * 60 * 60
# A reserve that is running down is written this often, which is all that a power cut can lose.
READ_EVERY_MS = 1000

DelayS = Annotated[int, Meta(ge=0, le=MAX_DELAY_S)]
ReserveS = Annotated[int, Meta(ge=1, le=MAX_RESERVE_S)]

# "pause" waits for a press, and the others lift by themselves. A "question" is the referee's.
Stop = Literal["hold", "dice", "question", "pause"]


class MatchClock(Struct, frozen=True, kw_only=True):
    """The times are as they stood at `since_ms`, so replay needs no time of its own."""

    delay_ms: int
    reserve_ms: tuple[int, int]
    turn: int | None = None  # whose time it is; None between games
    delay_left_ms: int = 0
    since_ms: int | None = None  # monotonic; None while no time runs
    stopped: Stop | None = None

    @property
    def flagged(self) -> int | None:
        """Whose time has run out."""
        spent = self.turn is not None and not self.reserve_ms[self.turn] + self.delay_left_ms
        return self.turn if spent else None

    @property
    def next_reading_ms(self) -> int | None:
        if self.since_ms is None or self.turn is None:
            return None
        return self.since_ms + self.delay_left_ms + min(READ_EVERY_MS, self.reserve_ms[self.turn])


def wound(delay_s: int, reserve_s: int) -> MatchClock:
    if not 0 <= delay_s <= MAX_DELAY_S:
        raise Refused(f"A clock's delay is 0 to {MAX_DELAY_S} seconds, not {delay_s}.")
    check_reserve(reserve_s)
    return MatchClock(delay_ms=1000 * delay_s, reserve_ms=(1000 * reserve_s, 1000 * reserve_s))


def check_reserve(reserve_s: int) -> None:
    if not 1 <= reserve_s <= MAX_RESERVE_S:
        raise Refused(f"A clock's reserve is 1 second to {MAX_RESERVE_S // 60} minutes.")


def read(clock: MatchClock, now_ms: int) -> MatchClock:
    """The same clock, with the time since its last reading taken off."""
    if clock.since_ms is None or clock.turn is None:
        return clock
    gone_ms = max(0, now_ms - clock.since_ms)
    reserves = list(clock.reserve_ms)
    reserves[clock.turn] = max(0, reserves[clock.turn] - max(0, gone_ms - clock.delay_left_ms))
    return replace(
        clock,
        reserve_ms=(reserves[0], reserves[1]),
        delay_left_ms=max(0, clock.delay_left_ms - gone_ms),
        since_ms=now_ms,
    )


def pressed(clock: MatchClock, side: int, now_ms: int) -> MatchClock:
    """A press runs the other side's time. If that was only stopped, its delay is not renewed."""
    clock = read(clock, now_ms)
    if clock.turn != 1 - side:
        clock = replace(clock, turn=1 - side, delay_left_ms=clock.delay_ms)
    return replace(clock, since_ms=now_ms, stopped=None)


def stopped(clock: MatchClock, why: Stop | None, now_ms: int) -> MatchClock:
    """Stop it for this reason, or with none let it run."""
    if clock.turn is None or why == clock.stopped:
        return clock
    return replace(read(clock, now_ms), since_ms=None if why else now_ms, stopped=why)


def at_rest(clock: MatchClock, now_ms: int) -> MatchClock:
    """As it stands between games."""
    return MatchClock(delay_ms=clock.delay_ms, reserve_ms=read(clock, now_ms).reserve_ms)


def after_restart(clock: MatchClock) -> MatchClock:
    """Its last reading stands, since monotonic time does not carry over."""
    return clock if clock.turn is None else replace(clock, since_ms=None, stopped="pause")
