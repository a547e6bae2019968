"""The pit's routes. They only read, and show nothing before a manager has signed in."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from flask import Flask, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from controller.pit import access, totals
from controller.pit.link import Database, Unreachable, connect
from controller.pit.totals import PitPeriod, PitReport, PitTotals, TableLine
from controller.refusal import Forbidden, Refused
from dealer_ui.pit.chart import Chart, chart
from dealer_ui.pit.sessions import ManagerSessions
from dealer_ui.web.app import bare_app
from dealer_ui.web.origins import OriginGuard

COOKIE = "jumpbar-pit"


class TableGroup(NamedTuple):
    """The tables whose money may be added up: live or simulated, in one currency."""

    lines: list[TableLine]
    totals: PitTotals
    chart: Chart


def create_app(url: str, day_starts: time, hosts: Iterable[str] = ()) -> Flask:
    pages = _Pages(url, day_starts)
    app = bare_app()
    app.before_request(OriginGuard(hosts))
    app.add_url_rule("/", view_func=pages.day)
    app.add_url_rule("/report.csv", view_func=pages.as_csv)
    app.add_url_rule("/sign-in", view_func=pages.sign_in, methods=["GET", "POST"])
    app.add_url_rule("/sign-out", view_func=pages.sign_out, methods=["POST"])
    app.register_error_handler(Refused, _trouble)
    app.jinja_env.filters.update(percent=totals.percent, ago=_ago)
    return app


class _Pages:
    def __init__(self, url: str, day_starts: time) -> None:
        self._url = url
        self._day_starts = day_starts
        self._sessions = ManagerSessions()

    @contextmanager
    def _for_manager(self) -> Iterator[tuple[Database, str]]:
        """Anyone else is sent to sign in. A stranger costs the database no connection."""
        token = request.cookies.get(COOKIE, "")
        if self._sessions.knows(token):
            with connect(self._url) as db:
                if manager := self._sessions.who(token, access.managers(db)):
                    yield db, manager
                    return
        abort(redirect("/sign-in", 303))

    def day(self) -> ResponseReturnValue:
        with self._for_manager() as (db, manager):
            today = totals.today(self._day_starts)
            day = _asked_day("day") or today
            period = PitPeriod.of_days(day, day, self._day_starts)
            sections = _sections(db, totals.report(db, period), period)
        return render_template(
            "pit/day.html",
            manager=manager,
            day=day,
            earlier=day - timedelta(1),
            later=day + timedelta(1) if day < today else None,
            period=period,
            sections=sections,
            now=datetime.now(),
        )

    def as_csv(self) -> ResponseReturnValue:
        with self._for_manager() as (db, _):
            first = _asked_day("day") or totals.today(self._day_starts)
            period = PitPeriod.of_days(first, _asked_day("to") or first, self._day_starts)
            text = totals.as_csv(totals.report(db, period), period)
        headers = {"Content-Disposition": f'attachment; filename="pit-{first}.csv"'}
        return Response(text, mimetype="text/csv", headers=headers)

    def sign_in(self) -> ResponseReturnValue:
        if request.method != "POST":
            return render_template("pit/sign-in.html")
        name, password = request.form.get("name", "").strip(), request.form.get("password", "")
        try:
            with connect(self._url) as db:
                managers = access.managers(db)
            token = self._sessions.sign_in(name, password, managers)
        except Forbidden as refusal:
            return render_template("pit/sign-in.html", name=name, problem=refusal), 403
        except Refused:
            # A stranger is not told where the database is.
            problem = "The pit's database is not answering. Try again in a moment."
            return render_template("pit/sign-in.html", name=name, problem=problem), 503
        response = redirect("/", 303)
        response.set_cookie(COOKIE, token, httponly=True, samesite="Lax")
        return response

    def sign_out(self) -> ResponseReturnValue:
        self._sessions.sign_out(request.cookies.get(COOKIE, ""))
        return redirect("/sign-in", 303)


def _asked_day(key: str) -> date | None:
    try:
        return date.fromisoformat(request.args[key]) if key in request.args else None
    except ValueError:
        raise Refused("Write the day as YYYY-MM-DD.") from None


def _sections(db: Database, report: PitReport, period: PitPeriod) -> list[TableGroup]:
    sections = []
    for sums in report.totals:
        lines = sorted(report.lines_in(sums), key=lambda it: (not it.alarmed, not it.concerns))
        course = totals.course(db, period, sums)
        sections.append(TableGroup(lines, sums, chart(course, period, sums.money)))
    return sections


def _trouble(refusal: Refused) -> ResponseReturnValue:
    statuses = {Unreachable: 503, Forbidden: 403}
    return render_template("pit/trouble.html", problem=refusal), statuses.get(type(refusal), 422)


def _ago(then: datetime) -> str:
    seconds = max(0, int((datetime.now().astimezone() - then).total_seconds()))
    for unit, unit_s in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= unit_s:
            return f"{seconds // unit_s} {unit} ago"
    return f"{seconds} s ago"
