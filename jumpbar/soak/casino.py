"""Rounds of Casino Backgammon, with misreads, voids and corrections."""

from collections import deque

from controller.casino import commands
from controller.casino.commands import Resolution
from controller.casino.layout import MAX_ROLLS, SEATS
from controller.dice import ascending
from jumpbar.soak.auditor.books import agree
from jumpbar.soak.auditor.casino import Bets, Round, next_round
from jumpbar.soak.rig import Rig

ROUNDS_OPEN_TO_RULINGS = 300


class CasinoDealer:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._luck = rig, rig.luck
        self._rounds: deque[Round] = deque(maxlen=ROUNDS_OPEN_TO_RULINGS)

    def deal_round(self, number: int, *, opens_shift: bool) -> None:
        rig, last = self._rig, None if opens_shift else self._rounds[-1]
        passed = bool(last and last.next_point) and rig.happens("passes", 0.1)
        if passed:
            rig.tap(commands.PassDice())
        round_ = next_round(number, last, self._take_bets(last), passed=passed)
        self._rounds.append(round_)
        while not round_.over:
            self._roll(round_)
            if self._may_rule_on(round_) and rig.happens("voids", 0.003):
                self._void(round_)
            elif rig.happens("rulings after paying", 0.02):
                self._pay(round_, roll_next=False)
                self._rule_on(self._luck.choice([round_, self._luck.choice(self._rounds)]))
            else:
                self._pay(round_, roll_next=self._luck.random() < 0.9)
        dealt = rig.state.casino.round
        turn = dealt and (dealt.number, dealt.shooter, dealt.point)
        truth = round_.number, round_.shooter, round_.point
        agree("Round, shooter and point", table=turn, truth=truth)
        agree("The round in play", table=rig.state.casino.in_play, truth=None)

    def _take_bets(self, last: Round | None) -> Bets:
        rig, luck = self._rig, self._luck
        if last and luck.random() < 0.75:
            rig.tap(commands.RepeatBets())
            bets = dict(last.bets)
        else:
            seats = luck.sample(SEATS, luck.choice([1, 2, 2, 3, 4, 7]))
            bets = {seat: self._bet(seat) for seat in seats}
        if rig.happens("bets undone", 0.02):
            self._bet(luck.choice(SEATS))
            rig.tap(commands.UndoBet())
        if len(bets) > 1 and rig.happens("bets taken down", 0.02):
            rig.tap(commands.ClearBet(bets.popitem()[0]))
        return bets

    def _bet(self, seat: int) -> tuple[int, int]:
        line = 5_00 * self._luck.randint(1, 20)
        doubles = self._luck.choice([0, 1_00 * self._luck.randint(1, 25)])
        self._rig.tap(commands.PlaceBet(seat, line, line, doubles))
        return line, doubles

    def _roll(self, round_: Round) -> None:
        rig, earlier = self._rig, round_.rolls
        called = rig.any_dice() if rig.happens("misreads", 0.01) else None
        faces = rig.throw(called)
        if called and rig.state.casino.payout_unconfirmed:
            faces = called  # only a supervisor could mend it now, and nobody asks
        elif called and ascending(called) != ascending(faces):
            rig.tap(commands.CorrectRoll(faces))
        round_.redeal([*earlier, faces])

    def _pay(self, round_: Round, *, roll_next: bool) -> None:
        rig, unpaid = self._rig, round_.unpaid
        shown = {(each.seat, each.wager.value): each.cents for each in rig.state.casino.payout}
        agree(f"The payout on {round_.rolls} at point {round_.point}", table=shown, truth=unpaid)
        if unpaid:
            rig.tap(commands.Paid(roll_next))
        for (seat, _), cents in unpaid.items():
            rig.books.move(cents, "tray", f"seat:{seat}")
        round_.booked |= unpaid

    def _may_rule_on(self, round_: Round) -> bool:
        return not (round_.void or round_.written_off or self._rig.state.casino.payout_unconfirmed)

    def _rule_on(self, round_: Round) -> None:
        if not self._may_rule_on(round_):
            return
        if self._luck.random() < 0.25:
            self._void(round_)
            return
        was = round_.rolls
        count = len(was) if round_ is self._rounds[-1] else MAX_ROLLS
        rolls = [self._rig.any_dice() for _ in range(count)]
        round_.redeal(rolls)
        if round_.rolls != was:
            self._rig.tap(commands.CorrectRound(round_.number, tuple(rolls), "Misread"))
            self._settle_differences(round_)

    def _void(self, round_: Round) -> None:
        round_.void = True
        self._rig.tap(commands.VoidRound(round_.number, "Irregular"))
        self._settle_differences(round_)

    def _settle_differences(self, round_: Round) -> None:
        rig, owed = self._rig, round_.rebook()
        shown = {each.seat: each.cents for each in rig.state.casino.differences}
        agree(f"The differences on round {round_.number}", table=shown, truth=owed)
        for seat, cents in owed.items():
            how, source = Resolution.PAID if cents > 0 else Resolution.COLLECTED, "tray"
            if rig.happens("write-offs", 0.2):
                how, source = Resolution.WRITTEN_OFF, "written_off"
                round_.written_off = True
            rig.tap(commands.ResolveDifference(round_.number, seat, how))
            rig.books.move(cents, source, f"seat:{seat}")
