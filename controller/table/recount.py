"""Works out each settlement again, and totals the accounts without the ledger's postings."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from controller import ledger
from controller.backgammon import events as backgammon
from controller.backgammon.stakes import score_game, score_settlement
from controller.backgammon.state import Cube, Result, Sitting
from controller.casino import events as casino
from controller.casino.commands import Resolution
from controller.casino.events import latest_round
from controller.casino.layout import SEATS
from controller.casino.round import Round, Status, net_by_seat
from controller.dice import ascending
from controller.floor import events as floor
from controller.floor.state import count_cents
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.table import history
from controller.table.evolve import transfers
from controller.table.messages import Event
from controller.table.state import TableState
from controller.table.throw import DiceAccepted


class Unbalanced(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unbalanced(otherwise)


class Recount:
    def __init__(self, journal: JournalReader) -> None:
        self._journal = journal
        self._seats_won: Counter[int] = Counter()  # in rounds that are over
        self._players_won: Counter[int] = Counter()  # in sittings that are closed
        self._banked_cents = 0  # what the tray would hold if nobody had won or lost

    def enter(
        self, row: Row, events: Sequence[Event], before: TableState, after: TableState
    ) -> None:
        """Raises Unbalanced, saying why, unless this row's money is right."""
        posted = [t for each in events if isinstance(each, ledger.Posted) for t in each.transfers]
        settled = [t for each in events for t in transfers(each) if t.cents]
        _require(posted == settled, "its postings are not the amounts that it settled")
        for event in events:
            if isinstance(event, casino.Event):
                self._enter_casino(row, event, before, after)
            elif isinstance(event, DiceAccepted):
                rolled = [each.faces for each in events if isinstance(each, casino.Rolled)]
                _require(rolled in ([], [ascending(event.faces)]), "it settled on other dice")
            elif isinstance(event, floor.Event):
                self._enter_floor(event)
            elif isinstance(event, backgammon.Event) and before.sitting:
                self._enter_backgammon(event, before.sitting)
        if posted or any(isinstance(each, casino.RoundAmended) for each in events):
            self._check_accounts(after)
        if before.floor.shift_open and not after.floor.shift_open:
            _require(not after.tray_cents, "the variance is not the count less the books")

    def _enter_casino(
        self, row: Row, event: casino.Event, before: TableState, after: TableState
    ) -> None:
        match event:
            case casino.RoundBegan(round_):
                odds = before.house.casino.pay_table(round_.point)
                fresh = Round(
                    before.casino.next_number,
                    round_.point,
                    round_.shooter,
                    odds,
                    before.casino.bets,
                )
                _require(round_ == fresh, "the round did not begin on the bets and odds in force")
            case casino.Rolled() if after.casino.round:
                _check_settlement(after.casino.round)
            case casino.RoundFinished(round_):
                as_dealt = replace(round_, status=Status.OPEN) == before.casino.in_play
                _require(as_dealt, f"round {round_.number} is not recorded as it was dealt")
                self._seats_won.update(net_by_seat(round_.results))
            case casino.RoundAmended():
                self._enter_amendment(row, event, before)
            case casino.DifferenceResolved(difference, Resolution.WRITTEN_OFF):
                self._banked_cents += difference.cents

    def _enter_amendment(self, row: Row, event: casino.RoundAmended, before: TableState) -> None:
        now, was, stood = event.round, event.was, before.casino.round
        if not stood or stood.number != was.number:
            rows = (each for each in self._journal.about(row.subject) if each.seq < row.seq)
            stood = latest_round(e for each in rows for e in history.events_of(each))
        same_bets = replace(now, rolls=was.rolls, results=was.results, status=was.status) == was
        _require(was == stood and same_bets, f"it rules on a round {was.number} that was not dealt")
        _check_settlement(now)
        if was.status is not Status.OPEN:
            self._seats_won.subtract(net_by_seat(was.results))
        if now.status is not Status.OPEN:
            self._seats_won.update(net_by_seat(now.results))

    def _enter_floor(self, event: floor.Event) -> None:
        match event:
            case floor.ShiftOpened(count=count) | floor.Filled(count=count):
                self._banked_cents += count_cents(count)
            case floor.Credited(count=count):
                self._banked_cents -= count_cents(count)
            case floor.BoughtIn(cents):
                self._banked_cents -= cents
            case floor.BuyInCancelled(cents):
                self._banked_cents += cents
            case floor.ShiftClosed(count=count, variance_cents=variance_cents):
                self._banked_cents += variance_cents - count_cents(count)

    def _enter_backgammon(self, event: backgammon.Event, sitting: Sitting) -> None:
        match event:
            case backgammon.GameEnded(game, result):
                _check_result(sitting, game, result)
            case backgammon.GamePaid(game, result):
                as_ended = sitting.game and sitting.game.result == result
                _require(as_ended, f"game {game} was not paid as it ended")
            case backgammon.ResultCorrected(game, was, now):
                _require(sitting.sheet[game - 1].result == was, f"game {game} had another result")
                if now:
                    _check_result(sitting, game, now)
            case backgammon.SittingClosed(net_cents):
                _require(net_cents == sitting.net_cents, "the sitting's total is not its games'")
                self._players_won.update(dict(enumerate(net_cents)))

    def _check_accounts(self, state: TableState) -> None:
        in_play = net_by_seat(state.casino.in_play.results if state.casino.in_play else ())
        due = {ledger.seat_account(seat): self._seats_won[seat] + in_play[seat] for seat in SEATS}
        for player, cents in enumerate(state.sitting.net_cents if state.sitting else (0, 0)):
            due[ledger.player_account(player)] = self._players_won[player] + cents
        due[ledger.OWED] = -sum(each.cents for each in state.casino.differences)
        due[ledger.TRAY] = self._banked_cents - sum(due.values())
        for account, cents in due.items():
            if state.balances.get(account, 0) != cents:
                raise Unbalanced(f"the account {account} is not what the play adds up to")


def _check_settlement(round_: Round) -> None:
    dealt = (
        replace(round_, results=()) if round_.status is Status.VOID else round_.dealt(round_.rolls)
    )
    as_recorded = dealt.rolls == round_.rolls and Counter(dealt.results) == Counter(round_.results)
    _require(as_recorded, f"round {round_.number} was not settled by its pay table")


def _check_result(sitting: Sitting, game: int, result: Result) -> None:
    if result.ending == "ruling" or sitting.game is None:
        cube = Cube(result.cube, result.winner if result.cube > 1 else None)
    else:
        cube = sitting.game.cube
    if result.ending == "settlement":
        due = score_settlement(sitting.terms, result.winner, cube, result.gross_cents)
    else:
        at_its_start = replace(sitting, sheet=sitting.sheet[: game - 1])
        due = score_game(at_its_start, result.winner, result.ending, result.level, cube)
    _require(result == due, f"game {game} was not settled on the sitting's terms")
