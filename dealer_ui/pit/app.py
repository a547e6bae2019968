"""The pit's routes. They only read, and show nothing before a manager has signed in."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from flask import Flask, redirect, render_template, request
from flask.typing import ResponseReturnValue

from controller.money import dollars, signed_dollars
from controller.pit import access, totals
from controller.pit.link import Database, Unreachable, connect
from controller.pit.totals import Line, Period, Report, Totals
from controller.refusal import Forbidden, Refused
from dealer_ui.pit.chart import Chart, chart
from dealer_ui.pit.sessions import ManagerSessions
from dealer_ui.web.app import bare_app
from dealer_ui.web.origins import OriginGuard

COOKIE = "jumpbar-pit"


class Section(NamedTuple):
    """The live tables, or the simulated ones. The two are never added together."""

    simulated: bool
    lines: list[Line]
    totals: Totals
    chart: Chart


def create_app(url: str, day_starts: time, hosts: Iterable[str] = ()) -> Flask:
    pages = _Pages(url, day_starts)
    app = bare_app()
    app.before_request(OriginGuard(hosts))
    app.add_url_rule("/", view_func=pages.day)
    app.add_url_rule("/sign-in", view_func=pages.sign_in, methods=["GET", "POST"])
    app.add_url_rule("/sign-out", view_func=pages.sign_out, methods=["POST"])
    app.register_error_handler(Refused, _trouble)
    app.jinja_env.filters.update(
        dollars=dollars, signed_dollars=signed_dollars, percent=totals.percent, ago=_ago
    )
    return app


class _Pages:
    def __init__(self, url: str, day_starts: time) -> None:
        self._url = url
        self._day_starts = day_starts
        self._door = ManagerSessions()

    def day(self) -> ResponseReturnValue:
        token = request.cookies.get(COOKIE, "")
        if not self._door.knows(token):
            return redirect("/sign-in", 303)
        today = totals.today(self._day_starts)
        day = _asked_day() or today
        period = Period.of_days(day, day, self._day_starts)
        with connect(self._url) as db:
            manager = self._door.who(token, access.managers(db))
            if manager is None:
                return redirect("/sign-in", 303)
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

    def sign_in(self) -> ResponseReturnValue:
        if request.method != "POST":
            return render_template("pit/sign-in.html")
        name, password = request.form.get("name", "").strip(), request.form.get("password", "")
        try:
            with connect(self._url) as db:
                managers = access.managers(db)
            token = self._door.sign_in(name, password, managers)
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
        self._door.sign_out(request.cookies.get(COOKIE, ""))
        return redirect("/sign-in", 303)


def _asked_day() -> date | None:
    try:
        return date.fromisoformat(request.args["day"]) if "day" in request.args else None
    except ValueError:
        raise Refused("Write the day as YYYY-MM-DD.") from None


def _sections(db: Database, report: Report, period: Period) -> list[Section]:
    sections = []
    for simulated in (False, True):
        lines, sums = report.of_kind(simulated=simulated)
        if lines:
            lines.sort(key=lambda line: (not line.alarmed, not line.concerns))
            course = totals.course(db, period, simulated=simulated)
            sections.append(Section(simulated, lines, sums, chart(course, period)))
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
