"""Redraws the manual's pictures from a real table: `python -m tests.browser.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from controller.casino.commands import Paid, RepeatBets
from controller.table.state import Phase
from controller.table.throw import ArmRoll, ConfirmRoll
from simulators.bench import Setup
from tests.browser.screen import LARGE, TELEVISION, Screen, chromium
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS, stationed
from tests.needs import ROOT

IMAGES = ROOT / "docs" / "images"
BETS = {1: (25, 5), 2: (10, 0), 3: (100, 25), 4: (50, 0), 6: (65, 0), 7: (15, 2)}
EARLIER_ROUNDS = [
    [(3, 5), (2, 4)],
    [(1, 4), (2, 6)],
    [(1, 3), (2, 2), (1, 5)],
    [(4, 6), (4, 5)],
    [(3, 3), (5, 6), (2, 4)],
]


def save(screen, name):
    picture = Image.open(io.BytesIO(screen.screenshot())).convert("RGB")
    picture.resize(LARGE).save(IMAGES / f"{name}.png", optimize=True)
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


if __name__ == "__main__":
    main()
