"""Redraws the manual's pictures from a real table: `python -m tests.browser.screenshots`."""

import io
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from PIL import Image, ImageOps

from controller.devices.faults import Fault
from controller.games.backgammon.commands import OpenSitting, SetPosition
from controller.games.casino.commands import Paid, RepeatBets
from controller.games.game import Phase
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, ConfirmRoll
from dealer_ui.pit.app import create_app as pit_app
from dealer_ui.web.server import serve
from simulators.bench import Setup
from simulators.clock import ScriptClock
from tests.browser.screen import LARGE, TELEVISION, Screen, chromium
from tests.browser.test_bet_camera import put
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS, stationed
from tests.needs import ROOT
from tests.pit.pit import Pit
from tests.postgres import postgres

IMAGES = ROOT / "docs" / "images"
BETS = {1: (25, 5), 2: (10, 0), 3: (100, 25), 4: (50, 0), 6: (65, 0), 7: (15, 2)}
EARLIER_ROUNDS = [
    [(3, 5), (2, 4)],
    [(1, 4), (2, 6)],
    [(1, 3), (2, 2), (1, 5)],
    [(4, 6), (4, 5)],
    [(3, 3), (5, 6), (2, 4)],
]
PIT_HOURS = 14
MIDDLE_GAME = "XGID=-a--BBCB----bD-a-b-dbb-aB-:1:-1:1:42"


def save(screen, name):
    picture = Image.open(io.BytesIO(screen.screenshot())).convert("RGB")
    # Six bits a colour are as good to the eye, and make a much smaller file.
    ImageOps.posterize(picture.resize(LARGE), 6).save(IMAGES / f"{name}.png", optimize=True)
    print(IMAGES / f"{name}.png")


def throw(station, faces):
    """Shake until the camera has read the dice, and confirm them."""
    while station.dealer.state.phase is not Phase.CONFIRM:
        if station.dealer.state.phase is not Phase.ROLLING:
            station.dealer.does(ArmRoll())
        station.lands(*faces)
    station.dealer.does(ConfirmRoll())


def casino(station, screen, display):
    dealer = station.dealer
    for seat, (dollars, doubles) in BETS.items():
        dealer.bet(seat, dollars, doubles)
    for rolls in EARLIER_ROUNDS:
        dealer.round(*rolls)
        dealer.does(RepeatBets())
    screen.touch(screen.page.locator('[data-seat="4"]'))
    save(screen, "bets")

    throw(station, (4, 6))
    for each, name in (screen, "dealer"), (display, "display"):
        each.sees("Jump wins")
        each.page.wait_for_selector(".mark")
        save(each, name)
    dealer.does(Paid())
    dealer.roll(1, 2)


def backgammon(station, screen):
    dealer = station.dealer
    dealer.does(SwitchGame("backgammon"))
    dealer.does(OpenSitting(25_00))
    dealer.with_supervisor(SetPosition(MIDDLE_GAME, "For the manual"))
    screen.expect_main("White to play")
    screen.tap("Point 13")
    save(screen, "backgammon")


def late_chip(browser, folder):
    with stationed(folder) as station:
        station.bench.fit_felt(station.dealer.state.house)
        station.restart()
        put(station, 4, jump=[25, 5, 5], out=[25, 5, 5])
        station.dealer.does(ArmRoll())
        station.runtime.turn()
        put(station, 4, jump=[25, 5, 5, 25])
        screen = Screen(browser, station.url, LARGE, {"name": DEALER, "pin": PINS[DEALER]})
        screen.page.wait_for_selector("figure + figure canvas[width]")
        save(screen, "late-chip")


def busy_table(pit, name, opened):
    dealer = pit.table(name, clock=ScriptClock(opened.astimezone(UTC)))
    while dealer.clock.monotonic() < (PIT_HOURS - 0.2) * 3600:
        dealer.play.round()
        dealer.clock.advance(360)
    return dealer


def pit(browser, folder):
    with postgres("fsync=off") as server, ExitStack() as stack:
        pit = Pit(server, folder, stack)
        opened = datetime.now().astimezone() - timedelta(hours=PIT_HOURS)
        tables = [busy_table(pit, f"Table {number}", opened) for number in range(1, 6)]
        tables[1].table.note(Fault.JAM, present=True)
        for dealer in tables:
            pit.sync(dealer)
        pit.run("manager", "Manager 1", stdin="open sesame\n" * 2)
        app = pit_app(pit.url, day_starts=time(opened.hour))
        port = stack.enter_context(serve(app, "127.0.0.1", 0))
        screen = Screen(browser, f"http://127.0.0.1:{port}/", LARGE)
        screen.page.get_by_label("Name").fill("Manager 1")
        screen.page.get_by_label("Password").fill("open sesame")
        screen.tap("Sign in")
        screen.sees("The shaker is jammed")
        save(screen, "pit")
        screen.close()


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        stationed(Path(folder) / "table", Setup.CAMERA) as station,
        chromium() as browser,
    ):
        station.start()
        screen = Screen(browser, station.url, LARGE, {"name": DEALER, "pin": PINS[DEALER]})
        display = Screen(browser, f"{station.url}/display", TELEVISION)
        casino(station, screen, display)
        backgammon(station, screen)
        late_chip(browser, Path(folder) / "bets")
        pit(browser, Path(folder) / "pit")


if __name__ == "__main__":
    main()
