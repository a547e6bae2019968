"""All that the table asks of a game. A game subclasses `Game`, with no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from controller.dice import Roll
from controller.games.following import GameFollower
from controller.games.records import GameRecords
from controller.house import HouseBasics
from controller.messages import Message
from controller.money.currency import Currency
from controller.money.ledger import Transfer
from controller.throw import NoRollCalled, Throw

S = TypeVar("S")  # the game's state: a frozen Struct
T = TypeVar("T")  # its terms, which are its part of the house rules: a frozen Struct
C = TypeVar("C", bound=Message)  # its commands
E = TypeVar("E", bound=Message)  # its events


class Phase(StrEnum):
    """What the table is waiting for. A hold or a halt may stand over any of these."""

    CLOSED = "closed"
    BETTING = "betting"
    PLAYING = "playing"  # a move or an answer, and no roll is due
    TO_ROLL = "to_roll"
    ROLLING = "rolling"
    SPOILT = "spoilt"
    CONFIRM = "confirm"
    PAY = "pay"


class GameStatus(NamedTuple):
    """How a game stands, leaving aside any throw in hand."""

    phase: Phase
    in_play: bool = False
    """A round or game has begun and is not yet paid, so the house rules may not change."""

    bets_down: bool = False
    """Chips are staked on a round that has not begun."""

    bets_closed: bool = False
    unsettled: str | None = None
    """What else must be done before the shift closes, such as "Settle the open differences"."""

    confirm: Message | None = None
    """What the Confirm button means while no reading is waiting."""

    roll: Message | None = None
    """What the Roll button means, where it must not arm a roll yet."""

    last_roll: Roll | None = None
    correct_roll: type[Message] | None = None
    """The command that may now replace a misread last roll."""

    withdrawal: Message | None = None
    """The event that takes the last roll back as a no-roll, while no chips have moved on it."""

    rolls: int | None = None
    """How many rolls stand, in a game that calls them by number."""

    clock_keys: tuple[Message, ...] = ()
    """What each player's button on the panel means."""

    due: tuple[float, Message] | None = None
    """A monotonic time, and the command that the table gives itself when it comes."""


class Moment(NamedTuple):
    """When an order is decided. An event keeps what it needs of this, so replay needs no clock."""

    wall: datetime
    monotonic_s: float
    boot: str


class Facts(NamedTuple):
    """What a game's rules cannot know by themselves."""

    house: HouseBasics
    now: Moment
    roll_id: str
    """The name for a roll, if this order arms one."""

    throw: Throw | None = None
    on_table: bool = True
    """False for a ruling that comes while another game is being played."""

    past: Sequence[Message] = ()
    """The events filed under the subject that `GameRecords.looks_back_at` named."""

    def call_off(self, reason: str) -> list[Message]:
        """A no-roll for the throw in hand, if there is one."""
        return [NoRollCalled(reason, self.throw)] if self.throw else []


class Bank(Protocol[S]):
    """The part of a game that is played against the tray."""

    def exposure_cents(self, state: S, house: HouseBasics) -> int:
        """The most that the tray could have to pay."""

    def largest_stake_cents(self, house: HouseBasics) -> int: ...

    def large_payment(
        self, state: S, command: Message, large_cents: int, money: Currency
    ) -> str | None:
        """What this command would pay, if it is large and rests on the dealer's word alone."""

    def shift_closed(self, state: S) -> S: ...


class GameClock(NamedTuple, Generic[S]):
    """The part of a game that can be timed."""

    is_set: Callable[[S], bool]
    keep_time: Callable[[S, Sequence[Message], Moment, bool], Sequence[Message]]
    """What follows for the clock from any order: the state after it, its events, and a hold."""


class Game(ABC, Generic[S, T, C, E]):
    """A game's rules, and its other parts: `records`, and those of the rest that it needs.

    A rule that refuses raises Refused. It may give `controller.throw` events beside its own.
    """

    name: str
    """Its key in the settings, the API and the journal."""

    title: str
    unit: str
    """What its rows are filed under, with a number: `round` gives `round:12`."""

    edition = 1
    """Raise this when a rule would settle past play differently, so that the past stands."""

    initial: S
    default_terms: T
    commands: tuple[type[Message], ...]
    events: tuple[type[Message], ...]
    borrows: tuple[type[Message], ...] = ()
    """Another game's commands, which come to this one while it is on the table."""

    withdrawals: tuple[type[Message], ...] = ()
    """The events after which the last dice may no longer be the ones that count."""

    quiet: tuple[type[Message], ...] = ()
    """The events that leave the version alone, so that a clock or a camera costs nobody a tap."""

    records: GameRecords[S]
    bank: Bank[S] | None = None
    clock: GameClock[S] | None = None
    follower: Callable[[], GameFollower] | None = None
    """Makes what follows this game from a camera over its board."""

    def terms(self, house: HouseBasics) -> T:
        return cast(T, getattr(house, self.name))

    @abstractmethod
    def decide(self, state: S, command: C, facts: Facts) -> Sequence[Message]: ...

    @abstractmethod
    def evolve(self, state: S, event: E) -> S: ...

    @abstractmethod
    def status(self, state: S) -> GameStatus: ...

    @abstractmethod
    def transfers(self, event: E) -> Sequence[Transfer]: ...

    def is_ruling(self, command: C) -> bool:
        """A ruling may come during a hold, a throw or another game, and changes no dealer."""
        return command.supervised

    def needs_supervisor(self, state: S, command: C, *, thrown: bool) -> bool:
        """For a command that needs one only at times. `thrown`: dice were seen, and not counted."""
        return False

    def waits_for_dice(self, command: C) -> bool:
        """Whether the table refuses this command while a throw is in hand."""
        return True

    def restarted(self, state: S) -> S:
        """After a restart or a failed write, a payment on show may already have been made."""
        return state

    # The dice

    @abstractmethod
    def check_wants_roll(self, state: S) -> None:
        """Refuse, with the reason, unless a roll is due."""

    def arm(self, state: S, facts: Facts) -> Sequence[E]:
        """What follows when the dice are picked up."""
        self.check_wants_roll(state)
        return []

    def trusts_readings(self, house: HouseBasics) -> bool:
        """Whether a clean reading counts at once, without Confirm."""
        return False

    @abstractmethod
    def roll(self, state: S, faces: Roll, facts: Facts) -> Sequence[E]: ...


AnyGame = Game[Any, Any, Any, Any]
