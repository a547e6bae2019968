"""A two-handed sitting as the players take it home: its score sheet in words, and its moves."""

from functools import partial

from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.state import Line, Result, Sitting
from controller.games.backgammon.transcript.export import export_mat
from controller.journal.reader import JournalReader
from controller.money.amounts import as_money, signed_money
from controller.records.history import each_row
from controller.refusal import Refused
from dealer_ui.games.backgammon.archive import Sheet, SheetLine, Source
from dealer_ui.games.backgammon.past import PastSitting

_ENDINGS = {"resignation": "resigned", "ruling": "ruled", "time": "on time"}


def _sheet(journal: JournalReader, number: int) -> Sheet:
    sitting = PastSitting(journal, number).sheet()
    if sitting is None:
        raise Refused(f"There is no sitting {number}.")
    stake, length = sitting.terms.stake_cents, sitting.terms.options.match_length
    if length:
        terms = f"Match to {length}" + (f" for {as_money(stake)}" if stake else "")
        totals = list(map(str, sitting.score))
    else:
        terms, totals = f"{as_money(stake)} a point", list(map(signed_money, sitting.net_cents))
    winner = sitting.names[sitting.score.index(max(sitting.score))]
    return Sheet(
        title=" v ".join(sitting.names),
        terms=terms,
        names=sitting.names,
        lines=[_line(sitting, line) for line in sitting.sheet],
        totals=totals,
        notes=[f"{winner} wins the match."] if sitting.match_won else [],
    )


def _line(sitting: Sitting, line: Line) -> SheetLine:
    result = line.result
    if result is None:
        return SheetLine(line.game, "Void", ["", ""])
    if sitting.terms.options.match_length:
        cells = [f"+{result.points}" if player == result.winner else "" for player in (0, 1)]
    else:
        cells = [signed_money(result.net_cents(player)) for player in (0, 1)]
    return SheetLine(line.game, _ending(result) + " (corrected)" * line.corrected, cells)


def _ending(result: Result) -> str:
    if result.ending == "settlement":
        return "Settled"
    if not result.multiplier:
        return "Lost on time"
    level = "dropped" if result.ending == "drop" else result.level
    parts = level, f"cube {result.cube}" * (result.cube > 1), _ENDINGS.get(result.ending)
    return ", ".join(filter(None, parts)).capitalize()


def _mat(journal: JournalReader, number: int, *, as_played: bool = False) -> str:
    return export_mat(each_row(journal, BACKGAMMON, number), as_played=as_played)


SOURCE = Source(BACKGAMMON, _sheet, _mat, partial(_mat, as_played=True))
