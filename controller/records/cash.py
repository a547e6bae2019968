"""A shift's buy-ins and cash-outs: each one's number, and who took it."""

from datetime import datetime

from msgspec import Struct

from controller.floor import events as floor
from controller.journal.recorded import local_time
from controller.journal.row import Row
from controller.table.messages import Event


class Exchange(Struct):
    """A buy-in or a cash-out. Each kind is numbered from 1 in each shift."""

    number: int
    cents: int
    at: datetime
    taken_by: str
    cancelled: bool = False


class CashBook(Struct):
    buy_ins: list[Exchange] = []
    cash_outs: list[Exchange] = []

    def enter(self, row: Row, event: Event) -> Exchange | None:
        """Give this one shift's events, in order. Gives what the event books or cancels."""
        bought = isinstance(event, floor.BoughtIn | floor.BuyInCancelled)
        listed = self.buy_ins if bought else self.cash_outs
        match event:
            case floor.BoughtIn(cents) | floor.CashedOut(cents):
                listed.append(Exchange(len(listed) + 1, cents, local_time(row), row.actor))
                return listed[-1]
            case floor.BuyInCancelled(number=number) | floor.CashOutCancelled(number=number):
                exchange = listed[(number or len(listed)) - 1]
                exchange.cancelled = True
                return exchange
        return None
