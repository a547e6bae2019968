import pytest
from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.floor.pins import PinBook
from controller.games.casino.commands import Paid
from controller.runtime.loop import Devices
from controller.throw import KeyRoll
from dealer_ui import calibration
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from hardware.camera.calibrator import Calibrator
from hardware.camera.files import load_rig
from simulators.bench import Setup
from tests.dealer import SUPERVISOR
from tests.dealer_ui.station import PINS, stationed
from tests.dealer_ui.test_readings import report
from vision.dice.rig import fingerprint


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table", Setup.HAND) as station:
        bench, table = station.bench, station.dealer.table
        calibrator = Calibrator(bench.camera, tmp_path / "rig.json")
        auth = Auth(table, PinBook(table.folder, table.clock))
        station.app = create_app(table, Devices(camera=bench.camera), auth)
        routes = calibration.blueprint(table, auth, calibrator, bench.world.throw)
        station.app.register_blueprint(routes)
        bench.step()
        station.start()
        yield station


def throw(screen, station):
    with screen.page.expect_response("**/calibration/throw"):
        screen.tap("Throw")
    for _ in range(40):
        station.bench.step()


def test_a_supervisor_marks_the_tray_throws_three_times_and_saves(screen, station, tmp_path):
    screen.tap("Menu", "Calibrate")
    screen.sees("Mark the tray")
    view = screen.page.get_by_role("img", name="The camera's view")
    expect(view).to_have_attribute("width", "640")
    box = view.bounding_box()
    for part in 0.1, 0.9:
        screen.page.touchscreen.tap(box["x"] + part * box["width"], box["y"] + part * box["height"])
    screen.check_layout()

    screen.main("Start")
    screen.tap(*PINS[SUPERVISOR])
    for count in 1, 2, 3:
        expect(screen.page.locator("#main")).to_be_disabled()
        throw(screen, station)
        screen.sees(f"{count} read")
    screen.sees("The pips are sharp.")
    screen.check_layout()
    screen.check_accessibility()

    screen.main("Save")
    screen.sees("The calibration is saved")
    rig = load_rig(tmp_path / "rig.json")
    assert station.bench.camera.rig == rig
    assert station.dealer.state.floor.rig == fingerprint(rig)
    assert (rig.tray.left, rig.tray.bottom) == pytest.approx((0.1, 0.9), abs=0.01)


def test_a_round_that_begins_closes_the_calibration_and_takes_it_off_the_menu(screen, station):
    screen.tap("Menu", "Calibrate")
    screen.tap("Menu", "Help")
    screen.sees("Then throw the dice")
    screen.touch(screen.page.get_by_role("dialog").get_by_role("button", name="Close"))
    station.dealer.bet(1, 10)
    station.dealer.key(3, 5)
    screen.expect_main("Paid")
    screen.tap("Menu")
    expect(screen.page.get_by_role("dialog")).to_contain_text("Staff")
    expect(screen.page.get_by_role("dialog")).not_to_contain_text("Calibrate")


def test_calibration_needs_a_supervisor_a_real_tray_and_a_table_between_rounds(station):
    def start(name, **tray):
        return station.client(name).post("/calibration/start", json={"tray": tray})

    assert station.client(None).get("/calibration/picture.jpg").status_code == 401
    assert station.client().post("/calibration/start", json={"tray": {}}).status_code == 403
    assert station.client().post("/calibration/save", json={}).status_code == 403
    assert "at least 10%" in start(SUPERVISOR, left=0.95).json["error"]
    assert start(SUPERVISOR).json["progress"]["read"] == 0
    station.dealer.bet(1, 10)
    station.dealer.roll(1, 2)
    assert "between rounds" in start(SUPERVISOR).json["error"]
    saving = station.client(SUPERVISOR).post("/calibration/save", json={})
    assert "between rounds" in saving.json["error"]


def test_the_dice_screen_shows_the_shares_and_warns_when_reading_worsens(open_screen, station):
    dealer = station.dealer
    for read in [(3, 5)] * 2 + [None] * 4:
        report(dealer, read, None if read else Fault.UNREADABLE)
        dealer.does(KeyRoll((3, 5)))
    dealer.does(Paid())
    screen = open_screen()
    screen.tap("Menu", "Dice")
    screen.sees("66.7% refused")
    screen.sees("Reading has worsened: 4 of the last 6 refused")
    screen.check_layout()
    screen.check_accessibility()
