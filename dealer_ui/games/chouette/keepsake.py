"""A chouette as the players take it home: its score sheet and payments in words, and its moves."""

from functools import partial

from controller.games.chouette import wording
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.payments import fewest_payments
from controller.games.chouette.state import Chouette, Line
from controller.games.chouette.transcript import export_mat
from controller.journal.reader import JournalReader
from controller.money.amounts import as_money, signed_money
from controller.records.history import each_row
from dealer_ui.games.backgammon.archive import Sheet, SheetLine, Source
from dealer_ui.games.chouette.past import PastChouette

NAMES_ON_A_PHONE = 4  # more columns than this scroll sideways


def _sheet(journal: JournalReader, number: int) -> Sheet:
    chouette = PastChouette(journal, number).sheet()
    notes = [
        wording.settled(it.leaver, it.payments) for it in chouette.settlings if not it.cancelled
    ]
    if len(chouette.names) > NAMES_ON_A_PHONE:
        notes.insert(0, f"In all: {wording.amounts(chouette.won_cents)}")
    if unpaid := wording.payments(fewest_payments(chouette.balance_cents)):
        notes.append(f"Still to settle: {', '.join(unpaid)}")
    return Sheet(
        title=f"Chouette {number}",
        terms=f"{as_money(chouette.terms.stake_cents)} a point",
        names=chouette.names,
        lines=[_line(chouette, line) for line in chouette.sheet],
        totals=list(map(signed_money, chouette.won_cents.values())),
        notes=[f"{note}." for note in notes],
    )


def _line(chouette: Chouette, line: Line) -> SheetLine:
    net = line.net_cents if line.results else {}
    cells = [signed_money(net[name]) if name in net else "" for name in chouette.names]
    words = f"{line.lineup.box} v {line.lineup.captain}" + " (corrected)" * line.corrected
    return SheetLine(line.game, words if line.results else "Void", cells)


def _mat(journal: JournalReader, number: int, *, as_played: bool = False) -> str:
    return export_mat(each_row(journal, CHOUETTE, number), as_played=as_played)


SOURCE = Source(CHOUETTE, _sheet, _mat, partial(_mat, as_played=True))
