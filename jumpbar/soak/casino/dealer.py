"""Casino rounds, with misreads, voids, corrections, and players who come and go."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from controller.dice import ascending
from controller.games.casino import commands
from controller.games.casino.game import CASINO
from controller.games.casino.layout import SEATS
from controller.games.casino.paytable import DEFAULT_TERMS, CasinoTerms
from controller.games.casino.round import Bet
from controller.games.casino.stakes import Limits
from controller.throw import ArmRoll, NoRoll
from jumpbar.soak.books import agree
from jumpbar.soak.casino.auditor import Bets, Person, Round, next_round
from jumpbar.soak.casino.rulings import Rulings
from jumpbar.soak.dealer import GameDealer, Venue
from jumpbar.soak.hands import Hands

if TYPE_CHECKING:
    from simulators.felt import SimulatedFelt

ROUNDS_OPEN_TO_RULINGS = 300
LONGEST_SHIFT_ROUNDS = 320


def rounding_terms(chip_cents: int) -> CasinoTerms:
    """The default odds, at stakes of which some are paid exactly and the rest rounded down."""
    line = Limits(2 * chip_cents, 200 * chip_cents, chip_cents)
    points = tuple(replace(point, limits=line) for point in DEFAULT_TERMS.points)
    side = Limits(chip_cents, 50 * chip_cents, chip_cents)
    side_bets = {wager: replace(it, limits=side) for wager, it in DEFAULT_TERMS.side_bets.items()}
    return replace(
        DEFAULT_TERMS, points=points, side_bets=side_bets, round_down_to_cents=chip_cents
    )


class CasinoDealer(GameDealer):
    game = CASINO

    def __init__(self, hands: Hands) -> None:
        super().__init__(hands)
        self._rounds: deque[Round] = deque(maxlen=ROUNDS_OPEN_TO_RULINGS)
        self._rulings = Rulings(hands)
        self._seated: dict[int, Person] = {}
        self._names = (f"Player {number}" for number in count(1))

    @classmethod
    def terms_at(cls, venue: Venue) -> CasinoTerms:
        return rounding_terms(min(venue.house.chips_cents)) if venue.rounds_down else DEFAULT_TERMS

    @property
    def _terms(self) -> CasinoTerms:
        return CASINO.terms(self._hands.state.house)

    def deal_shift(self, rounds_left: int) -> Iterator[None]:
        tally, self._seated = self._hands.tally, {seat: Person() for seat in SEATS}
        # The first shifts are brief, so that a short run has several.
        length = self._luck.randint(1, min(20 * tally["shifts"], LONGEST_SHIFT_ROUNDS))
        for dealt in range(min(length, rounds_left)):
            self._deal_round(tally["rounds"] + 1, opens_shift=dealt == 0)
            tally["rounds"] += 1
            yield
        self._rulings.settle()

    def _deal_round(self, number: int, *, opens_shift: bool) -> None:
        hands, last = self._hands, None if opens_shift else self._rounds[-1]
        passed = bool(last and last.next_point) and hands.happens("passes", 0.1)
        if passed:
            hands.tap(commands.PassDice())
        left = self._change_hands() if hands.happens("seats that change hands", 0.1) else None
        self._rulings.check_who_is_owed(self._seated)
        chip = hands.chip_cents if self._terms.round_down_to_cents else 1
        passed |= last is not None and left == last.shooter
        round_ = next_round(number, last, self._take_bets(last, left), chip, passed=passed)
        round_.people = dict(self._seated)
        self._rounds.append(round_)
        if hands.happens("stakes looked at before the roll", 0.02):
            hands.tap(ArmRoll())
            self._restake(round_)
        while not round_.over:
            self._roll(round_)
            sure = not hands.state.of(CASINO).may_be_paid
            if hands.happens("stakes looked at before paying", 0.02):
                self._restake(round_)
                self._pay(round_, roll_next=False)
            elif sure and hands.happens("voids", 0.01):
                self._rulings.void(round_)
            elif sure and hands.happens("no-rolls after Confirm", 0.01):
                hands.tap(NoRoll("Cocked die", last=True))
                round_.rolls = round_.rolls[:-1]
                round_.third = []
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
        hands.wait_for_felt()

    def _change_hands(self) -> int:
        seat = self._luck.choice(SEATS)
        self._hands.tap(commands.LeaveSeat(seat))
        self._seated[seat] = person = Person(self._luck.choice([None, next(self._names)]))
        if person.name:
            self._hands.tap(commands.NameSeat(seat, person.name))
        return seat

    def _take_bets(self, last: Round | None, left: int | None) -> Bets:
        hands, luck = self._hands, self._luck
        bets = {seat: bet for seat, bet in last.bets.items() if seat != left} if last else {}
        if hands.felt:
            return self._lay_chips(hands.felt, bets)
        if bets and luck.random() < 0.75:
            hands.tap(commands.RepeatBets())
        else:
            seats = luck.sample(SEATS, luck.choice([1, 2, 2, 3, 4, 7]))
            bets = {seat: self._bet(seat) for seat in seats}
        if hands.happens("bets undone", 0.02):
            self._bet(luck.choice(SEATS))
            hands.tap(commands.UndoBet())
        if hands.happens("leavings and passes undone", 0.02):
            hands.tap(luck.choice([commands.LeaveSeat(luck.choice(SEATS)), commands.PassDice()]))
            hands.tap(commands.UndoBet())
        if len(bets) > 1 and hands.happens("bets taken down", 0.02):
            hands.tap(commands.ClearBet(bets.popitem()[0]))
        return bets

    def _lay_chips(self, felt: "SimulatedFelt", last: Bets) -> Bets:
        """The camera may be unsure of a seat, and is then overruled. It may never be wrong."""
        hands, luck = self._hands, self._luck
        bets = last | {seat: self._any_bet() for seat in luck.sample(SEATS, luck.randint(1, 3))}
        felt.lay(
            {at: Bet(it, {"doubles": side} if side else {}) for at, (it, side) in bets.items()}
        )
        hands.wait_for_felt()
        if (seen := hands.state.of(CASINO).felt) is not None:
            for spot in felt.stage.places:
                read = seen.get(spot.seat, {}).get(spot.wager, 0)
                hands.tally["spots read" if isinstance(read, int) else "spots unsure"] += 1
                if isinstance(read, int):
                    agree(f"{spot}", table=read, truth=felt.cents_on(spot))
        hands.release()
        # One at a time, since a restart after any tap takes the camera's bets down.
        while keys := felt.to_key(hands.state):
            hands.tap(keys[0])
        return bets

    def _any_bet(self) -> tuple[int, int]:
        luck, terms = self._luck, self._terms
        line = luck.choice(terms.limits(1).stakes_cents)
        return line, luck.choice([0, luck.choice(terms.side_bets["doubles"].limits.stakes_cents)])

    def _bet(self, seat: int) -> tuple[int, int]:
        line, doubles = self._any_bet()
        self._hands.tap(commands.PlaceBet(seat, line, line, {"doubles": doubles}))
        return line, doubles

    def _restake(self, round_: Round) -> None:
        """A wrong amount or a missed bet; or else a wrong seat, or a bet that was never made."""
        luck, bets = self._luck, dict(round_.bets)
        seat = luck.choice(SEATS)
        if luck.random() < 0.6:
            bets[seat] = self._any_bet()
        elif seat not in bets:
            bets[seat] = bets.pop(luck.choice([*bets]))
        elif len(bets) > 1:
            del bets[seat]
        self._rulings.restake(round_, bets, seat, on_felt=round_ is self._rounds[-1])

    def _roll(self, round_: Round) -> None:
        hands, earlier = self._hands, round_.rolls
        called = hands.any_dice() if hands.happens("misreads", 0.01) else None
        faces = hands.throw(called)
        if called and hands.state.of(CASINO).may_be_paid:
            faces = called  # only a supervisor could mend it now, and nobody asks
        elif called and ascending(called) != ascending(faces):
            hands.tap(commands.CorrectRoll(faces))
        round_.redeal([*earlier, faces])

    def _pay(self, round_: Round, *, roll_next: bool) -> None:
        hands, unpaid = self._hands, round_.unpaid
        hands.wait_for_felt()
        if hands.state.of(CASINO).late_chips:
            hands.tally["late chips shown"] += 1
            hands.tap(commands.LetBetsStand())
        shown = {(each.seat, each.wager): each.cents for each in hands.state.of(CASINO).payout}
        agree(f"The payout on {round_.rolls} at point {round_.point}", table=shown, truth=unpaid)
        if unpaid:
            hands.tap(commands.Paid(roll_next))
        for (seat, _), cents in unpaid.items():
            hands.books.move(cents, "tray", f"seat:{seat}")
        round_.booked |= unpaid

    def _rule_on(self, round_: Round) -> None:
        # A second ruling soon after the first is what finds open differences and write-offs.
        for _ in range(self._luck.choice([1, 1, 2, 3])):
            if self._luck.random() < 0.25:
                self._rulings.void(round_)
            elif self._luck.random() < 0.4:
                self._restake(round_)
            else:
                self._rulings.correct(round_, on_felt=round_ is self._rounds[-1])
            self._rulings.check_who_is_owed(self._seated)
