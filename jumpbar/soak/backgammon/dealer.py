"""A sitting of backgammon between two careless players, on terms drawn by lot."""

from collections.abc import Iterator
from typing import get_args

from controller.dice import Roll, is_double
from controller.games.backgammon import commands, state
from controller.games.backgammon.board import Level, facing
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.terms import HouseRules, Options
from jumpbar.soak.backgammon.auditor import TIMES, Game, Payment, Sitting
from jumpbar.soak.books import Discrepancy, agree
from jumpbar.soak.dealer import GameDealer, Venue
from jumpbar.soak.hands import Hands

_PLAYERS = (0, 1)
_LEVELS: tuple[Level, ...] = get_args(Level)


class BackgammonDealer(GameDealer):
    game = BACKGAMMON
    counts = "games"

    @classmethod
    def terms_at(cls, venue: Venue) -> HouseRules:
        return HouseRules(
            commission_basis_points=300,
            commission_cap_cents=20_00,
            smallest_chip_cents=min(venue.house.chips_cents),
        )

    def deal_shift(self, rounds_left: int) -> Iterator[None]:
        _SittingDealer(self._hands).deal_sitting()
        yield


class _SittingDealer:
    def __init__(self, hands: Hands) -> None:
        self._hands, self._luck = hands, hands.luck
        self._options = options = self._draw_options()
        self._mode: state.Mode = self._luck.choice(["moves", "cube_and_result"])
        self._sitting = Sitting(
            stake_cents=hands.chip_cents * self._luck.randint(2, 200),
            jacoby=options.jacoby,
            automatic_doubles=options.automatic_doubles,
            cube_cap=options.cube_cap,
            loss_limit_cents=options.loss_limit_cents,
            match_length=options.match_length,
            commission_percent=3,
            commission_cap_cents=20_00,
            chip_cents=hands.chip_cents,
        )

    def deal_sitting(self) -> None:
        hands, sitting = self._hands, self._sitting
        hands.tap(commands.OpenSitting(sitting.stake_cents, options=self._options, mode=self._mode))
        for number in range(1, self._luck.randint(2, 6)):
            if sitting.match_over:
                break
            hands.tally["games"] += 1
            self._pay(number, self._play_game())
            if sitting.paid[-1] and hands.happens("rulings on games", 0.15):
                self._rule_on_last_game(number)
            if hands.happens("corrected stakes of sittings", 0.05):
                self._correct_stake()
        hands.tap(commands.CloseSitting())

    def _correct_stake(self) -> None:
        hands, sitting = self._hands, self._sitting
        was, cents = sitting.paid, sitting.stake_cents + hands.chip_cents * self._luck.randint(1, 9)
        hands.tap(commands.CorrectStake(cents, "Mistyped"))
        sitting.restake(cents)
        if self._shown.difference_cents is not None:
            hands.tap(commands.ConfirmPaid())
        for before, after in zip(was, sitting.paid, strict=True):
            self._move_chips(before, sign=-1)
            self._move_chips(after, sign=1)

    def _draw_options(self) -> Options:
        choice = self._luck.choice
        if self._luck.random() < 0.25:
            return Options(match_length=choice([1, 3, 5]), beavers=False)
        return Options(
            jacoby=choice([False, True]),
            raccoons=choice([False, True]),
            automatic_doubles=choice([0, 1, 2]),
            cube_cap=choice([4, 64]),
            loss_limit_cents=choice([None, 250_00]),
            settlements=True,
        )

    @property
    def _shown(self) -> state.Sitting:
        if sitting := self._hands.state.of(BACKGAMMON).sitting:
            return sitting
        raise Discrepancy("The table has lost the sitting.")

    @property
    def _on_screen(self) -> state.SittingGame:
        if game := self._shown.game:
            return game
        raise Discrepancy("The table has lost the game in play.")

    def _play_game(self) -> Payment:
        hands, game = self._hands, self._sitting.new_game()
        while is_double(faces := hands.throw()):
            self._sitting.tie(game)
        player = faces.index(max(faces))
        # Games between random movers are long, so only some are played to the last checker.
        haste = 0.0 if self._mode == "moves" and self._luck.random() < 0.2 else 0.1
        while True:
            if self._mode == "moves" and (borne_off := self._move(game, player, faces)):
                return borne_off
            player = 1 - player
            if self._luck.random() < haste:
                return self._end_by_word(game, player)
            if self._luck.random() < 0.01 + haste and (dropped := self._double(game, player)):
                return dropped
            faces = self._roll()

    def _roll(self) -> Roll:
        called = self._hands.any_dice() if self._hands.happens("misreads", 0.01) else None
        faces = self._hands.throw(called)
        if called not in (None, faces):
            self._hands.tap(commands.CorrectRoll(faces))
        return faces

    def _move(self, game: Game, player: int, faces: Roll) -> Payment | None:
        board = self._on_screen.board
        plays = list(legal_plays(facing(board, player), faces).values()) if board else []
        steps = self._luck.choice(plays or [()])
        self._hands.tap(commands.Play(write_steps(steps)))
        for step in steps:
            game.move(player, step.start, step.end)
        if not game.borne_off(player):
            return None
        self._hands.tally["games borne off"] += 1
        return self._sitting.won(game, player, game.times_lost(1 - player))

    def _double(self, game: Game, player: int) -> Payment | None:
        """Turn the cube, if he may. Gives the payment if anyone drops."""
        hands, options, shown = self._hands, self._options, self._on_screen
        if shown.crawford or shown.cube.owner == 1 - player or 2 * game.cube > options.cube_cap:
            return None
        if 0 < options.match_length <= self._sitting.score(player) + game.cube:
            return None
        hands.tap(commands.Double())
        redoubles = (options.beavers, commands.Beaver()), (options.raccoons, commands.Raccoon())
        for agreed, redouble in redoubles:
            if (
                not agreed
                or 4 * game.cube > options.cube_cap
                or not hands.happens("redoubles", 0.4)
            ):
                break
            hands.tap(redouble)
            game.take()
            player = 1 - player
        if self._luck.random() < 0.3:
            hands.tap(commands.Drop())
            return self._sitting.won(game, player, 1)
        hands.tap(commands.Take())
        game.take()
        return None

    def _end_by_word(self, game: Game, loser: int) -> Payment:
        hands, winner = self._hands, 1 - loser
        if self._options.settlements and hands.happens("settlements", 0.2):
            chips = self._luck.randint(0, self._sitting.stake_cents // hands.chip_cents)
            cents = chips * hands.chip_cents
            hands.tap(commands.OfferSettlement(loser, cents))
            hands.tap(commands.Accept())
            return self._sitting.payment(winner, 0, cents)
        if self._mode == "moves":
            level = self._luck.choice(_LEVELS[: game.times_lost(loser)])
            hands.tap(commands.Resign(loser, level))
            hands.tap(commands.Accept())
        else:
            level = self._luck.choice(_LEVELS)
            hands.tap(commands.DeclareResult(winner, level))
        return self._sitting.won(game, winner, TIMES[level])

    def _pay(self, number: int, due: Payment) -> None:
        result = self._on_screen.result
        shown = result and (result.net_cents(0), result.net_cents(1))
        agree(f"Game {number}'s payment", table=shown, truth=(due.net_cents(0), due.net_cents(1)))
        void = not self._shown.payment_unconfirmed and self._hands.happens("voids", 0.05)
        self._hands.tap(commands.VoidGame(number, "Irregular") if void else commands.ConfirmPaid())
        self._enter(None if void else due)

    def _rule_on_last_game(self, number: int) -> None:
        hands, was, now = self._hands, self._sitting.paid.pop(), None
        self._move_chips(was, sign=-1)
        if self._luck.random() < 0.3:
            hands.tap(commands.VoidGame(number, "Irregular"))
        else:
            winner, level = self._luck.choice(_PLAYERS), self._luck.choice(_LEVELS)
            cube = 1 if self._shown.sheet[-1].crawford else self._luck.choice([1, 2, 4])
            hands.tap(commands.CorrectResult(number, winner, level, cube, "Misheard"))
            ruled = Game(cube, doubled=cube > self._sitting.automatic_cube)
            now = self._sitting.won(ruled, winner, TIMES[level])
        owed = tuple(_net_cents(now, player) - _net_cents(was, player) for player in _PLAYERS)
        agree(f"The differences on game {number}", table=self._shown.difference_cents, truth=owed)
        hands.tap(commands.ConfirmPaid())
        self._enter(now)

    def _enter(self, payment: Payment | None) -> None:
        self._sitting.paid.append(payment)
        self._move_chips(payment, sign=1)

    def _move_chips(self, payment: Payment | None, *, sign: int) -> None:
        for player in _PLAYERS:  # by way of the tray, which so keeps the commission
            self._hands.books.move(sign * _net_cents(payment, player), "tray", f"player:{player}")


def _net_cents(payment: Payment | None, player: int) -> int:
    return payment.net_cents(player) if payment else 0
