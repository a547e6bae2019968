"""Which chips each event moves."""

from collections.abc import Iterable

from controller.games.casino import events
from controller.games.casino.commands import Resolution
from controller.games.casino.round import WagerResult
from controller.money import ledger
from controller.money.ledger import Transfer, seat_account, transfer


def transfers(event: events.Event) -> list[Transfer]:
    match event:
        case events.Rolled(results=results):
            return _from_tray(results, sign=1)
        case events.RollWithdrawn(results=results):
            return _from_tray(results, sign=-1)
        case events.RoundAmended():
            return [
                *_from_tray(event.withdrawn, sign=-1),
                *_from_tray(event.payout, sign=1),
                *(transfer(ledger.OWED, seat_account(d.seat), d.cents) for d in event.differences),
                *(transfer(ledger.WRITTEN_OFF, ledger.OWED, d.cents) for d in event.written_back),
            ]
        case events.DifferenceResolved(difference, how):
            source = ledger.WRITTEN_OFF if how is Resolution.WRITTEN_OFF else ledger.TRAY
            return [transfer(source, ledger.OWED, difference.cents)]
    return []


def _from_tray(results: Iterable[WagerResult], *, sign: int) -> list[Transfer]:
    return [transfer(ledger.TRAY, seat_account(each.seat), sign * each.cents) for each in results]
