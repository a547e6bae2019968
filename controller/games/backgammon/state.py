"""A sitting between two players, and the game in front of them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon.board import Board, Level, Step
from controller.games.backgammon.clock import MatchClock
from controller.games.backgammon.terms import ClockTerms, Terms

MAX_GAMES = 500

Mode = Literal["moves", "cube_and_result"]
Ending = Literal["bear_off", "drop", "resignation", "settlement", "declared", "ruling", "time"]
OfferKind = Literal["double", "beaver", "raccoon"]
OFFERS: tuple[OfferKind, ...] = ("double", "beaver", "raccoon")  # each answers the one before


class Cube(Struct, frozen=True):
    value: int = 1
    owner: int | None = None


class Offer(Struct, frozen=True):
    """A turn of the cube to `value`, waiting for the other player's answer."""

    kind: OfferKind
    player: int
    value: int


class Resignation(Struct, frozen=True, tag="resignation", tag_field="kind"):
    player: int
    level: Level


class Settlement(Struct, frozen=True, tag="settlement", tag_field="kind"):
    player: int  # who would pay
    amount_cents: int


class Result(Struct, frozen=True, kw_only=True):
    """How a game ended, with every figure of its arithmetic."""

    winner: int
    ending: Ending
    level: Level
    cube: int
    multiplier: int  # 1 for a gammon under the Jacoby rule, and 0 where no level counts
    points: int
    gross_cents: int  # before the loss limit; in a match, nothing until it is won
    debit_cents: int
    commission_cents: int
    credit_cents: int
    automatic: bool = False  # ruled at a cube above 1 that no player had turned

    def net_cents(self, player: int) -> int:
        return self.credit_cents if player == self.winner else -self.debit_cents


class Kept(Struct, frozen=True):
    """The next roll and the cube as it then stood, while the play before them is made again."""

    faces: Roll
    cube: Cube


class SittingGame(Struct, frozen=True, kw_only=True):
    number: int
    board: Board | None  # None when only the cube and the result are kept
    crawford: bool = False
    cube: Cube = Cube()
    centred: int = 1  # how high the cube went before any player turned it
    turn: int | None = None  # None until the opening roll is won, and in play without dice
    rolls: int = 0  # tied opening rolls aside
    tied: bool = False  # the last roll was a tied opening roll
    dice: Roll | None = None  # thrown, and not yet played
    roll_called: bool = False
    offer: Offer | None = None
    proposal: Resignation | Settlement | None = None
    result: Result | None = None  # stays until it is paid
    kept: Kept | None = None


class LastRoll(Struct, frozen=True):
    """A roll and the game just before it, to which a mistake is taken back.

    Where no roll came first, it marks a double or an ending instead, and has no faces.
    """

    faces: Roll | None
    before: SittingGame


class BeforeWord(Struct, frozen=True):
    """How things stood before the last offer, answer or declared result."""

    game: SittingGame
    last_roll: LastRoll | None
    earlier_roll: LastRoll | None


class LastPlay(Struct, frozen=True):
    player: int
    steps: tuple[Step, ...]


class SittingLine(Struct, frozen=True):
    """One game on the score sheet. A void game has no result."""

    game: int
    result: Result | None
    crawford: bool = False
    corrected: bool = False
    centred: int = 1


class Sitting(Struct, frozen=True, kw_only=True):
    names: tuple[str, str]
    terms: Terms
    mode: Mode = "moves"
    sheet: tuple[SittingLine, ...] = ()
    game: SittingGame | None = None
    last_roll: LastRoll | None = None
    earlier_roll: LastRoll | None = None
    before_word: BeforeWord | None = None  # while nothing has followed it
    last_play: LastPlay | None = None
    clock_terms: ClockTerms | None = None
    clock: MatchClock | None = None
    difference_cents: tuple[int, int] | None = None  # owed to each after a correction
    payment_unconfirmed: bool = False  # it was on show when the table stopped

    def before_game(self, number: int) -> "Sitting":
        return replace(self, sheet=self.sheet[: number - 1])

    @property
    def results(self) -> list[Result]:
        return [line.result for line in self.sheet if line.result]

    @property
    def score(self) -> tuple[int, int]:
        first, second = (sum(r.points for r in self.results if r.winner == p) for p in (0, 1))
        return first, second

    @property
    def net_cents(self) -> tuple[int, int]:
        first, second = (sum(r.net_cents(p) for r in self.results) for p in (0, 1))
        return first, second

    @property
    def payment_due(self) -> bool:
        return self.difference_cents is not None or bool(self.game and self.game.result)

    @property
    def chips_due(self) -> bool:
        result = self.game and self.game.result
        return any(self.difference_cents or ()) or bool(result and result.debit_cents)

    @property
    def match_won(self) -> bool:
        return 0 < self.terms.options.match_length <= max(self.score)

    @property
    def crawford_is_next(self) -> bool:
        """The last result was the first to bring a player within a point of the match."""
        score, nearly = list(self.score), self.terms.options.match_length - 1
        if max(score) != nearly:
            return False
        for last in self.results[-1:]:
            score[last.winner] -= last.points
        return max(score) < nearly or not self.results


def in_progress(sitting: Sitting | None) -> bool:
    """A game is being played, or a payment is due."""
    return sitting is not None and not (sitting.game is None and sitting.difference_cents is None)


class LastTerms(Struct, frozen=True):
    """Those of the sitting that was last closed, to be offered again."""

    terms: Terms
    mode: Mode
    clock: ClockTerms | None


class Backgammon(Struct, frozen=True):
    sitting: Sitting | None = None
    sittings: int = 0  # how many have been opened, and so the number of the latest
    number: int = 0  # of the one that is open or was last, which may be an earlier one reopened
    last: LastTerms | None = None
