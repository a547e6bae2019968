import pytest

from simulators.bench import Setup
from tests.browser.screen import SMALL, Screen, chromium
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS, stationed


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def setup():
    """Parametrize or override this to fit other devices."""
    return Setup.SHAKER


@pytest.fixture
def house():
    """Parametrize or override this to play under other settings."""


@pytest.fixture
def station(tmp_path, setup, house):
    with stationed(tmp_path / "table", setup, house) as station:
        station.start()
        yield station


@pytest.fixture
def open_screen(browser, station):
    """Opens a page of the station. A console error or a request to another host fails the test."""
    screens = []

    def open_screen(path="/", size=SMALL, signed_in=DEALER):
        signature = signed_in and {"name": signed_in, "pin": PINS[signed_in]}
        screens.append(Screen(browser, station.url + path, size, signature))
        return screens[-1]

    yield open_screen
    for screen in screens:
        screen.close()


@pytest.fixture
def screen(open_screen):
    return open_screen()
