"""Giving cameras and a shaker their jobs by touch, at a live table that is never restarted."""

import re

import pytest
from playwright.sync_api import expect

from jumpbar.settings import load_settings
from tests.browser.screen import Screen
from tests.cli import jumpbar
from tests.hardware.streams import PASSWORD, USER, phone
from tests.jumpbar.live_table import LEFT, PORT, RIGHT, live_table
from tests.vision.scenes import rest

pytestmark = pytest.mark.long


def card(screen, name):
    return screen.page.get_by_role("button", name=name)


def pick(screen, job):
    screen.touch(screen.page.locator("dialog[open]").last.locator(f"button:has(:text-is('{job}'))"))


def type_in(screen, title, text):
    screen.sees(title)
    screen.page.keyboard.type(text)
    assert PASSWORD not in screen.page.content()
    screen.tap("Done")


def test_first_run_shows_each_cameras_picture_and_starts_the_one_chosen(
    browser, tmp_path, monkeypatch
):
    jumpbar("init", tmp_path, "--on-screen")
    with live_table(config := tmp_path / "jumpbar.toml", monkeypatch) as table:
        screen = Screen(browser, table.url)
        screen.sees("A new table")
        screen.check_layout()
        screen.tap("Cameras and shaker")
        for name in LEFT, RIGHT:
            expect(card(screen, name).locator("canvas")).to_be_visible()
        screen.touch(card(screen, RIGHT))
        screen.check_layout()
        pick(screen, "Dice camera")
        expect(card(screen, RIGHT)).to_contain_text("Dice camera")
        screen.touch(card(screen, PORT))
        pick(screen, "Shaker")
        expect(card(screen, PORT)).to_contain_text(re.compile(r"Shaker.*\)$"))
        expect(card(screen, RIGHT).locator("canvas")).to_be_visible()
        screen.check_layout()
        screen.check_accessibility()
        del table.webcams.plugged_in["webcam:b"]
        expect(card(screen, "webcam:b")).to_contain_text("cannot be opened")
        screen.check_layout()
        screen.close()
    assert load_settings(config).camera.source == "webcam:b"


def test_a_supervisor_adds_a_phone_whose_password_is_never_on_show(browser, tmp_path, monkeypatch):
    pin = re.search(r"PIN is (\d{4})", jumpbar("init", tmp_path).stdout)[1]
    with (
        live_table(tmp_path / "jumpbar.toml", monkeypatch) as table,
        phone(rest((2, 2)).frame) as it,
    ):
        screen = Screen(browser, table.url, signature={"name": "Supervisor", "pin": pin})
        screen.tap("Menu", "Settings")
        screen.sees("Cameras and shaker")
        screen.check_layout()
        screen.tap("Cameras and shaker", "Add a phone or network camera")
        pick(screen, "Board camera")
        screen.tap("?_@")
        screen.check_layout()
        type_in(screen, "Its address", f"http://{it.host}/video")
        type_in(screen, "Its user name", USER)
        type_in(screen, "Its password", PASSWORD)
        screen.tap(*pin)
        expect(card(screen, f"http://{it.host}").locator("canvas")).to_be_visible()
        screen.check_layout()
        assert "s3cr" not in screen.page.content()
        screen.close()
