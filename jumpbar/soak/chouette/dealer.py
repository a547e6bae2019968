"""A night's chouette among careless players, on terms drawn by lot."""

from collections.abc import Iterable, Iterator

from controller.games.backgammon.state import Mode
from controller.games.backgammon.terms import Options
from controller.games.chouette import commands as c
from controller.games.chouette.events import account
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import Customs
from jumpbar.soak.backgammon.auditor import TIMES
from jumpbar.soak.books import agree
from jumpbar.soak.chouette.auditor import Night, Played, fewest_payments
from jumpbar.soak.chouette.game import LEVELS, GameInPlay, on_table
from jumpbar.soak.dealer import GameDealer
from jumpbar.soak.hands import Hands

_NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Zoë", "Mary Jo", "Ōta"


class ChouetteDealer(GameDealer):
    game = CHOUETTE
    counts = "chouette games"

    def deal_shift(self, rounds_left: int) -> Iterator[None]:
        night = _NightDealer(self._hands)
        for _ in range(min(self._luck.randint(1, 12), rounds_left)):
            night.deal_game()
            yield
        night.close()


class _NightDealer:
    def __init__(self, hands: Hands) -> None:
        self._hands, self._luck = hands, hands.luck
        luck, chip_cents = hands.luck, hands.chip_cents
        self._options = options = Options(
            jacoby=luck.random() < 0.5,
            beavers=(beavers := luck.random() < 0.8),
            raccoons=beavers and luck.random() < 0.5,
            automatic_doubles=luck.choice([0, 1, 2]),
            cube_cap=luck.choice([4, 64]),
            loss_limit_cents=luck.choice([None, 250 * chip_cents]),
            settlements=luck.random() < 0.5,
        )
        self._customs = Customs(**{it: luck.random() < 0.5 for it in Customs.__struct_fields__})
        self._mode: Mode = "moves" if luck.random() < 0.1 else "cube_and_result"
        box, *queue = names = luck.sample(_NAMES, luck.randint(3, 8))
        self._night = night = Night(
            point_cents=chip_cents * luck.randint(2, 100),
            jacoby=options.jacoby,
            loss_limit_cents=options.loss_limit_cents,
            profit_keeps_box=self._customs.profit_keeps_box,
            box=box,
            queue=queue,
        )
        hands.tap(c.Open(night.point_cents, tuple(names), options, self._customs, self._mode))

    def deal_game(self) -> None:
        hands, night = self._hands, self._night
        self._come_and_go()
        hands.tally["chouette games"] += 1
        hands.tally["chouette games with a partner"] += bool(night.partner)
        game = GameInPlay(hands, night, self._options, self._customs, self._mode)
        members = game.play()
        if hands.happens("chouette voids", 0.02):
            hands.tap(c.VoidGame(len(night.games) + 1, "Irregular"))
            members = {}
        else:
            hands.tap(c.Record())
        self._post(night.write_down(members, game.centred), sign=1)
        self._check_sheet()
        while hands.happens("chouette rulings on the sheet", 0.1):
            self._rule_on(self._luck.choice([-1, self._luck.randrange(len(night.games))]))
        in_points = not (self._options.settlements or self._options.loss_limit_cents)
        if in_points and hands.happens("corrected stakes of chouettes", 0.1):
            self._correct_stake(night.point_cents + hands.chip_cents * self._luck.randint(1, 9))

    def _correct_stake(self, point_cents: int) -> None:
        self._hands.tap(c.CorrectStake(point_cents, "Mistyped"))
        for game in self._night.games:
            self._post(game, sign=-1)
        self._night.restake(point_cents)
        for game in self._night.games:
            self._post(game, sign=1)
        self._check_sheet()

    def close(self) -> None:
        payments = self._close()
        if self._hands.happens("chouettes reopened", 0.1):
            paid = self._luck.random() < 0.5
            self._hands.tap(c.Reopen(self._hands.state.of(CHOUETTE).number, paid, "Dispute"))
            self._hand_over(() if paid else payments, sign=-1)
            self._rule_on(-1)
            self._close()

    def _close(self) -> tuple[Payment, ...]:
        fewest = fewest_payments(list(self._night.owed().values()))
        self._hands.tap(c.Close())
        payments = on_table(self._hands).settlings[-1].payments
        agree("The number of payments", table=len(payments), truth=fewest)
        self._hand_over(payments, sign=1)
        agree("What is owed after the payments", table={}, truth=self._night.owed())
        return payments

    def _come_and_go(self) -> None:
        hands, night, luck = self._hands, self._night, self._luck
        if hands.happens("chouette leavers", 0.1):
            self._leave(luck.choice([night.box, *night.queue]))
        while len(night.queue) < 2 or (len(night.queue) < 7 and luck.random() < 0.1):
            hands.tally["chouette joiners"] += 1
            name = luck.choice([it for it in _NAMES if it not in (night.box, *night.queue)])
            hands.tap(c.Join(name))
            night.queue.append(name)
        if hands.happens("chouette orders set", 0.02):
            night.box, *night.queue = order = (*night.queue, night.box)
            night.partner = None
            hands.tap(c.SetOrder(order, "Agreed"))
        if self._customs.partners and len(night.queue) >= 5 and luck.random() < 0.5:
            partner = luck.choice([None, *night.team[1:]] if night.partner else night.team[1:])
            hands.tap(c.ChoosePartner(partner))
            night.partner = partner
        self._check_sheet()

    def _leave(self, name: str) -> None:
        self._hands.tap(c.Leave(name))
        self._night.leave(name)
        settlings = on_table(self._hands).settlings
        payments = settlings[-1].payments
        self._hand_over(payments, sign=1)
        agree(f"What {name} is owed on leaving", table=0, truth=self._night.owed().get(name, 0))
        if payments and self._hands.happens("chouette payments not made", 0.1):
            self._hands.tap(c.CancelSettling(len(settlings), "Left without paying"))
            self._hand_over(payments, sign=-1)

    def _rule_on(self, at: int) -> None:
        night, luck = self._night, self._luck
        game, number = night.games[at], at % len(night.games) + 1
        team = [name for name in game.queue if name != game.partner]
        members: dict[str, int] = {}
        if game.members and luck.random() < 0.3:
            self._hands.tap(c.VoidGame(number, "Irregular"))
        else:
            wrong = luck.sample(team, luck.randint(1, len(team))) if game.members else team
            verdicts = tuple(
                c.MemberResult(
                    name, luck.randint(0, 1), luck.choice(LEVELS), luck.choice([1, 2, 4])
                )
                for name in wrong
            )
            self._hands.tap(c.CorrectResult(number, verdicts, "Misheard"))
            members = {name: game.members.get(name, 0) for name in team}
            for it in verdicts:
                doubled = it.cube > game.centred
                members[it.member] = night.worth(
                    it.winner, it.cube, TIMES[it.level], doubled=doubled
                )
        self._post(game, sign=-1)
        night.amend(game, members)
        self._post(game, sign=1)
        self._check_sheet()

    def _check_sheet(self) -> None:
        chouette, night = on_table(self._hands), self._night
        owed = {name: cents for name, cents in chouette.balance_cents.items() if cents}
        agree("The chouette's sheet", table=owed, truth=night.owed())
        seated = chouette.lineup.order, chouette.lineup.partner
        agree("The order of play", table=seated, truth=((night.box, *night.queue), night.partner))

    def _hand_over(self, payments: Iterable[Payment], *, sign: int) -> None:
        for each in payments:
            self._night.pay(each.payer, each.payee, sign * each.cents)

    def _post(self, game: Played, *, sign: int) -> None:
        for place, cents in enumerate(self._night.shares(game).values()):
            self._hands.books.move(sign * cents, "tray", account(place))
