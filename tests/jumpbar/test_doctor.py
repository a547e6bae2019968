"""`jumpbar doctor` names what is wrong with a table, and how to mend it."""

import json

import pytest

from controller.devices.ports import Button
from hardware.firmware import lines, shaker
from hardware.shaker import ShakerSettings
from jumpbar.doctor import access, system
from jumpbar.doctor.finding import Verdict
from jumpbar.doctor.panel import check_panel
from jumpbar.doctor.shaker import check_shaker
from jumpbar.settings import load_settings
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock
from tests.cli import jumpbar


@pytest.fixture
def clock():
    return ScriptClock()


@pytest.fixture
def bench(clock):
    with Bench(Setup.SHAKER, clock) as bench:
        yield bench


def doctor(folder, settings="format = 1"):
    (folder / "jumpbar.toml").write_text(settings)
    ran = jumpbar("doctor", "--config", folder / "jumpbar.toml", "--json")
    return ran.exit_code, {each["part"]: each for each in map(json.loads, ran.output.splitlines())}


def try_shaker(bench, shake=True, sleep=None):
    settings = ShakerSettings("faces", str(bench.dome.cable.link))
    return check_shaker(settings, shake=shake, sleep=sleep or bench.step)


def test_a_table_with_no_devices_passes_with_a_warning(tmp_path):
    jumpbar("init", tmp_path)
    status, findings = doctor(tmp_path)
    assert (status, findings["dice"]["verdict"]) == (0, "warn")


def test_a_table_that_was_never_set_up_is_told_so_and_left_untouched(tmp_path):
    status, findings = doctor(tmp_path)
    assert status == 1
    assert "run `jumpbar init`" in findings["journal"]["advice"]
    assert [path.name for path in tmp_path.iterdir()] == ["jumpbar.toml"]


def test_a_table_that_awaits_its_first_run_passes(tmp_path):
    jumpbar("init", tmp_path, "--on-screen")
    examined = jumpbar("doctor", "--config", tmp_path / "jumpbar.toml")
    assert (examined.exit_code, "Set it up on its own screen" in examined.stdout) == (0, True)


def test_each_missing_device_is_named(tmp_path):
    settings = f'[shaker]\nport = "{tmp_path}/gone"\n[camera]\nsource = "gone.mp4"'
    status, findings = doctor(tmp_path, settings)
    assert status == 1
    assert findings["shaker"]["found"] == f"There is no {tmp_path}/gone."
    assert "gone.mp4" in findings["camera"]["advice"]


def test_a_running_table_keeps_its_devices(dealer, tmp_path):
    status, findings = doctor(tmp_path, f'[table]\ndata = "table"\n[shaker]\nport = "{tmp_path}"')
    assert (status, set(findings)) == (1, {"disk", "journal", "files", "clock", "devices"})


def test_the_motor_runs_only_when_asked(bench):
    assert try_shaker(bench, shake=False).verdict is Verdict.OK
    assert bench.dome.motor_runs == 0
    bench.world.choose((2, 6))
    finding = try_shaker(bench)
    assert (finding.found, bench.dome.motor_runs) == ("It read 2 and 6.", 1)
    assert finding.wire[0] == "host   HELLO *c1446436"


@pytest.mark.parametrize("forgets", ["at every ASK", "at a repeated ASK", "at a repeated ROLL"])
def test_a_shaker_that_shakes_again_fails(bench, monkeypatch, forgets):
    obey = shaker.Firmware._obey

    def obey_eagerly(firmware, words):
        verb = forgets.split()[-1]
        if words[0] == verb and ("every" in forgets or words[1] == firmware._roll_id):
            firmware._spent_ids, words = [], ["ROLL", words[1], firmware._boot_id]
        obey(firmware, words)

    monkeypatch.setattr(shaker.Firmware, "_obey", obey_eagerly)
    finding = try_shaker(bench)
    assert finding.verdict is Verdict.FAIL
    assert finding.found.startswith(f"It shakes at `{forgets.split()[-1]}")


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda line: line[:-9] + line[-9:].upper(), "upper case"),
        (lambda line: line[:-9] + b"00000000\n", "checksums are wrong"),
        (lambda line: line[:-11] + b"\n", "no checksum"),
        (lambda line: line[:-1] + b"\r", "CR alone"),
        (lambda line: b"\xf8\x1b" + line, "baud"),
    ],
)
def test_a_shaker_that_cannot_be_understood_is_not_called_silent(bench, monkeypatch, spoil, advice):
    monkeypatch.setattr(shaker, "seal", lambda text: spoil(lines.seal(text)))
    finding = try_shaker(bench, shake=False)
    assert "cannot be understood" in finding.found
    assert advice in finding.advice
    assert any("HELLO 1 shake,read" in line for line in finding.wire)
    assert all(line.isprintable() for line in finding.wire)


def test_a_digits_reader_is_heard(bench, clock):
    def throw(seconds):
        clock.advance(seconds)
        bench.dome.cable.receive()
        bench.dome.cable.send(b"3 5\r")

    finding = check_shaker(
        ShakerSettings("digits", str(bench.dome.cable.link)), shake=True, sleep=throw
    )
    assert finding.found == "It read 3 and 5."


def test_damaged_pins_fail(tmp_path):
    jumpbar("init", tmp_path)
    (tmp_path / "data" / "pins.json").write_text("{")
    status, findings = doctor(tmp_path)
    assert (status, findings["files"]["found"]) == (1, "Nobody can sign in.")


@pytest.mark.parametrize(
    ("data", "verdict"),
    [("data", "ok"), ("/mnt/ssd/table", "ok"), ("/ssd/table", "fail"), ("/home/pi/table", "fail")],
)
def test_the_data_must_be_where_the_service_may_write(tmp_path, monkeypatch, data, verdict):
    unit = {"WorkingDirectory": str(tmp_path), "ReadWritePaths": "-/media -/mnt -/home/pi/table"}
    monkeypatch.setattr(access, "_service_properties", lambda: unit)
    (tmp_path / "jumpbar.toml").write_text(f'[table]\ndata = "{data}"')
    assert access.check_sandbox(load_settings(tmp_path / "jumpbar.toml")).verdict == verdict


@pytest.mark.parametrize(
    ("fault", "advice"), [("no-shake", "sensor"), ("lid-open", "lid"), ("reboot", "supply")]
)
def test_a_failed_shake_comes_with_its_cure(bench, fault, advice):
    bench.strike(fault)
    finding = try_shaker(bench)
    assert finding.verdict is Verdict.FAIL
    assert advice in finding.advice


def test_a_port_with_no_firmware_behind_it_is_found_out(bench, clock):
    finding = try_shaker(bench, shake=False, sleep=clock.advance)
    assert "shaker-silent" in finding.found


def test_a_sound_panel_passes(bench):
    assert check_panel(bench.panel, bench.step).verdict is Verdict.OK


@pytest.mark.parametrize(("fault", "advice"), [("gpio-fail", "rpi-lgpio"), ("tamper", "cabinet")])
def test_a_faulty_panel_comes_with_its_cure(bench, fault, advice):
    bench.strike(fault)
    finding = check_panel(bench.panel, bench.step)
    assert finding.verdict is Verdict.FAIL
    assert advice in finding.advice


def test_a_stuck_button_is_named(bench):
    def lean_on_it(seconds):
        bench.pins.press(Button.CONFIRM)
        bench.step(seconds)

    assert check_panel(bench.panel, lean_on_it).found == "Held down: confirm."


def test_a_clock_behind_the_journal_fails(dealer):
    assert system.check_clock(dealer.clock, dealer.folder).verdict is Verdict.WARN
    dealer.clock.step_wall(-3600)
    assert system.check_clock(dealer.clock, dealer.folder).verdict is Verdict.FAIL


def test_a_disk_that_is_nearly_full_or_cannot_be_written_fails(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "Cannot write" in system.check_disk(tmp_path / "file").found
    monkeypatch.setattr(system, "free_bytes", lambda _: 2**20)
    finding = system.check_disk(tmp_path)
    assert (finding.verdict, finding.found[:9]) == (Verdict.FAIL, "1 MB free")
