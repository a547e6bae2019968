"""The soak's supervisor: voids rounds, corrects rolls and stakes, and settles now or later."""

from collections import defaultdict
from copy import copy

from controller.games.casino import commands
from controller.games.casino.commands import Resolution
from controller.games.casino.game import CASINO
from controller.games.casino.layout import MAX_ROLLS
from controller.games.casino.owed import owed_by_person
from jumpbar.soak.books import agree
from jumpbar.soak.casino.auditor import Bets, Person, Round
from jumpbar.soak.hands import Hands

MOST_LEFT_OPEN = 20


class Rulings:
    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self._open: dict[tuple[int, int], int] = {}  # by round and seat
        self._rounds: dict[int, Round] = {}

    def void(self, round_: Round) -> None:
        if not round_.void and not self._hands.state.of(CASINO).may_be_paid:
            round_.void = True
            self._hands.tap(commands.VoidRound(round_.number, "Irregular"))
            self._rebook(round_)

    def correct(self, round_: Round, *, on_felt: bool) -> None:
        hands, was = self._hands, (round_.rolls, round_.void)
        if hands.state.of(CASINO).may_be_paid:
            return
        rolls = [hands.any_dice() for _ in range(len(round_.rolls) if on_felt else MAX_ROLLS)]
        round_.redeal([*rolls, *round_.third])
        if (round_.rolls, round_.void) != was:
            hands.tap(commands.CorrectRound(round_.number, tuple(rolls), "Misread"))
            self._rebook(round_)

    def restake(self, round_: Round, bets: Bets, seat: int, *, on_felt: bool) -> None:
        """`bets` differ from the round's at `seat`, and perhaps at one that the bet has left."""
        casino, trial = self._hands.state.of(CASINO), copy(round_)
        trial.restake(bets)
        if casino.may_be_paid or round_.void or bets == round_.bets or not (on_felt or trial.over):
            return
        line, doubles = bets.get(seat, (0, 0))
        left = min(round_.bets.keys() - bets.keys() - {seat}, default=None)
        command = commands.CorrectStake(round_.number, seat, line, line, {"doubles": doubles}, left)
        still_paying = bool(round_.unpaid)
        round_.restake(bets)
        self._hands.tap(command)
        self._hands.tally["corrected stakes"] += 1
        self._rebook(round_, still_paying=still_paying)

    def check_who_is_owed(self, seated: dict[int, Person]) -> None:
        """Netted within one person and never across two, and shown at no seat but his own."""
        truth: defaultdict[Person, list[tuple[int, int]]] = defaultdict(list)
        for number, seat in sorted(self._open):
            truth[self._rounds[number].people[seat]].append((number, seat))
        casino = self._hands.state.of(CASINO)
        for owed in owed_by_person(casino):
            parts = sorted((it.round, it.seat) for it in owed.parts)
            person = self._rounds[parts[0][0]].people[parts[0][1]]
            strangers = [part for part in parts if part not in truth[person]]
            agree("Others' differences, netted with his", table=strangers, truth=[])
            # The table forgets a closed shift's seating, and so knows less of its rounds.
            if parts[0][0] >= casino.first_of_shift:
                agree("Who is owed", table=owed.player, truth=person.name)
                sits_at = next((at for at, each in seated.items() if each is person), None)
                agree("Where he sits", table=owed.seat, truth=sits_at)
                agree("His differences", table=parts, truth=truth[person])

    def settle(self) -> None:
        hands = self._hands
        for (number, seat), cents in self._open.items():
            how, source = Resolution.PAID if cents > 0 else Resolution.COLLECTED, "tray"
            if hands.happens("write-offs", 0.2):
                how, source = Resolution.WRITTEN_OFF, "written_off"
                self._rounds[number].written_off[seat] += cents
            hands.tap(commands.ResolveDifference(number, seat, how, cents))
            hands.books.move(cents, source, f"seat:{seat}")
        self._open, self._rounds = {}, {}

    def _rebook(self, round_: Round, *, still_paying: bool = False) -> None:
        hands, self._rounds[round_.number] = self._hands, round_
        for seat, cents in round_.rebook(still_paying=still_paying).items():
            owed = self._open.pop((round_.number, seat), 0) + cents
            back = round_.write_back(seat, owed)
            hands.books.move(back, "written_off", f"seat:{seat}")
            if owed != back:
                self._open[round_.number, seat] = owed - back
        shown = {(it.round, it.seat): it.cents for it in hands.state.of(CASINO).differences}
        agree(
            f"The differences after round {round_.number}'s ruling", table=shown, truth=self._open
        )
        if len(self._open) > MOST_LEFT_OPEN or not hands.happens("differences put off", 0.3):
            self.settle()
