"""Everything that the table knows, which is the fold of its journal."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct, defstruct
from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.floor.state import Floor
from controller.floor.tray import rough_bounds
from controller.games.game import AnyGame, Game, GameStatus, Phase, S
from controller.games.registry import GAMES
from controller.money.ledger import TRAY
from controller.table.house import House
from controller.throw import Throw

LARGE_STAKES = 10

# These two are made from the registry, which a type checker cannot follow.
if TYPE_CHECKING:
    GameName = str
    GameStates = Struct
else:
    GameName = StrEnum("Game", list(GAMES))
    _STATES = [(name, type(game.initial), game.initial) for name, game in GAMES.items()]
    GameStates = defstruct("GameStates", _STATES, module=__name__, frozen=True)


class TableState(Struct, frozen=True):
    table_id: str = ""
    simulated: bool = False
    version: int = 0
    """Counts the changes that a sender must have seen before its command is taken."""

    house: House = House()
    next_house: House | None = None
    """New settings that are waiting for the round or game to end."""

    editions: dict[str, int] = {}
    """The edition of each game's rules that the table last started on, where it is not 1."""

    floor: Floor = Floor()
    game: GameName = next(iter(GAMES))
    games: GameStates = GameStates()
    throw: Throw | None = None
    counted: Throw | None = None
    """The last throw that was accepted, to stay on show beside what it settled."""

    no_roll: bool = False
    """The last throw was called off, and its roll is still due."""

    failures: int = 0
    """Throws spoilt in a row."""

    faults: tuple[Fault, ...] = ()
    balances: dict[str, int] = {}

    def of(self, game: Game[S, Any, Any, Any]) -> S:
        return cast(S, getattr(self.games, game.name))

    def with_game(self, game: Game[S, Any, Any, Any], state: S) -> "TableState":
        return replace(self, games=replace(self.games, **{game.name: state}))

    def with_each_game(self, change: Callable[[AnyGame, Any], Any]) -> "TableState":
        states = {name: change(game, self.of(game)) for name, game in GAMES.items()}
        return replace(self, games=GameStates(**states))

    @property
    def playing(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def status(self) -> GameStatus:
        """Of the game on the table. No other is in play, as that would have barred the switch."""
        return self.playing.status(self.of(self.playing))

    @property
    def tray_cents(self) -> int:
        return self.balances.get(TRAY, 0)

    @property
    def large_cents(self) -> int:
        """A cash-out, or a win on keyed dice, of this much is not paid on one person's word."""
        stakes = (it.bank.largest_stake_cents(self.house) for it in GAMES.values() if it.bank)
        return self.house.large_cents or LARGE_STAKES * max(stakes)

    @property
    def in_play(self) -> bool:
        return self.throw is not None or self.status.in_play

    @property
    def wants_roll(self) -> bool:
        return self.status.phase is Phase.TO_ROLL

    @property
    def phase(self) -> Phase:
        if not self.floor.shift_open:
            return Phase.CLOSED
        if self.throw is None:
            return self.status.phase
        if self.throw.rolling:
            return Phase.ROLLING
        return Phase.SPOILT if self.throw.fault else Phase.CONFIRM

    @property
    def exposure_cents(self) -> int:
        """The most that the bets on the felt could win."""
        bank = self.playing.bank
        return bank.exposure_cents(self.of(self.playing), self.house) if bank else 0

    @property
    def tray_is_low(self) -> bool:
        """Judged on a rough figure, or trial bets would find the one that the count is blind to."""
        known = self.floor.shift_open and self.floor.counted
        return known and self.exposure_cents > rough_bounds(self.tray_cents)[0]
