"""Redraws the manual's picture of the referee: `python -m tests.browser.referee_screenshot`."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from controller.games.backgammon.commands import Play
from simulators.board.tableau import Tableau
from tests.browser.screen import LARGE, Screen, chromium
from tests.browser.screenshots import IMAGES
from tests.dealer import DEALER
from tests.dealer_ui.refereed import refereed
from tests.dealer_ui.station import PINS

DEEDS = [(3, 1), Play("8/5 6/5"), (4, 2), Play("8/4 6/4"), (6, 1), Play("13/7 8/7")]
HEIGHT, VIEW_WIDTH = 540, 680


def play_until_illegal(station):
    board = station.bench.board
    board.shown = board.players.now = Tableau()  # the way round that the screen draws it
    board.set_out(station.dealer.state)
    for deed in DEEDS:
        station.run_until(lambda _: not board.busy)
        if deed is DEEDS[-1]:
            board.strike("illegal-play")
        board.act_out(deed, station.dealer.state)
    station.run_until(lambda _: station.question)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        refereed(Path(folder) / "table", rendered=True) as station,
        chromium() as browser,
    ):
        station.start()
        station.sit()
        play_until_illegal(station)
        assert station.question.kind == "illegal", station.question
        screen = Screen(browser, station.url, LARGE, {"name": DEALER, "pin": PINS[DEALER]})
        screen.sees("Illegal play")
        touch = ImageOps.contain(Image.open(io.BytesIO(screen.screenshot())), (9999, HEIGHT))
        view = ImageOps.fit(Image.open(io.BytesIO(station.eye.picture())), (VIEW_WIDTH, HEIGHT))
    both = Image.new("RGB", (view.width + touch.width, HEIGHT))
    both.paste(view)
    both.paste(touch, (view.width, 0))
    ImageOps.posterize(both, 5).save(IMAGES / "referee.png", optimize=True)


if __name__ == "__main__":
    main()
