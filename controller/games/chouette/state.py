"""A chouette, its score sheet, and the cubes of the game in play."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from controller.games.backgammon.board import Level
from controller.games.backgammon.state import Cube, Offer, Result, Sitting
from controller.games.backgammon.terms import SittingOption, Terms
from controller.games.chouette.lineup import Lineup
from controller.games.chouette.payments import Payment

MAX_NAMES = 40  # on one sheet, with those who have left
MAX_TAKEN_BACK = 32


class Customs(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The house options that only a chouette has."""

    profit_keeps_box: Annotated[
        bool, SittingOption("Profit keeps the box", "The box stays only if he made no net loss")
    ] = False
    half_the_cubes: Annotated[
        bool, SittingOption("Half the cubes", "Doubled by all, the box takes half or drops all")
    ] = False
    no_lone_taker: Annotated[
        bool, SittingOption("No lone taker", "If the box doubles all, a lone taker drops too")
    ] = False
    partners: Annotated[
        bool, SittingOption("Partner from six", "From six players, the box may take a partner")
    ] = False


class Duel(Struct, frozen=True):
    """One member's part of the game. The box is player 0 in it, and the member player 1."""

    member: str
    cube: Cube | None = None  # None while it stands in the centre with the rest
    offer: Offer | None = None
    result: Result | None = None  # he is out of the game


class Volley(Struct, frozen=True):
    """Doubles that one side made before the first of them was answered."""

    side: int
    in_play: int  # how many cubes were in the game
    offered: dict[str, int] = {}  # the value that each member's cube was turned to
    taken: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()

    @property
    def is_on_all(self) -> bool:
        return len(self.offered) == self.in_play > 1

    @property
    def unanswered(self) -> list[str]:
        return [name for name in self.offered if name not in (*self.taken, *self.dropped)]


class Declared(Struct, frozen=True):
    winner: int
    level: Level


class Cubes(Struct, frozen=True):
    """All of a game that is said, rather than rolled or moved."""

    duels: tuple[Duel, ...]
    volley: Volley | None = None
    declared: Declared | None = None

    @property
    def in_play(self) -> list[Duel]:
        return [duel for duel in self.duels if duel.result is None]

    @property
    def offered(self) -> list[Duel]:
        """In the order of answering: from the end of the queue, the captain last."""
        return [duel for duel in reversed(self.duels) if duel.offer]

    def of(self, member: str) -> Duel:
        return next(duel for duel in self.duels if duel.member == member)

    def with_duel(self, new: Duel) -> "Cubes":
        duels = tuple(new if duel.member == new.member else duel for duel in self.duels)
        return replace(self, duels=duels)


class ChouetteLine(Struct, frozen=True, kw_only=True):
    """One game on the score sheet. A void game has no results."""

    game: int
    lineup: Lineup
    results: dict[str, Result]  # by member
    net_cents: dict[str, int]  # by player
    centred: int = 1  # how high tied opening rolls took every cube
    corrected: bool = False


class Settling(Struct, frozen=True):
    """What was paid when a player left or, with no `leaver`, when the chouette closed."""

    after_game: int
    leaver: str | None
    payments: tuple[Payment, ...]
    cancelled: bool = False


class Chouette(Struct, frozen=True, kw_only=True):
    board: Sitting
    """The terms, the dice and the checkers. Its own cube stays centred, and its sheet empty."""

    customs: Customs
    lineup: Lineup
    names: tuple[str, ...]  # all who have played, in order of arrival
    cubes: Cubes | None = None  # None between games
    earlier: tuple[Cubes, ...] = ()  # what each take-back would return to
    may_undo: bool = False  # the last thing was a player's word
    sheet: tuple[ChouetteLine, ...] = ()
    settlings: tuple[Settling, ...] = ()
    closed: bool = False

    @property
    def terms(self) -> Terms:
        return self.board.terms

    @property
    def game(self) -> int:
        """The number of the game in play, or of the next."""
        return len(self.sheet) + 1

    @property
    def is_decided(self) -> bool:
        """The game is over, and waits to be written on the sheet."""
        cubes, game = self.cubes, self.board.game
        return bool(cubes and game and (cubes.declared or game.result or not cubes.in_play))

    @property
    def mover(self) -> str:
        """Who moves the team's checkers: the captain, or the next member still in."""
        in_play = self.cubes.in_play if self.cubes else []
        return in_play[0].member if in_play else self.lineup.captain

    @property
    def checkers(self) -> Sitting:
        """The game on the board, between the two who move."""
        return replace(self.board, names=(self.lineup.box, self.mover))

    @property
    def unscored(self) -> Sitting:
        """The same for showing: the board's own result is on a cube that nobody has."""
        game = self.board.game
        return replace(self.checkers, game=game and replace(game, result=None))

    def cube_of(self, duel: Duel) -> Cube:
        return duel.cube or (self.board.game.cube if self.board.game else Cube())

    def against(self, duel: Duel) -> Sitting:
        """The game as the box and this member have it, for backgammon's rules to judge."""
        game = self.board.game
        game = game and replace(game, cube=self.cube_of(duel), offer=duel.offer)
        return replace(self.board, names=(self.lineup.box, duel.member), game=game)

    @property
    def won_cents(self) -> dict[str, int]:
        won = dict.fromkeys(self.names, 0)
        for line in self.sheet:
            for name, cents in line.net_cents.items():
                won[name] += cents
        return won

    @property
    def balance_cents(self) -> dict[str, int]:
        """What each has won and not yet been paid."""
        balances = self.won_cents
        for settling in self.settlings:
            for payment in () if settling.cancelled else settling.payments:
                balances[payment.payer] += payment.cents
                balances[payment.payee] -= payment.cents
        return balances


class Club(Struct, frozen=True):
    chouette: Chouette | None = None  # a closed one stays, to show its payments
    chouettes: int = 0  # how many have been opened
    number: int = 0  # of this one, which may be an earlier one reopened

    @property
    def running(self) -> Chouette | None:
        return None if self.chouette is None or self.chouette.closed else self.chouette
