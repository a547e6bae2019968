"""Checks each row's money, and totals the accounts without the ledger's postings."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from controller.floor import events as floor
from controller.floor.state import count_cents
from controller.games.records import Replayed, Unbalanced, require
from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.money import ledger
from controller.table.evolve import transfers
from controller.table.messages import Event, game_of
from controller.table.replay import events_of
from controller.table.state import TableState


class TableRecount:
    def __init__(self, journal: JournalReader) -> None:
        self._journal = journal
        self._games = {game: game.records.recount() for game in GAMES.values()}
        self._banked_cents = 0  # what the tray would hold if nobody had won or lost

    def enter(
        self, row: Row, events: Sequence[Event], before: TableState, after: TableState
    ) -> None:
        """Raises Unbalanced, saying why, unless this row's money is right."""
        posted = [t for each in events if isinstance(each, ledger.Posted) for t in each.transfers]
        settled = [t for each in events for t in transfers(each) if t.cents]
        require(posted == settled, "its postings are not the amounts that it settled")
        withdrew = False
        for event in events:
            if game := game_of(event):
                same_edition = before.editions.get(game.name, 1) == game.edition
                states, past = (before.of(game), after.of(game)), partial(self._past, row)
                replayed = Replayed(events, *states, before.house, same_edition, past)
                self._games[game].enter(event, replayed)
                withdrew = withdrew or isinstance(event, game.withdrawals)
            elif isinstance(event, floor.Event):
                self._enter_floor(event)
        if posted or withdrew:
            self._check_accounts(after)
        if before.floor.shift_open and not after.floor.shift_open:
            require(not after.tray_cents, "the variance is not the count less the books")

    def _past(self, row: Row) -> list[Event]:
        earlier = (each for each in self._journal.about(row.subject) if each.seq < row.seq)
        return [event for each in earlier for event in events_of(each)]

    def _enter_floor(self, event: floor.Event) -> None:
        match event:
            case floor.ShiftOpened(count=count) | floor.Filled(count=count):
                self._banked_cents += count_cents(count)
            case floor.Credited(count=count):
                self._banked_cents -= count_cents(count)
            case floor.BoughtIn(cents) | floor.CashOutCancelled(cents):
                self._banked_cents -= cents
            case floor.BuyInCancelled(cents) | floor.CashedOut(cents):
                self._banked_cents += cents
            case floor.ShiftClosed():
                self._banked_cents += event.variance_cents - event.closer_cents

    def _check_accounts(self, state: TableState) -> None:
        due: Counter[str] = Counter()
        for game, recount in self._games.items():
            due.update(recount.balances(state.of(game)))
        due[ledger.TRAY] = self._banked_cents - due.total()
        for account, cents in due.items():
            if state.balances.get(account, 0) != cents:
                raise Unbalanced(f"the account {account} is not what the play adds up to")
