"""A player mends the record of his video, with the keyboard and by touching the board."""

import json
import subprocess
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.review.sheet import Corrections, ReviewSheet
from dealer_ui.web.server import serve
from jumpbar.cli.board.review import reviewing
from jumpbar.cli.match import command as match
from tests import needs
from tests.browser.screen import LARGE, Screen
from tests.controller.backgammon.camera.blocked import opening_turns, recorded, scenes_of

pytestmark = pytest.mark.long

ITEMS = opening_turns(3, 20)
PLAYS = [
    it
    for it in ReviewSheet(FollowedFilm(scenes_of(ITEMS)), Corrections()).rows
    if it.kind == "turn"
]


class Mender:
    def __init__(self, screen, output):
        self.screen, self.page, self.output, self.keys = screen, screen.page, output, 0
        self.card = self.page.locator("#card")
        screen.sees("Game 1")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.keys += 1
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def turns(self):
        return self.page.locator("#rows .turn .name").all_text_contents()

    def type_turn(self, played):
        """The roll, and then down the list to the play."""
        self.press(*map(str, played.dice))
        guesses = self.page.locator(".guesses .button")
        expect(guesses.filter(has_text=played.words).first).to_be_visible()
        self.page.wait_for_function("() => !document.querySelector('.guesses[aria-busy]')")
        words = [
            it.removesuffix("Enter").removesuffix("fits the film")
            for it in guesses.all_text_contents()
        ]
        self.press(*["ArrowDown"] * words.index(played.words), "Enter")

    def checked(self):
        result = CliRunner().invoke(match, ["check", "--json", str(self.output)])
        assert result.exit_code == 0, result.output
        (game,) = json.loads(result.output)["games"]
        return game


@pytest.fixture
def mend(browser, tmp_path):
    with ExitStack() as stack:

        def mend(*blocked):
            film, output = recorded(tmp_path, scenes_of(ITEMS, blocked)), tmp_path / "final.mat"
            app = stack.enter_context(reviewing([film], output, names=("Ann", "Bob"), length=7))
            port = stack.enter_context(serve(app, "127.0.0.1", 0))
            screen = Screen(browser, f"http://127.0.0.1:{port}/", LARGE)
            stack.callback(screen.close)
            return Mender(screen, output)

        yield mend


def test_two_blocked_stretches_and_a_resignation_take_under_thirty_keys(mend):
    mender = mend(4, 5, 12, 13, 14)
    mender.screen.check_accessibility()
    mender.screen.keep_picture()
    while "How did it end?" not in mender.card.inner_text():
        before = mender.page.locator("#rows .turn:has(~ [aria-current])").count()
        mender.type_turn(PLAYS[before - ("Which roll?" in mender.card.inner_text())])
    mender.press("a")
    mender.screen.sees("No doubts left")
    print(f"{mender.keys} keys")
    assert mender.keys < 30
    assert mender.turns() == [it.words for it in PLAYS]
    game = mender.checked()
    assert (game["gaps"], game["illegal"], game["points"]) == ([], [], 1)


def test_a_turn_is_changed_by_touching_the_board_and_that_is_undone(mend):
    mender = mend()
    screen, before = mender.screen, mender.output.read_bytes()
    mender.page.locator("#rows .turn").first.click()
    screen.tap("Point 24")
    expect(mender.page.locator(".ring.chosen")).to_be_visible()
    for point, text in (21, "31 24/21"), (6, "31 24/21 6/5"):
        screen.tap(f"Point {point}")
        expect(mender.card.locator("input")).to_have_value(text)
    screen.check_accessibility()
    screen.keep_picture()
    mender.press("Enter")
    screen.sees("yours")
    assert mender.turns()[0] == "24/21 6/5"
    mender.press("Control+z")
    expect(mender.page.get_by_text("yours")).to_have_count(0)
    assert mender.output.read_bytes() == before


def test_details_score_cube_and_result_reach_gnu_backgammon(mend, tmp_path):
    mender = mend()
    screen, page = mender.screen, mender.page
    mender.press("m")
    typed = {"Lighter": "Zoë <b>", "Event": 'The "Open"', "Round": "Final", "Date": "2026-03-14"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    screen.keep_picture()
    mender.press("Enter")
    screen.sees("Zoë <b> v Bob")
    page.locator("#rows .game").click()
    mender.press("s", "2", "Tab", "3", "Enter")
    screen.sees("Zoë <b> 2, Bob 3")
    page.locator("#rows .turn").nth(4).click()
    mender.press("c", "a")
    screen.sees("Doubles to 2, taken")
    mender.press("r")
    screen.keep_picture()
    mender.press("a")
    screen.sees("Bob wins 2 points, by resignation")
    assert (mender.checked()["winner"], mender.checked()["points"]) == (1, 2)
    shown = subprocess.run(
        [needs.program("gnubg"), "-t", "-q", "-r"],
        input=f'import mat "{mender.output}"\nshow matchinfo\nshow score\n',
        capture_output=True,
        text=True,
        env={"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
    ).stdout
    for words in "The 'Open'", "Final", "2026-03-14", "2, Bob 5":
        assert words in shown
