"""The soak's supervisor: voids and corrects rounds, and settles the differences now or later."""

from controller.games.casino import commands
from controller.games.casino.commands import Resolution
from controller.games.casino.game import CASINO
from controller.games.casino.layout import MAX_ROLLS
from jumpbar.games.casino.auditor import Round
from jumpbar.soak.books import agree
from jumpbar.soak.hands import Hands

MOST_LEFT_OPEN = 20


class Rulings:
    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self._open: dict[tuple[int, int], int] = {}  # by round and seat
        self._rounds: dict[int, Round] = {}

    def void(self, round_: Round) -> None:
        if not round_.void and not self._hands.state.of(CASINO).payout_unconfirmed:
            round_.void = True
            self._hands.tap(commands.VoidRound(round_.number, "Irregular"))
            self._rebook(round_)

    def correct(self, round_: Round, *, on_felt: bool) -> None:
        hands, was = self._hands, (round_.rolls, round_.void)
        if hands.state.of(CASINO).payout_unconfirmed:
            return
        rolls = [hands.any_dice() for _ in range(len(round_.rolls) if on_felt else MAX_ROLLS)]
        round_.redeal([*rolls, *round_.third])
        if (round_.rolls, round_.void) != was:
            hands.tap(commands.CorrectRound(round_.number, tuple(rolls), "Misread"))
            self._rebook(round_)

    def settle(self) -> None:
        hands = self._hands
        for (number, seat), cents in self._open.items():
            how, source = Resolution.PAID if cents > 0 else Resolution.COLLECTED, "tray"
            if hands.happens("write-offs", 0.2):
                how, source = Resolution.WRITTEN_OFF, "written_off"
                self._rounds[number].written_off[seat] += cents
            hands.tap(commands.ResolveDifference(number, seat, how))
            hands.books.move(cents, source, f"seat:{seat}")
        self._open, self._rounds = {}, {}

    def _rebook(self, round_: Round) -> None:
        hands, self._rounds[round_.number] = self._hands, round_
        for seat, cents in round_.rebook().items():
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
