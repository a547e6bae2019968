"""The screens take a second side bet from its one entry in `SIDE_BETS`."""

import pytest
from msgspec.structs import replace

from controller.games.casino.paytable import DEFAULT_TERMS, SideTerms
from controller.games.casino.round import Bet
from controller.games.casino.side_bets import SIDE_BETS
from controller.table.house import House
from tests.browser.screen import TELEVISION
from tests.seven import SEVEN


@pytest.fixture
def house(monkeypatch):
    monkeypatch.setitem(SIDE_BETS, "seven", SEVEN)
    side_bets = DEFAULT_TERMS.side_bets | {"seven": SideTerms.default(SEVEN)}
    return House(casino=replace(DEFAULT_TERMS, side_bets=side_bets))


def test_it_is_bet_called_paid_and_recalled(screen, open_screen, station):
    dealer, display = station.dealer, open_screen("/display", TELEVISION, signed_in=None)
    screen.touch(screen.page.locator('[data-seat="1"]'))
    screen.tap("Jump and Out $100", "Doubles $25", "Doubles: next side bet", "Seven $10")
    screen.sees("$235 down")
    assert dealer.state.games.casino.bets == {1: Bet(100_00, {"doubles": 25_00, "seven": 10_00})}
    screen.check_layout()
    screen.tap("Done")

    dealer.roll(3, 4)
    screen.sees("Second roll")
    screen.check_layout()
    dealer.key(1, 2)
    for each in screen, display:
        each.sees("Seven wins, pay two to one")
        each.check_layout()
    display.sees("A roll of seven")
    screen.main("Paid")
    screen.tap("Menu", "Recall")
    screen.sees("+$20")
    screen.check_layout()


WITHDRAWN = {wager: replace(it, offered=False) for wager, it in DEFAULT_TERMS.side_bets.items()}


@pytest.mark.parametrize("house", [House(casino=replace(DEFAULT_TERMS, side_bets=WITHDRAWN))])
def test_with_none_on_offer_the_screens_show_none(screen, open_screen):
    display = open_screen("/display", TELEVISION, signed_in=None)
    screen.touch(screen.page.locator('[data-seat="1"]'))
    screen.tap("Jump and Out $100")
    for each in screen, display:
        each.sees("$100")
        each.check_layout()
        assert "Doubles" not in each.page.inner_text("body")
