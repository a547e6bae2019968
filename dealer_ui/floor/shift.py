"""What the staff are told of the shift: its dice, its cash and its closing count."""

from msgspec import Struct

from controller.floor.events import ShiftClosed
from controller.floor.fairness import FaceTally
from controller.journal.reader import JournalReader
from controller.records.cash import CashBook
from controller.records.history import first_in, tag_of
from controller.records.readings import LATELY_THROWS, ReadingLog, ReadOutcome, has_worsened
from controller.table.replay import events_of
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes


class DiceWatch(Struct):
    rolls: int
    faces: tuple[int, ...]
    doubles: int
    towards_alarm: float


class ThrowsRead(Struct):
    all: dict[str, int]
    """How many `throws`, and how many of each outcome."""

    lately: dict[str, int]
    worse: bool


class ClosingCount(Struct):
    shift: int
    counted_cents: int | None
    variance_cents: int


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("shift", __name__, url_prefix="/floor")
    log = ReadingLog(table.folder)
    routes.before_request(auth.check_signed_in)

    @routes.get("/dice")
    def dice() -> DiceWatch:
        dice_set = table.state.floor.dice
        tally = dice_set.tally if dice_set else FaceTally()
        return DiceWatch(tally.rolls, tally.faces, tally.doubles, tally.towards_alarm)

    @routes.get("/readings")
    def readings() -> ThrowsRead:
        log.catch_up(table.head.seq)
        seen = log.outcomes()
        return ThrowsRead(_count(seen), _count(seen[-LATELY_THROWS:]), has_worsened(seen))

    @routes.get("/cash")
    def cash() -> CashBook:
        book = CashBook()
        with JournalReader(table.folder) as journal:
            for row in journal.each_about(f"shift:{table.state.floor.shifts}"):
                for event in events_of(row):
                    book.enter(row, event)
        return book

    @routes.get("/closing")
    def closing() -> ClosingCount | None:
        """None until the latest shift has been closed."""
        with JournalReader(table.folder) as journal:
            shift = f"shift:{table.state.floor.shifts}"
            row = next(journal.each_about(shift, holding=tag_of(ShiftClosed)), None)
        return _closing(closed) if row and (closed := first_in(row, ShiftClosed)) else None

    return routes


def _closing(closed: ShiftClosed) -> ClosingCount:
    cents = closed.closer_cents if closed.uncounted_cents is None else None
    return ClosingCount(closed.shift, cents, closed.variance_cents)


def _count(outcomes: list[ReadOutcome]) -> dict[str, int]:
    return {kind.value: outcomes.count(kind) for kind in ReadOutcome} | {"throws": len(outcomes)}
