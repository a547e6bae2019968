"""The simulator page, worked by touch over a real table."""

import pytest
from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.floor.pins import PinBook
from controller.games.game import Phase
from controller.runtime.loop import Devices, Runtime
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from dealer_ui.web.server import serve
from simulators.bench import Bench, Setup
from simulators.page import simulator_page
from tests.browser.screen import LARGE, Screen


@pytest.fixture
def bench(dealer):
    with Bench(Setup.SHAKER, dealer.clock, seed=1) as bench:
        yield bench


@pytest.fixture
def app(dealer, bench):
    auth = Auth(dealer.table, PinBook(dealer.folder, dealer.clock))
    return create_app(
        dealer.table, Devices(bench.shaker), auth, [simulator_page(bench, lambda: None)]
    )


def test_a_chosen_throw_survives_a_fault_and_is_rolled_from_the_panel(browser, dealer, bench, app):
    runtime = Runtime(dealer.table, Devices(bench.shaker, panel=bench.panel), Photos(dealer.folder))

    def play_on():
        for _ in range(80):
            bench.step()
            runtime.turn()

    def press(name):
        with screen.page.expect_response("**/press"):
            screen.tap(name)
        play_on()

    def strike(group, title):
        screen.tap(group)
        screen.touch(screen.page.get_by_role("button", name=title))

    def is_lit(lamp):
        expect(screen.page.locator(f"#{lamp}")).to_have_attribute("aria-current", "true")

    ruined = []
    bench.add_fault("corrupt", "The journal is damaged.", lambda: ruined.append(True))
    dealer.bet(1, 10)
    play_on()
    with serve(app, "127.0.0.1", 0) as port:
        screen = Screen(browser, f"http://127.0.0.1:{port}/simulator", LARGE)
        is_lit("bets_open")
        for side, face, said in ("Left die", "3", "3 and 3"), ("Right die", "5", "3 and 5"):
            screen.touch(screen.page.get_by_role("group", name=side).get_by_label(face))
            screen.sees(f"The next throw lands {said}.")
        strike("The shaker", "It does not shake")
        screen.sees("The motor moves nothing.")
        screen.check_accessibility()
        screen.keep_picture()
        strike("Power and disk", "The journal is ruined")
        screen.sees("Ruin the journal?")
        screen.tap("Close")
        assert ruined == []

        press("Roll")
        assert dealer.state.throw.fault is Fault.NO_SHAKE
        is_lit("fault")
        press("Roll")
        press("Confirm")
        assert (dealer.state.phase, dealer.state.games.casino.round.rolls) == (Phase.PAY, ((3, 5),))
        screen.sees("Next throw: random")
        screen.close()


@pytest.mark.parametrize(
    ("action", "body", "words"),
    [
        ("throw", {"faces": [7, 1]}, "not 7"),
        ("press", {"button": "eject"}, "eject"),
        ("fault", {"fault": "jamm"}, "Did you mean jam?"),
    ],
)
def test_a_bad_request_is_refused_in_words(app, action, body, words):
    answer = app.test_client().post(f"/api/v1/simulator/{action}", json=body)
    assert answer.status_code in (400, 422)
    assert words in answer.json["error"]


def test_only_a_simulated_table_describes_the_simulators_routes(app, dealer):
    def paths(app):
        return app.test_client().get("/api/v1/openapi.json").json["paths"].keys()

    auth = Auth(dealer.table, PinBook(dealer.folder, dealer.clock))
    plain = create_app(dealer.table, Devices(), auth)
    own = {f"/api/v1/simulator{it}" for it in ("", "/throw", "/fault", "/press")}
    assert paths(app) - paths(plain) == own
