"""Reports for a supervisor: on the screen, on paper, and as CSV."""

from datetime import date

import msgspec
from flask import Response, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Struct, field

from controller.journal.reader import JournalReader
from controller.records.reports.answer import ReportAnswer, answer
from controller.records.reports.cells import Section, as_csv, text_of
from controller.records.reports.report import Report, day_report, shift_report
from controller.records.reports.sections import for_people, sections
from controller.records.reports.shifts import Shifts, named_day, today_at_table
from controller.refusal import Forbidden, Refused
from controller.table.table import Table
from dealer_ui.web.auth import Auth, NotSignedIn, Signature
from dealer_ui.web.replies import SIGN_IN, Described, Routes, read_json, refusal_response

# A busy shift logs a few hundred. Paper and CSV have every row.
MAX_ROWS_ON_SCREEN = 5000


class Period(Struct, forbid_unknown_fields=True):
    """Gaming days if any is given; else a shift, by default the latest. A day may be `today`."""

    shift: int | None = None
    day: str | None = None
    first: str | None = field(default=None, name="from")
    to: str | None = None


class ScreenRequest(Period):
    approval: Signature | None = None


class ShownSection(Struct):
    title: str
    header: list[str]
    rows: list[list[str]]


class ShownReport(Struct):
    title: str
    shift: int
    first_day: date
    day: date
    today: date
    days: list[date]
    """Every day on which a shift was opened."""

    answer: ReportAnswer
    sections: list[ShownSection]
    """The heading is first, and the log last."""


class _Reports:
    def __init__(self, table: Table, auth: Auth) -> None:
        self._table = table
        self._auth = auth
        self._shifts = Shifts()

    def on_screen(self) -> ShownReport:
        self._auth.actor()
        asked = read_json(ScreenRequest)
        report, blind = self._read(asked, self._auth.supervisor(asked.approval))
        with JournalReader(self._table.folder) as journal:
            shifts = self._shifts.of(journal)
            today = today_at_table(journal, shifts, self._table.clock.now())
        return ShownReport(
            report.title,
            report.shifts[-1].number,
            report.first_day,
            report.day,
            today,
            sorted({it.day for it in shifts}),
            answer(report, blind=blind),
            [_as_text(it, -MAX_ROWS_ON_SCREEN) for it in for_people(report, blind=blind)],
        )

    def on_paper(self) -> str:
        report, blind = self._read_query()
        opening, shown = answer(report, blind=blind), map(_as_text, for_people(report, blind=blind))
        return render_template("report.html", report=report, answer=opening, sections=shown)

    def as_csv(self) -> Response:
        report, blind = self._read_query()
        name = report.title.lower().replace(" ", "-")
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(as_csv(sections(report, blind=blind)), mimetype="text/csv", headers=headers)

    def as_data(self) -> Report:
        report, blind = self._read_query()
        if blind:
            raise Forbidden("The closing count is blind, so ask again once the shift has closed.")
        return report

    def _read_query(self) -> tuple[Report, bool]:
        reader = self._auth.supervisor()
        try:
            period = msgspec.convert(request.args.to_dict(), Period, strict=False)
        except msgspec.ValidationError as error:
            raise Refused(f"Ask for ?shift=3, ?day=2030-01-31 or ?from=…&to=…: {error}.") from error
        return self._read(period, reader)

    def _read(self, period: Period, reader: str) -> tuple[Report, bool]:
        """The report, and whether this reader must be blind to its money."""
        with JournalReader(self._table.folder) as journal:
            shifts = self._shifts.of(journal)
            if first := period.first or period.day:
                today = today_at_table(journal, shifts, self._table.clock.now())
                last = period.to or period.day or "today"
                days = (named_day(text, "A day", today) for text in (first, last))
                report = day_report(journal, shifts, *days)
            else:
                report = shift_report(journal, shifts, period.shift)
        at_the_tray = {*report.shifts[-1].dealers, self._table.state.floor.dealer}
        return report, report.awaits_blind_count and reader in at_the_tray


def _as_text(section: Section, from_row: int = 0) -> ShownSection:
    rows = [[text_of(cell) for cell in row] for row in section.rows[from_row:]]
    return ShownSection(section.title, [*section.header], rows)


def _refusal_page(refusal: Refused) -> ResponseReturnValue:
    """Print and CSV are links, so a browser shows their refusals as they come."""
    status = 401 if isinstance(refusal, NotSignedIn) else refusal_response(refusal).status_code
    advice = "Sign in as a supervisor, and open the report again." if status in (401, 403) else ""
    return render_template("report-refused.html", problem=advice or refusal), status


def blueprint(table: Table, auth: Auth) -> Routes:
    routes, reports = Routes("reports", __name__, url_prefix="/floor"), _Reports(table, auth)

    @routes.post("/report")
    def on_screen() -> ShownReport:
        return reports.on_screen()

    links = Routes("links", __name__)
    links.add_url_rule("/report.html", view_func=reports.on_paper)
    links.add_url_rule("/report.csv", view_func=reports.as_csv)
    links.register_error_handler(Refused, _refusal_page)
    routes.register_blueprint(links)
    return routes


def api_blueprint(table: Table, auth: Auth) -> Routes:
    routes, reports = Routes("report", __name__), _Reports(table, auth)
    refusals = {
        403: "This is no supervisor, or one who has dealt a shift that is yet to be counted.",
        422: "There is no such shift or day.",
    }

    @Described(
        "A report on a shift or on gaming days",
        "As `jumpbar report --json` prints it.",
        SIGN_IN | refusals,
        query=Period,
    )
    @routes.get("/api/v1/report")
    def report() -> Report:
        return reports.as_data()

    return routes
