"""Settles each round again, and totals the seats without the ledger's postings."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from controller.dice import ascending
from controller.games.casino import events
from controller.games.casino.differences import Difference
from controller.games.casino.layout import SEATS
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Round, Status, net_by_seat
from controller.games.casino.state import Casino
from controller.games.records import Replayed, require
from controller.house import HouseBasics
from controller.money import ledger
from controller.throw import DiceAccepted


class CasinoRecount:
    def __init__(self, terms_of: Callable[[HouseBasics], CasinoTerms]) -> None:
        self._terms_of = terms_of
        self._won: Counter[int] = Counter()  # by seat, in rounds that are over
        self._written_off_cents = 0
        self._raised: set[Difference] = set()

    def enter(self, event: events.Event, row: Replayed[Casino]) -> None:
        match event:
            case events.RoundBegan(round_):
                self._check_beginning(round_, row)
            case events.Rolled(faces) if row.after.round:
                thrown = [ascending(it.faces) for it in row.events if isinstance(it, DiceAccepted)]
                require(thrown in ([], [faces]), "it settled on other dice")
                _check_settlement(row.after.round, row)
            case events.RoundFinished(round_):
                as_dealt = replace(round_, status=Status.OPEN) == row.before.in_play
                require(as_dealt, f"round {round_.number} is not recorded as it was dealt")
                self._won.update(net_by_seat(round_.results))
            case events.RoundAmended():
                self._enter_amendment(event, row)
            case events.DifferenceResolved(difference):
                # Early journals settled each ruling's differences apart, without netting them.
                known = difference in row.before.differences or difference in self._raised
                require(known, "it settles a difference that no ruling left")
        self._written_off_cents += sum(each.cents for each in events.written_off([event]))

    def balances(self, state: Casino) -> dict[str, int]:
        in_play = net_by_seat(state.in_play.results if state.in_play else ())
        return {
            **{ledger.seat_account(seat): self._won[seat] + in_play[seat] for seat in SEATS},
            ledger.OWED: -sum(each.cents for each in state.differences),
            ledger.WRITTEN_OFF: -self._written_off_cents,
        }

    def _check_beginning(self, round_: Round, row: Replayed[Casino]) -> None:
        repeated = (each.bets for each in row.events if isinstance(each, events.BetsChanged))
        bets, names = next(repeated, row.before.bets), row.before.players
        odds = self._terms_of(row.house).pay_table(round_.point)
        players = {seat: names[seat] for seat in bets if seat in names}
        number = row.before.next_number
        fresh = Round(number, round_.point, round_.shooter, odds, bets, players=players)
        require(round_ == fresh, "the round did not begin on the bets and odds in force")

    def _enter_amendment(self, event: events.RoundAmended, row: Replayed[Casino]) -> None:
        now, was, stood = event.round, event.was, row.before.round
        if not stood or stood.number != was.number:
            stood = events.latest_round(row.past())
        same_odds = (now.number, now.point, now.pay_table) == (was.number, was.point, was.pay_table)
        require(was == stood and same_odds, f"it rules on a round {was.number} that was not dealt")
        _check_settlement(now, row)
        self._raised.update(event.differences)
        if was.status is not Status.OPEN:
            self._won.subtract(net_by_seat(was.results))
        if now.status is not Status.OPEN:
            self._won.update(net_by_seat(now.results))


def _check_settlement(round_: Round, row: Replayed[Casino]) -> None:
    if not row.same_edition:
        return
    void = round_.status is Status.VOID
    dealt = replace(round_, results=()) if void else round_.dealt(round_.rolls)
    as_recorded = dealt.rolls == round_.rolls and Counter(dealt.results) == Counter(round_.results)
    require(as_recorded, f"round {round_.number} was not settled by its pay table")
