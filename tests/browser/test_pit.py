from datetime import time

from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.floor.commands import BuyIn
from dealer_ui.pit.app import create_app
from dealer_ui.web.server import serve
from tests.browser.screen import LARGE, Screen
from tests.pit.conftest import pit, server  # noqa: F401
from tests.postgres import sql

PHONE = (390, 844)


def test_a_manager_signs_in_and_the_page_keeps_itself_true(browser, pit, server):  # noqa: F811
    live, trial = pit.table("Table 1", rounds=5, simulated=False), pit.table("Trial", rounds=2)
    live.table.note(Fault.JAM, present=True)
    pit.sync(live)
    pit.sync(trial)
    sql(pit.url, "SELECT pit.raise_alarm(%s, 'Row 6 has been altered.')", [trial.state.table_id])
    pit.run("manager", "Manager 1", stdin="open sesame\nopen sesame\n")

    with serve(create_app(pit.url, time(6)), "127.0.0.1", 0) as port:
        screen = Screen(browser, f"http://127.0.0.1:{port}/", LARGE)
        page = screen.page
        screen.check_accessibility()
        page.get_by_label("Name").fill("Manager 1")
        page.get_by_label("Password").fill("open sesame")
        screen.tap("Sign in")
        for words in ("1 live table", "SIMULATION", "The shaker is jammed", "History differs"):
            screen.sees(words)
        screen.check_accessibility()
        screen.resize(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

        page.clock.install()
        page.reload()
        live.does(BuyIn(12_345_00 - pit.line(live)["drop"]))
        pit.sync(live)
        page.clock.fast_forward(5_000)
        screen.sees("$12,345")

        sql(server.url(), f"ALTER DATABASE {pit.database} ALLOW_CONNECTIONS false")
        page.clock.fast_forward(5_000)
        screen.sees("these figures are old")
        screen.tap("Sign out")
        expect(page.get_by_label("Password")).to_be_visible()
        screen.close()
