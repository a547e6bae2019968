"""Rounds of Casino Backgammon, with misreads, voids and corrections."""

from collections import deque
from collections.abc import Iterator

from controller.dice import ascending
from controller.games.casino import commands
from controller.games.casino.commands import Resolution
from controller.games.casino.game import CASINO
from controller.games.casino.layout import MAX_ROLLS, SEATS
from jumpbar.games.casino.auditor import Bets, Round, next_round
from jumpbar.soak.books import agree
from jumpbar.soak.dealer import GameDealer
from jumpbar.soak.hands import Hands

ROUNDS_OPEN_TO_RULINGS = 300
LONGEST_SHIFT_ROUNDS = 320


class CasinoDealer(GameDealer):
    game = CASINO

    def __init__(self, hands: Hands) -> None:
        super().__init__(hands)
        self._rounds: deque[Round] = deque(maxlen=ROUNDS_OPEN_TO_RULINGS)

    def deal_shift(self, rounds_left: int) -> Iterator[None]:
        tally = self._hands.tally
        # The first shifts are brief, so that a short run has several.
        length = self._luck.randint(1, min(20 * tally["shifts"], LONGEST_SHIFT_ROUNDS))
        for dealt in range(min(length, rounds_left)):
            self._deal_round(tally["rounds"] + 1, opens_shift=dealt == 0)
            tally["rounds"] += 1
            yield

    def _deal_round(self, number: int, *, opens_shift: bool) -> None:
        hands, last = self._hands, None if opens_shift else self._rounds[-1]
        passed = bool(last and last.next_point) and hands.happens("passes", 0.1)
        if passed:
            hands.tap(commands.PassDice())
        round_ = next_round(number, last, self._take_bets(last), passed=passed)
        self._rounds.append(round_)
        while not round_.over:
            self._roll(round_)
            if self._may_rule_on(round_) and hands.happens("voids", 0.003):
                self._void(round_)
            elif hands.happens("rulings after paying", 0.02):
                self._pay(round_, roll_next=False)
                self._rule_on(self._luck.choice([round_, self._luck.choice(self._rounds)]))
            else:
                self._pay(round_, roll_next=self._luck.random() < 0.9)
        dealt = hands.state.of(CASINO).round
        turn = dealt and (dealt.number, dealt.shooter, dealt.point)
        truth = round_.number, round_.shooter, round_.point
        agree("Round, shooter and point", table=turn, truth=truth)
        agree("The round in play", table=hands.state.of(CASINO).in_play, truth=None)

    def _take_bets(self, last: Round | None) -> Bets:
        hands, luck = self._hands, self._luck
        if last and luck.random() < 0.75:
            hands.tap(commands.RepeatBets())
            bets = dict(last.bets)
        else:
            seats = luck.sample(SEATS, luck.choice([1, 2, 2, 3, 4, 7]))
            bets = {seat: self._bet(seat) for seat in seats}
        if hands.happens("bets undone", 0.02):
            self._bet(luck.choice(SEATS))
            hands.tap(commands.UndoBet())
        if len(bets) > 1 and hands.happens("bets taken down", 0.02):
            hands.tap(commands.ClearBet(bets.popitem()[0]))
        return bets

    def _bet(self, seat: int) -> tuple[int, int]:
        line = 5_00 * self._luck.randint(1, 20)
        doubles = self._luck.choice([0, 1_00 * self._luck.randint(1, 25)])
        self._hands.tap(commands.PlaceBet(seat, line, line, {"doubles": doubles}))
        return line, doubles

    def _roll(self, round_: Round) -> None:
        hands, earlier = self._hands, round_.rolls
        called = hands.any_dice() if hands.happens("misreads", 0.01) else None
        faces = hands.throw(called)
        if called and hands.state.of(CASINO).payout_unconfirmed:
            faces = called  # only a supervisor could mend it now, and nobody asks
        elif called and ascending(called) != ascending(faces):
            hands.tap(commands.CorrectRoll(faces))
        round_.redeal([*earlier, faces])

    def _pay(self, round_: Round, *, roll_next: bool) -> None:
        hands, unpaid = self._hands, round_.unpaid
        shown = {(each.seat, each.wager): each.cents for each in hands.state.of(CASINO).payout}
        agree(f"The payout on {round_.rolls} at point {round_.point}", table=shown, truth=unpaid)
        if unpaid:
            hands.tap(commands.Paid(roll_next))
        for (seat, _), cents in unpaid.items():
            hands.books.move(cents, "tray", f"seat:{seat}")
        round_.booked |= unpaid

    def _may_rule_on(self, round_: Round) -> bool:
        return not (
            round_.void or round_.written_off or self._hands.state.of(CASINO).payout_unconfirmed
        )

    def _rule_on(self, round_: Round) -> None:
        if not self._may_rule_on(round_):
            return
        if self._luck.random() < 0.25:
            self._void(round_)
            return
        was = round_.rolls
        count = len(was) if round_ is self._rounds[-1] else MAX_ROLLS
        rolls = [self._hands.any_dice() for _ in range(count)]
        round_.redeal(rolls)
        if round_.rolls != was:
            self._hands.tap(commands.CorrectRound(round_.number, tuple(rolls), "Misread"))
            self._settle_differences(round_)

    def _void(self, round_: Round) -> None:
        round_.void = True
        self._hands.tap(commands.VoidRound(round_.number, "Irregular"))
        self._settle_differences(round_)

    def _settle_differences(self, round_: Round) -> None:
        hands, owed = self._hands, round_.rebook()
        shown = {each.seat: each.cents for each in hands.state.of(CASINO).differences}
        agree(f"The differences on round {round_.number}", table=shown, truth=owed)
        for seat, cents in owed.items():
            how, source = Resolution.PAID if cents > 0 else Resolution.COLLECTED, "tray"
            if hands.happens("write-offs", 0.2):
                how, source = Resolution.WRITTEN_OFF, "written_off"
                round_.written_off = True
            hands.tap(commands.ResolveDifference(round_.number, seat, how))
            hands.books.move(cents, source, f"seat:{seat}")
