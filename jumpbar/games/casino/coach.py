"""Practice's coach: plays the players and the dice, says what the dealer would see, and marks."""

import random
import threading
from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from controller.dice import Roll, ascending
from controller.games.casino.commands import PlaceBet
from controller.games.casino.game import CASINO
from controller.games.casino.layout import name_of
from controller.games.casino.round import Bet, Round, Status, WagerResult
from controller.games.casino.stakes import Limits
from controller.games.game import Phase
from controller.table.order import Order
from controller.table.state import TableState
from controller.table.table import Table
from jumpbar.games.casino.drills import DRILLS, Betting, Drill, Spoilt
from simulators.world import DiceWorld

PLAYERS = 3
MAIN = "main"
_MULTIPLES = range(1, 6)  # of the minimum; each has a key of its own
_OUT_OF_THE_TRAY = "A die jumped out of the tray, and a player put it back."


class Marked(Struct):
    right: bool
    words: str


class Payout(Struct):
    """One for the learner to work out."""

    seat: int
    words: str


class Coaching(Struct):
    """The key to ring is the first of `keys` that can be tapped, once `seat` is open."""

    words: str
    keys: tuple[str, ...] = ()
    seat: int | None = None


class PracticeLesson(Struct):
    """As of the table's `version`. `marks` has a list for each round that is over.

    `tray` is how the dice really lie. In a round that `asks`, a payout is hidden until answered.
    """

    version: int
    rounds: int
    title: str
    briefing: tuple[str, ...]
    marks: list[list[Marked]]
    advice: Coaching
    tray: Roll | None
    asks: bool
    question: Payout | None
    answered: Marked | None


@dataclass
class _Attempt:
    """How one drill is going. Throws and answers are by the index of their roll."""

    drill: Drill
    number: int
    felt: dict[int, Bet]
    news: str
    throws: Counter[int] = field(default_factory=Counter)
    answers: dict[int, Marked] = field(default_factory=dict)
    roll_id: str = ""
    wrong_bets: bool = False
    wrong_dice: str = ""

    def faces(self, index: int) -> Roll:
        """A wrong roll may leave the round owing more than the drill has."""
        return self.drill.rolls[min(index, len(self.drill.rolls) - 1)]

    def spoilt(self, index: int) -> Spoilt | None:
        return self.drill.spoilt.get(index) if self.throws[index] == 1 else None

    def fault_in(self, index: int, entered: Roll) -> str:
        """What is wrong with counting this roll, if anything."""
        if not self.throws[index]:
            return f"Roll {index + 1} was keyed before the dice were thrown."
        if self.spoilt(index) in (Spoilt.COCKED, Spoilt.OFF_THE_TRAY):
            return f"Roll {index + 1} was a bad throw, and it was counted."
        if ascending(entered) != ascending(lying := self.faces(index)):
            return f"Roll {index + 1} lay {_dice(lying)}, and was entered as {_dice(entered)}."
        return ""


class Coach:
    """Call `look` after each turn of the table. Any thread may ask for the lesson, or answer."""

    def __init__(self, table: Table, world: DiceWorld, chance: random.Random) -> None:
        self._table, self._world, self._chance = table, world, chance
        self._terms, self._money = CASINO.terms(table.state.house), table.state.house.money
        self._lock = threading.RLock()
        self._marks: list[list[Marked]] = []
        self._now = self._begin(DRILLS[0], {})

    def look(self) -> TableState:
        with self._lock:
            state, now = self._table.state, self._now
            round_ = state.of(CASINO).round
            if len(self._marks) == len(DRILLS) or not round_ or round_.number < now.number:
                return state
            if round_.status is not Status.OPEN:
                self._marks.append(self._mark(round_))
                if len(self._marks) < len(DRILLS):
                    self._now = self._begin(DRILLS[len(self._marks)], now.felt)
                return self._table.state
            now.wrong_bets |= round_.bets != now.felt
            # Where Paid confirms a reading, a wrong one is no slip until play goes on.
            on_show = self._terms.paid_confirms and state.status.withdrawal and not state.throw
            self._note_dice(round_.rolls[:-1] if on_show else round_.rolls)
            if state.throw and state.throw.roll_id != now.roll_id:
                now.roll_id = state.throw.roll_id
                self._set_dice(len(round_.rolls))
            return state

    def lesson(self) -> PracticeLesson:
        with self._lock:
            state, now = self.look(), self._now
            round_ = state.of(CASINO).in_play
            # The throw in hand, or else the last that counted.
            index = len(round_.rolls) - (state.throw is None) if round_ else -1
            lying = now.throws[index] and state.phase not in (Phase.ROLLING, Phase.SPOILT)
            question = self._to_work_out(state)
            return PracticeLesson(
                version=state.version,
                rounds=len(DRILLS),
                title=now.drill.title,
                briefing=now.drill.briefing,
                marks=[*self._marks],
                advice=self._in_round(state, round_, index) if round_ else self._on_bets(state),
                tray=now.faces(index) if lying and not state.no_roll else None,
                asks=not now.drill.guided,
                question=question and self._question(*question),
                answered=now.answers.get(index),
            )

    def answer(self, cents: int | None) -> None:
        with self._lock:
            if question := self._to_work_out(self.look()):
                round_, win = question
                stake, odds = self._terms_of(round_, win)
                words = f"{stake} at {odds} pays {self._money.write(win.cents)}"
                if cents not in (None, win.cents):
                    words += f", not {self._money.write(cents or 0)}"
                self._now.answers[len(round_.rolls) - 1] = Marked(cents == win.cents, f"{words}.")

    def _begin(self, drill: Drill, before: dict[int, Bet]) -> _Attempt:
        casino = self._table.state.of(CASINO)
        seats = self._chance.sample(range(1, self._terms.seats + 1), k=self._terms.seats)
        felt = dict(before)
        if drill.betting is Betting.CHANGED and len(felt) > 1:
            del felt[max(felt.keys() - {casino.shooter})]
        limits = self._terms.limits(casino.turn_if(felt).point)
        if not felt:
            felt = {seat: self._bet(limits) for seat in sorted(seats[:PLAYERS])}
            felt[max(felt)] = self._bet(limits, side=True)
        for seat, bet in felt.items():
            raises = drill.betting is Betting.CHANGED and seat == min(felt)
            if drill.betting in (Betting.FRESH, Betting.MISKEYED) and before:
                felt[seat] = self._bet(limits, bet, side=seat == min(felt))
            elif raises or bet.stake_cents not in limits.stakes_cents:
                felt[seat] = Bet(self._bet(limits, bet).stake_cents, bet.side_cents)
        news = self._news(felt, before if casino.last_bets == before else {}, drill)
        if drill.betting is Betting.MISKEYED:
            self._key_with_a_slip(felt, limits)
        return _Attempt(drill, casino.next_number, felt, news)

    def _bet(self, limits: Limits, unlike: Bet | None = None, *, side: bool = False) -> Bet:
        wagers = [*self._terms.offered.items()][:side]
        sides = {wager: self._stake(terms.limits) for wager, terms in wagers}
        return Bet(self._stake(limits, unlike.stake_cents if unlike else 0), sides)

    def _stake(self, limits: Limits, unlike: int = 0) -> int:
        usual = (times * limits.min_cents for times in _MULTIPLES)
        stakes = [it for it in usual if it in limits.stakes_cents and it != unlike]
        return self._chance.choice(stakes or [limits.min_cents])

    def _key_with_a_slip(self, felt: dict[int, Bet], limits: Limits) -> None:
        wrong = self._chance.choice([*felt])
        for seat, bet in felt.items():
            cents = self._stake(limits, bet.stake_cents) if seat == wrong else bet.stake_cents
            self._table.submit(Order(PlaceBet(seat, cents, cents, bet.side_cents)))

    def _news(self, felt: dict[int, Bet], before: dict[int, Bet], drill: Drill) -> str:
        if not before or drill.betting in (Betting.FRESH, Betting.MISKEYED):
            return " ".join(["On the felt:", *(self._said(*each) for each in felt.items())])
        news = [self._said(seat, bet) for seat, bet in felt.items() if bet != before.get(seat)]
        news += [f"Seat {seat} has gone home." for seat in before.keys() - felt.keys()]
        if not news:
            return "Everyone leaves the same bets down."
        return " ".join([*news, *["The rest stay as they were."] * (len(news) < len(before))])

    def _said(self, seat: int, bet: Bet) -> str:
        write = self._money.write
        sides = "".join(f", and {write(it)} on {name_of(on)}" for on, it in bet.side_cents.items())
        return f"Seat {seat} bets {write(bet.stake_cents)}{sides}."

    def _set_dice(self, index: int) -> None:
        now = self._now
        now.throws[index] += 1
        needed = 1 + (now.drill.spoilt.get(index) in (Spoilt.COCKED, Spoilt.OFF_THE_TRAY))
        if now.throws[index] > needed:
            now.wrong_dice = now.wrong_dice or f"Roll {index + 1} was good, and was thrown again."
        first, second = now.faces(index)
        self._world.choose((first - 1 if now.spoilt(index) is Spoilt.MISREAD else first, second))
        if now.spoilt(index) is Spoilt.COCKED:
            self._world.cock_next()

    def _note_dice(self, rolls: tuple[Roll, ...]) -> None:
        for index, roll in enumerate(rolls):
            self._now.wrong_dice = self._now.wrong_dice or self._now.fault_in(index, roll)

    def _mark(self, round_: Round) -> list[Marked]:
        now = self._now
        if round_.status is Status.VOID:
            return [Marked(False, "The round was voided.")]
        self._note_dice(round_.rolls)
        bets = Marked(True, "Every bet was keyed as it lay on the felt.")
        if now.wrong_bets or round_.bets != now.felt:
            bets = Marked(False, f"The round began on the wrong bets. {now.news}")
        dice = Marked(not now.wrong_dice, now.wrong_dice or "Every roll was entered as it fell.")
        return [bets, dice, *now.answers.values()]

    def _to_work_out(self, state: TableState) -> tuple[Round, WagerResult] | None:
        """The largest win on show, unless it comes of a roll that is still to be put right."""
        casino, now = state.of(CASINO), self._now
        round_, wins = casino.in_play, [it for it in casino.payout if it.cents > 0]
        if not round_ or not wins or now.drill.guided or len(self._marks) == len(DRILLS):
            return None
        index = len(round_.rolls) - 1
        if index in now.answers or now.fault_in(index, round_.rolls[index]):
            return None
        return round_, max(wins, key=lambda it: it.cents)

    def _terms_of(self, round_: Round, win: WagerResult) -> tuple[str, str]:
        stake = round_.bets[win.seat].stakes[win.wager]
        return self._money.write(stake), str(round_.pay_table.odds(win.wager, round_.outcome))

    def _question(self, round_: Round, win: WagerResult) -> Payout:
        stake, odds = self._terms_of(round_, win)
        words = f"Seat {win.seat} has {stake} on {name_of(win.wager)}, which wins at {odds}."
        if chip := round_.pay_table.round_down_to_cents:
            words += f" This table rounds down to {self._money.write(chip)}."
        return Payout(win.seat, words)

    def _on_bets(self, state: TableState) -> Coaching:
        now, keyed, write = self._now, state.of(CASINO).bets, self._money.write
        if not now.drill.guided:
            return Coaching(now.news)
        if stray := sorted(keyed.keys() - now.felt.keys()):
            words = f"Nobody bets at seat {stray[0]}. Tap the seat, and then No bet."
            return Coaching(words, ("No bet",), stray[0])
        for seat, bet in now.felt.items():
            has, stake = keyed.get(seat, Bet(0)), write(bet.stake_cents)
            if has.stake_cents != bet.stake_cents:
                words = f"Seat {seat} puts {stake} on Jump and {stake} on Out. "
                words += f"Tap seat {seat}, and then {stake}: it goes on both."
                return Coaching(words, (f"Jump and Out {stake}",), seat)
            for wager in self._terms.offered:
                if has.side_cents.get(wager) != (cents := bet.side_cents.get(wager)):
                    name, amount = name_of(wager), write(cents) if cents else "None"
                    words = f"Seat {seat} has {amount if cents else 'nothing'} on {name}, "
                    words += f"a side bet. Tap {amount} in the bottom row."
                    return Coaching(words, (f"{name} {amount}",), seat)
        words = "The seats now match the felt. Say “No more bets”, and tap it: the dice roll."
        return Coaching(words, (MAIN,))

    def _in_round(self, state: TableState, round_: Round, index: int) -> Coaching:
        now = self._now
        if state.phase is Phase.ROLLING:
            return Coaching("The dice are rolling.")
        if state.throw and state.throw.fault:
            return Coaching(state.throw.fault.advice)
        if state.throw and now.spoilt(index) is Spoilt.OFF_THE_TRAY:
            return Coaching(_OUT_OF_THE_TRAY)
        if state.throw:
            return self._guide(
                "The dice have landed.",
                "If the screen has the same dice as the tray, confirm them.",
            )
        if index >= 0 and not state.no_roll and (fault := now.fault_in(index, round_.rolls[index])):
            return self._to_mend(state, index, fault)
        if payout := state.of(CASINO).payout:
            if all(it.cents < 0 for it in payout):
                words = "Take from each seat what its red card shows, then tap Taken."
            else:
                words = "Pay each seat what its card shows. The stake stays. Then tap Paid."
            if not now.drill.guided:
                return Coaching("Read out the call, and settle each seat.")
            return self._guide(" ".join(now.drill.reasons[index:][:1]), words)
        return Coaching("The bets stand, and the shooter is ready.", (MAIN,) * now.drill.guided)

    def _to_mend(self, state: TableState, index: int, fault: str) -> Coaching:
        bad_throw = self._now.spoilt(index) in (Spoilt.COCKED, Spoilt.OFF_THE_TRAY)
        if not self._now.wrong_dice:  # the reading is not confirmed yet
            return Coaching(_OUT_OF_THE_TRAY if bad_throw else "The dice have landed.")
        if state.status.withdrawal is None:
            return Coaching(f"{fault} At a real table, call the supervisor.")
        if bad_throw or not self._now.throws[index]:
            return Coaching(f"{fault} No chips have moved, so tap No roll.", ("No roll",))
        return Coaching(f"{fault} No chips have moved, so key the true dice, and correct it.")

    def _guide(self, seen: str, then: str) -> Coaching:
        return Coaching(f"{seen} {then}", (MAIN,)) if self._now.drill.guided else Coaching(seen)


def _dice(faces: Roll) -> str:
    return "–".join(map(str, faces))
