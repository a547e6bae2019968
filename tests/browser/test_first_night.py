"""A lone owner's table, from the installed command to a closed night, by touch alone."""

import re
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import installed
from tests.browser.screen import TELEVISION, Screen
from tests.cli import jumpbar

PIN = "2468"


@pytest.fixture
def config(tmp_path, unused_port):
    jumpbar("init", tmp_path, "--on-screen")
    config = tmp_path / "jumpbar.toml"
    config.write_text(config.read_text().replace("port = 8080", f"port = {unused_port}  # ours"))
    Image.new("RGBA", (300, 100), "gold").save(tmp_path / "anchor.png")
    return config


def key(screen, setting):
    return screen.page.locator(f"[data-key='{setting}']")


def first_run(screen):
    screen.tap("Just me", "EUR", "1 · 5 · 25 · 100", "€20 to €200")
    screen.check_layout()
    screen.check_accessibility()
    screen.main("Start")
    screen.page.keyboard.type("Ann")
    screen.tap("Done", *PIN, *PIN)
    screen.main("Open a shift")
    screen.expect_main("Tap a seat")
    assert screen.taps <= 16


def change_settings(screen):
    screen.tap("Menu", "Settings")
    screen.touch(key(screen, "table.house_name"))
    screen.page.keyboard.type("The <b>Anchor\n")
    screen.touch(key(screen, "table.logo"))
    screen.tap("anchor.png")
    screen.touch(key(screen, "table.chips"))
    screen.tap("€5")
    screen.check_layout()
    screen.tap("Orange")
    screen.check_layout()
    screen.tap("Done")
    screen.sees("Chips: €1, €5, €25")
    screen.check_layout()
    screen.tap("Casino")
    screen.touch(key(screen, "casino.min"))
    screen.check_layout()
    screen.page.keyboard.type("15\n")
    screen.sees("cannot be paid exactly")
    expect(screen.page.locator("#main")).to_be_disabled()
    screen.check_layout()
    screen.tap("Set minimum bet to €20")
    for page in "Odds", "Doubles", "Backgammon", "Chouette", "Casino":
        screen.tap(page)
        screen.check_layout()
    screen.touch(key(screen, "casino.min"))
    screen.tap("1", "0", "Enter")
    screen.main("Sign")
    screen.sees("Casino min: €20 → €10")
    screen.check_layout()
    screen.tap("Sign these")
    screen.sees("Ann, your PIN")
    screen.page.keyboard.type(PIN)
    screen.sees("The new settings are in force")


def play_and_cash_out(screen):
    screen.tap("Buy-in", "€500")
    screen.touch(screen.page.locator("[data-seat='1']"))
    screen.tap("Jump and Out €10")
    screen.main("No more bets")
    for faces in (4, 5), (5, 6):
        screen.tap(*(f"Key {face}" for face in faces))
        screen.main(re.compile("Enter"))
        screen.main("Paid")
    screen.tap("Menu", "Cash-out", *"516", "Enter")
    screen.sees("Take €516 in chips")


@pytest.mark.long
def test_party_chips_in_euros_from_first_run_to_a_closed_night(browser, config):
    with installed.started("run", "--config", config) as table:
        url = installed.Client(table).url
        with closing(Screen(browser, url)) as screen:
            first_run(screen.hurry())
            change_settings(screen)
            play_and_cash_out(screen)
            with closing(Screen(browser, f"{url}/display", TELEVISION)) as display:
                display.sees("The <b>Anchor")
                expect(display.page.locator("#logo")).to_be_visible()
                display.check_layout()
            screen.tap("Menu", "Close shift", "Close the shift")
            screen.sees("The tray was not counted")
            screen.check_layout()
            screen.tap("Report")
            screen.sees("−€16")
            screen.tap("Next page")
            screen.sees("€516")
        report = jumpbar("report", "--data", config.parent).stdout
    for words in "Solo", "-€16", "Casino min: €20 → €10":
        assert words in report
    for line in r"min = 10 +# The least on each of Jump and Out", r"port = \d+  # ours", "#e8772e":
        assert re.search(line, config.read_text())


def first_run_in_yen(screen):
    money, limits = (screen.page.get_by_role("group", name=it) for it in ("Money", "Limits"))
    screen.tap("Staffed")
    screen.touch(screen.page.get_by_role("group", name="Name").get_by_text("Other…"))
    screen.page.keyboard.type("Ginza\n")
    screen.touch(limits.get_by_text("Other…"))
    screen.tap("7", ",", "5")
    screen.sees("7,5 $")
    screen.tap("Enter", "5", "0", "Enter")
    screen.sees("cannot be paid exactly")
    screen.sees("7,50 $ to 50 $")
    screen.check_layout()
    screen.touch(money.get_by_text("Other…"))
    screen.tap("JPY")
    screen.sees("1.000 ¥ to 10.000 ¥")
    screen.check_layout()
    screen.main("Start")
    screen.page.keyboard.type("Ann\n")
    screen.tap(*PIN, *PIN)
    screen.expect_main("Enrol a dealer")


@pytest.mark.long
def test_a_staffed_table_is_set_up_in_yen_and_goes_back_from_a_broken_line(browser, config):
    config.write_text(config.read_text().replace("en_US", "de_DE"))
    with installed.started("run", "--config", config) as table:
        screen = Screen(browser, installed.Client(table).url)
        first_run_in_yen(screen.hurry())
    good = config.read_text()
    assert 'name = "Ginza"' in good
    config.write_text(good.replace("# max = 100", "maks = 100"))
    with installed.started("run", "--config", config, "--stay-up"), closing(screen):
        screen.sees(
            re.compile(r"line \d+, casino.maks: There is no such setting. Did you mean max")
        )
        screen.sees("maks = 100")
        screen.check_layout()
        screen.tap("Use the settings that last worked")
        screen.sees("Sign in")
    assert config.read_text() == good
    assert "maks" in config.with_suffix(".toml.broken").read_text()
