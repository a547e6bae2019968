"""Everything that the table knows, which is the fold of its journal."""

from enum import StrEnum

from msgspec import Struct

from controller import backgammon
from controller.casino.round import exposure_cents
from controller.casino.state import Casino
from controller.faults import Fault
from controller.floor.state import Floor
from controller.ledger import TRAY
from controller.table.house import House
from controller.table.throw import Throw


class Game(StrEnum):
    CASINO = "casino"
    BACKGAMMON = "backgammon"


class Phase(StrEnum):
    """What the table is waiting for. A hold or a halt may stand over any of these."""

    CLOSED = "closed"
    BETTING = "betting"
    PLAYING = "playing"  # backgammon, when no roll is due
    TO_ROLL = "to_roll"
    ROLLING = "rolling"
    SPOILT = "spoilt"
    CONFIRM = "confirm"
    PAY = "pay"


class TableState(Struct, frozen=True):
    table_id: str = ""
    simulated: bool = False
    version: int = 0
    """Counts the changes that a sender must have seen before its command is taken."""

    house: House = House()
    next_house: House | None = None
    """New settings that are waiting for the round or game to end."""

    floor: Floor = Floor()
    game: Game = Game.CASINO
    casino: Casino = Casino()
    sitting: backgammon.Sitting | None = None
    sittings: int = 0
    throw: Throw | None = None
    counted: Throw | None = None
    """The last throw that was accepted, to stay on show beside what it settled."""

    failures: int = 0
    """Throws spoilt in a row."""

    faults: tuple[Fault, ...] = ()
    balances: dict[str, int] = {}

    @property
    def tray_cents(self) -> int:
        return self.balances.get(TRAY, 0)

    @property
    def in_play(self) -> bool:
        return bool(self.throw or self.casino.in_play) or backgammon.in_progress(self.sitting)

    @property
    def wants_roll(self) -> bool:
        if self.game is Game.CASINO:
            return self.casino.wants_roll
        return backgammon.wants_roll(self.sitting)

    @property
    def phase(self) -> Phase:
        if not self.floor.shift_open:
            return Phase.CLOSED
        if self.throw:
            if self.throw.rolling:
                return Phase.ROLLING
            return Phase.SPOILT if self.throw.fault else Phase.CONFIRM
        if self.wants_roll:
            return Phase.TO_ROLL
        if self.game is Game.BACKGAMMON:
            return Phase.PLAYING
        return Phase.PAY if self.casino.payout else Phase.BETTING

    @property
    def exposure_cents(self) -> int:
        """The most that the bets on the felt could win."""
        if round_ := self.casino.in_play:
            return exposure_cents(round_.bets, round_.pay_table, round_.outcome.won)
        return exposure_cents(self.casino.bets, self.house.casino.pay_table(self.casino.turn.point))

    @property
    def tray_is_low(self) -> bool:
        return self.floor.shift_open and self.exposure_cents > self.tray_cents
