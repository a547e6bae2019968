"""Reports for a supervisor: on the screen, on paper, and as CSV."""

from datetime import date

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Struct

from controller.journal.reader import JournalReader
from controller.records.reports.report import Report, day_report, shift_report
from controller.records.reports.sections import Section, as_csv, sections, text_of
from controller.records.reports.shifts import Shifts
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signature
from dealer_ui.web.replies import json_response, read_json

# A busy shift of keyed dice logs about a thousand. Paper and CSV have every row.
MAX_ROWS_ON_SCREEN = 5000


class Period(Struct, forbid_unknown_fields=True):
    """A gaming day if one is given; else a shift, by default the latest."""

    shift: int | None = None
    day: date | None = None


class ScreenRequest(Period):
    approval: Signature | None = None


class _Reports:
    def __init__(self, table: Table, auth: Auth) -> None:
        self._table = table
        self._auth = auth
        self._shifts = Shifts()

    def on_screen(self) -> Response:
        self._auth.actor()
        asked = read_json(ScreenRequest)
        report, laid_out = self._read(asked, self._auth.supervisor(asked.approval))
        shown = {
            section.title: _as_text(section._replace(rows=section.rows[-MAX_ROWS_ON_SCREEN:]))
            for section in laid_out
        }
        with JournalReader(self._table.folder) as journal:
            days = sorted({shift.day for shift in self._shifts.of(journal)})
        about = {"title": report.title, "shift": report.shifts[-1].number, "day": report.day}
        return json_response(about | {"days": days, "sections": shown})

    def on_paper(self) -> str:
        report, laid_out = self._read_query()
        shown = [_as_text(section) for section in laid_out]
        return render_template("report.html", report=report, sections=shown)

    def as_csv(self) -> Response:
        report, laid_out = self._read_query()
        name = report.title.lower().replace(" ", "-")
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(as_csv(laid_out), mimetype="text/csv", headers=headers)

    def _read_query(self) -> tuple[Report, list[Section]]:
        reader = self._auth.supervisor()
        try:
            period = msgspec.convert(request.args.to_dict(), Period, strict=False)
        except msgspec.ValidationError as error:
            raise Refused(f"Ask for ?shift=3 or ?day=2030-01-31: {error}.") from error
        return self._read(period, reader)

    def _read(self, period: Period, reader: str) -> tuple[Report, list[Section]]:
        with JournalReader(self._table.folder) as journal:
            shifts = self._shifts.of(journal)
            if period.day:
                report = day_report(journal, shifts, period.day)
            else:
                report = shift_report(journal, shifts, period.shift)
        dealers = {self._table.state.floor.dealer, *(line.dealer for line in report.dealers)}
        blind = report.figures.closer_cents is None and reader in dealers
        return report, sections(report, blind=blind)


def _as_text(section: Section) -> dict[str, object]:
    rows = [[text_of(cell) for cell in row] for row in section.rows]
    return {"title": section.title, "header": section.header, "rows": rows}


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes, reports = Blueprint("reports", __name__), _Reports(table, auth)
    routes.add_url_rule("/report", view_func=reports.on_screen, methods=["POST"])
    routes.add_url_rule("/report.html", view_func=reports.on_paper)
    routes.add_url_rule("/report.csv", view_func=reports.as_csv)
    return routes
