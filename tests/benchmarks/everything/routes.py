"""Times each route of the demo's application and the pit's, in the thread that asks.

A GET needs no sample but values for its URL. A POST is sent only if it has a body here.
"""

import random
import shutil
import statistics
import time
import uuid
from datetime import date, timedelta
from pathlib import Path
from unittest import mock

import msgspec

from controller.files.photos import Photos
from controller.pit import access, link
from controller.records.scene_log import FOLDER, SceneLog
from controller.table.order import Order
from dealer_ui.games.board.analyst import Analyst
from dealer_ui.pit import app as pit_app
from dealer_ui.pit.sessions import hash_password
from jumpbar.cli import demo, run
from jumpbar.cli.board import review
from jumpbar.simulated import DEALER, SUPERVISOR
from simulators import page
from tests.benchmarks.everything import inputs
from tests.benchmarks.everything.timing import Cost, NoSample, attempt
from tests.cli import jumpbar
from tests.controller.backgammon.camera import blocked

REPEATS, ENOUGH_MS = 5, 100
GAMES = ("casino", "backgammon", "chouette")
SIGNATURE = {"name": SUPERVISOR, "pin": demo.DEMO_PINS[SUPERVISOR]}
MANAGER = {"name": "Ann", "password": "a long password"}
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:3:0:6"

# These depend on what is being played. The rest are timed at the game that their URL names.
AT_EVERY_GAME = ("/api/v1/state", "/api/v1/events", "/api/v1/commands", "/floor/preview")
# The demo's options for the routes that need a camera, by how their URLs start.
CAMERAS = {"/calibration": [], "/referee": ["--referee"], "/bets": ["--bets"]}
PLACES = (*GAMES, *CAMERAS)
BEFORE_PLAY = ("/analysis", "/floor/settings")  # refused once a round or a game has begun
QUERIES = {
    "/floor/recall/at": f"time=12:00&day={date.today() + timedelta(1)}",
    "/backgammon/entry": f"xgid={OPENING}&moves=8/5",
    "/backgammon/position": f"id={OPENING}",
    "/review/guesses": "row=3&player=0&typed=31",
}
BODIES = {
    "/api/v1/commands": lambda desk: {"id": uuid.uuid4().hex, **desk.tap()},
    "/api/v1/session": lambda _: SIGNATURE,
    "/api/v1/simulator/throw": lambda _: {"faces": [3, 4]},
    "/api/v1/simulator/fault": lambda _: {"fault": "double-tap"},
    "/api/v1/simulator/press": lambda _: {"button": "roll"},
    "/calibration/cancel": lambda _: {},
    "/calibration/start": lambda _: {"tray": {}},
    "/floor/preview": lambda desk: desk.tap(),
    "/floor/report": lambda _: {},
    "/floor/settings/draft": lambda _: {"changes": {}},
    "/floor/settings": lambda _: {"changes": {}, "seen": [], "approval": SIGNATURE},
    "/floor/sign-out": lambda _: {},
    "/floor/staff": lambda _: {"name": uuid.uuid4().hex[:8], "role": "dealer", "pin": "2468"},
}


def routes_of(app):
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield f"{method} {rule.rule}", rule


def in_place_of_serving(module, arguments, use):
    """Runs a command that serves a table, and gives `use` the table and its application."""
    results = []
    with (
        mock.patch.object(module, "run_table", lambda t, _, app, *__: results.append(use(t, app))),
        mock.patch.object(Analyst, "ask", lambda _, jobs, *__: [None] * len(jobs)),  # no gnubg
    ):
        finished = jumpbar(*arguments)
    assert results, finished.output
    return results[0]


def live_routes(scratch):
    """Only listed: a live table's routes reach this machine's own devices."""
    jumpbar("init", scratch / "live", "--on-screen")
    arguments = "run", "--config", scratch / "live" / "jumpbar.toml"
    return in_place_of_serving(run, arguments, lambda _, app: [name for name, _ in routes_of(app)])


def cost(ask, before=lambda: None):
    taken_ms = []
    for _ in range(1 + REPEATS):
        before()
        started_s = time.thread_time()
        with ask() as response:
            streams = response.mimetype == "text/event-stream"
            chunks = response.iter_encoded()
            answer = next(it for it in chunks if b"data:" in it) if streams else response.data
        taken_ms.append(1e3 * (time.thread_time() - started_s))
        if response.status_code >= 400:
            raise NoSample(f"{response.status_code} {answer.decode()[:80]!r}")
        if sum(taken_ms[1:]) > ENOUGH_MS:
            break
    ms = statistics.median(taken_ms[1:])
    return Cost(ms, len(answer), max(0, taken_ms[0] - ms))


class Desk:
    """A supervisor's screen. The table plays on between requests, so no cache stays whole."""

    def __init__(self, table, app, *, plays):
        self._table, self._plays, self._luck = table, plays, random.Random(1)
        self._client = app.test_client()
        self._sign_in()

    def tap(self):
        command = inputs.next_tap(self._table.state, self._luck)
        return {"version": self._table.state.version, "command": msgspec.to_builtins(command)}

    def cost(self, name, rule):
        method, url = name.split()[0], self._url(rule)
        if method != "GET" and rule.rule not in BODIES:
            raise NoSample("it has no body")
        body = BODIES[rule.rule] if method != "GET" else lambda _: None
        sent = {}

        def before():
            if self._plays and not rule.rule.endswith(BEFORE_PLAY):
                self._table.submit(Order(inputs.next_tap(self._table.state, self._luck), DEALER))
            sent["json"] = body(self)

        try:
            return cost(lambda: self._client.open(url, method=method, **sent), before)
        finally:
            if method != "GET":
                self._sign_in()

    def _sign_in(self):
        self._client.post("/api/v1/session", json=SIGNATURE)

    def _photograph(self):
        return Photos(self._table.folder).save(inputs.chips_picture(1).read_bytes())

    def _url(self, rule):
        game = self._table.state.game
        values = {"number": 1, "game": 1, "seq": 100, "filename": "dealer.js"}
        if "/api/" in rule.rule:
            values["game"] = game
        if rule.rule.startswith("/simulator/static"):
            values["filename"] = next(Path(page.__file__).with_name("static").glob("*.js")).name
        if "<photo>" in rule.rule:
            values["photo"] = self._photograph()
        if "/home/" in rule.rule:
            path = self._client.get(f"/{game}/sittings/1/take-home").json["path"]
            values["token"] = path.rpartition("/")[2]
        if unknown := rule.arguments - values.keys():
            raise NoSample(f"it has no {' or '.join(unknown)}")
        _, path = rule.build({key: values[key] for key in rule.arguments} | (rule.defaults or {}))
        return f"{path}?{QUERIES.get(rule.rule, '')}"


def _places_of(url):
    if url in AT_EVERY_GAME:
        return GAMES
    if "/transcripts/" in url:
        return GAMES[1:]
    return [it for it in PLACES if url.startswith(f"/{it.strip('/')}/")] or ("casino",)


def table_costs(place, times, scratch, wanted):
    """Each route's cost, or NoSample, at one game's table or at one with a simulated camera."""

    def use(table, app):
        desk, costs = Desk(table, app, plays=place in GAMES), {}
        for name, rule in sorted(routes_of(app), key=lambda it: not it[0].endswith(BEFORE_PLAY)):
            shown = f"{name} ({place})" if len(_places_of(rule.rule)) > 1 else name
            if place in _places_of(rule.rule) and wanted(shown):
                costs[shown] = attempt(desk.cost, name, rule)
        return costs

    journal = getattr(inputs, place if place in GAMES else "casino")(times)
    devices = CAMERAS.get(place, ["--dice", "manual"])
    arguments = "demo", "--data", shutil.copytree(journal, scratch / "table"), *devices
    return in_place_of_serving(demo, arguments, use)


def review_costs(times, scratch, wanted):
    """Of a table's recording of 30 turns, or ten such games."""
    log = SceneLog(scratch, "table")
    for at_s, scene in enumerate(blocked.scenes_of(blocked.opening_turns(2, 30) * times)):
        log.add(msgspec.structs.replace(scene, at_s=at_s, jpeg=b"picture"))
    film = scratch / FOLDER / "table.scenes"
    with review.reviewing([str(film)], scratch / "match.mat") as app:
        client, sent = app.test_client(), {}

        def change():
            details = {"event": uuid.uuid4().hex}
            version = client.get("/review/state").json["version"]
            return {"version": version, "change": {"type": "details", "details": details}}

        def before():
            for url in "change", "change", "undo":  # so that there is one to undo, and one to redo
                client.post(f"/review/{url}", json=change())
            sent["json"] = change()

        def time_one(name):
            method, path = name.replace("<path:filename>", "dealer.js").split()
            url = f"{path.replace('<int:at_ms>', '9000')}?{QUERIES.get(path, '')}"
            return cost(lambda: client.open(url, method=method, **sent), before)

        names = (name for name, _ in routes_of(app) if wanted(f"review {name}"))
        return {f"review {name}": attempt(time_one, name) for name in names}


def pit_costs(pits, times, wanted):
    names = [name for name, _ in routes_of(pit_app.create_app("", None)) if wanted(f"pit {name}")]
    if not names:
        return {}
    with link.connect(url := pits.holding(times)) as db:
        access.set_manager(db, MANAGER["name"], hash_password(MANAGER["password"]))
    client = pit_app.create_app(url, pits.day_starts).test_client()

    def time_one(name):
        method, path = name.replace("<path:filename>", "dealer.js").split()
        client.post("/sign-in", data=MANAGER)
        query = {"day": pits.first_day(times)}
        return cost(lambda: client.open(path, method=method, data=MANAGER, query_string=query))

    return {f"pit {name}": attempt(time_one, name) for name in names}
