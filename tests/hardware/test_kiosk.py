"""The kiosk: a real Chromium with no screen, and the rules that it gives to labwc."""

import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from hardware.kiosk import __main__ as kiosk_command
from hardware.kiosk import desktop, window
from hardware.kiosk.window import KioskWindow
from tests.needs import program

HEADLESS = "--headless --no-sandbox --disable-gpu --disable-background-networking"


class Table(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_error(503)


def test_a_page_waits_for_the_table_shuts_other_windows_and_survives_a_crash(
    tmp_path, monkeypatch, caplog
):
    def until(condition):
        deadline_s = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline_s
            kiosk.keep_up()
            time.sleep(0.05)

    monkeypatch.setattr(window, "_FLAGS", (*window._FLAGS, *HEADLESS.split()))
    monkeypatch.setattr(window, "RETRY_S", 0.05)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Table, bind_and_activate=False)
    server.server_bind()
    server.asked = []
    page = program("chromium"), f"http://127.0.0.1:{server.server_port}", "players", tmp_path
    with server, closing(KioskWindow(*page)) as kiosk, closing(KioskWindow(*page)) as second:
        kiosk.keep_up()
        assert not (tmp_path / "players").exists()
        server.server_activate()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        until(lambda: "/display" in server.asked and kiosk._session)

        (dirt := tmp_path / "players" / "dirt").touch()
        second.keep_up()
        assert dirt.exists()

        kiosk._chromium.send("Target.createTarget", url="chrome://version", newWindow=True)
        until(lambda: "chrome://version" in caplog.text)

        server.asked.clear()
        kiosk._chromium.send("Page.crash", kiosk._session)
        until(lambda: "/display" in server.asked)
        assert "crashed" in caplog.text
        assert not dirt.exists()
        server.shutdown()


def test_a_ribbon_display_or_else_the_smallest_is_first(monkeypatch):
    def output(name, size, enabled="yes"):
        modes = f"    640x480 px, 60 Hz\n    {size} px, 60 Hz (preferred, current)"
        return f'{name} "A screen"\n  Enabled: {enabled}\n  Modes:\n{modes}\n'

    listed = output("HDMI-A-1", "1920x1080") + output("HDMI-A-2", "800x480")
    listed += output("DSI-1", "720x1280") + output("DSI-2", "800x480", "no")
    monkeypatch.setattr(desktop, "_run", lambda *_: listed)
    assert desktop.outputs() == ["DSI-1", "HDMI-A-2", "HDMI-A-1"]


@pytest.mark.parametrize(
    ("outputs", "dealer", "players", "plan"),
    [
        ([], None, None, {"dealer": ""}),
        (["A"], None, None, {"dealer": "A"}),
        (["A", "B"], None, None, {"dealer": "A", "players": "B"}),
        (["A", "B"], "B", None, {"dealer": "B", "players": "A"}),
        (["A", "B"], None, "A", {"dealer": "B", "players": "A"}),
        (["A", "B"], None, "none", {"dealer": "A"}),
    ],
)
def test_each_page_has_an_output_of_its_own(outputs, dealer, players, plan):
    assert desktop.share_out(outputs, ["dealer", "players"], dealer, players) == plan


def test_touch_goes_to_the_dealer_and_the_users_own_settings_stay():
    theirs = b"""<openbox_config xmlns="http://openbox.org/3.4/rc"><!-- mine --><theme/>
        <touch deviceName="Goodix" mapToOutput="HDMI-A-1" mouseEmulation="yes"/></openbox_config>"""
    plan = {"dealer": "DSI-1", "players": "HDMI-A-1"}
    ours = desktop.with_rules(theirs, plan, ["Goodix"])
    assert desktop.with_rules(ours, plan, ["Goodix"]) == ours
    assert b"<!-- mine -->" in ours
    theme, touch, rules = ElementTree.fromstring(ours)
    assert (theme.tag, touch.get("mapToOutput"), touch.get("mouseEmulation")) == (
        "theme",
        "DSI-1",
        "no",
    )
    assert [rule[0].get("output") for rule in rules] == ["DSI-1", "HDMI-A-1"]


@pytest.mark.usefixtures("_own_signals")
def test_a_screen_and_a_touch_cable_that_come_late_are_placed(tmp_path, monkeypatch):
    outputs, shown = ["HDMI-A-1"], []

    def plug_in_touch():
        (tmp_path / "input3").mkdir()
        (tmp_path / "input3" / "properties").write_text("2\n")
        (tmp_path / "input3" / "name").write_text("WaveShare\n")

    def stop():
        raise SystemExit

    turns = iter([lambda: outputs.append("HDMI-A-2"), plug_in_touch, stop])
    monkeypatch.setattr(kiosk_command, "time", SimpleNamespace(sleep=lambda _: next(turns)()))
    monkeypatch.setattr(kiosk_command, "OUTPUTS_EVERY_S", kiosk_command.TURN_S)
    monkeypatch.setattr(kiosk_command.shutil, "which", str)
    monkeypatch.setattr(KioskWindow, "keep_up", lambda self: shown.append(self._profile.name))
    monkeypatch.setattr(desktop, "outputs", outputs.copy)
    monkeypatch.setattr(desktop, "_run", lambda *_: "")
    monkeypatch.setattr(desktop, "INPUTS", tmp_path)
    folders = dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(tmp_path))
    assert CliRunner().invoke(kiosk_command.main, env=folders).exit_code == 0
    assert shown == ["dealer", *["dealer", "players"] * 2]
    rules = ElementTree.parse(tmp_path / "labwc" / "rc.xml")
    assert [it.get("output") for it in rules.iter("action")] == outputs
    assert rules.find("touch[@deviceName='WaveShare']").get("mapToOutput") == "HDMI-A-1"
