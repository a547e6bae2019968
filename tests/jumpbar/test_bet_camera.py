"""The bet camera's real driver and reader, over a rendered felt."""

import pytest
from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.round import Bet
from controller.refusal import Refused
from controller.table.house import House
from hardware.bet_camera.driver import KNOCKED_S, STILL_LOOK_S, BetCameraDriver
from hardware.camera.files import save_rig
from jumpbar.doctor.cameras import check_felt
from simulators.clock import ScriptClock
from simulators.felt import SimulatedFelt
from simulators.render.chips.felt import FeltStage
from tests.cli import json_lines, jumpbar, refusal

HOUSE = House(chips_cents=(100, 500, 2_500), casino=replace(DEFAULT_TERMS, seats=3))
SPOTS = {(1, "jump"), (3, "doubles")}


@pytest.fixture(scope="module")
def felt():
    felt = SimulatedFelt(ScriptClock(), HOUSE, seed=1)
    felt.set_up()
    return felt


def run(felt, camera, seconds):
    for _ in range(round(seconds * 10)):
        felt._clock.advance(0.1)
        felt.tick()
        camera.frames.pump()


def findings(camera, house=HOUSE):
    return " ".join(str(each) for each in check_felt(camera, house))


@pytest.mark.long
def test_a_saved_set_up_reads_until_the_camera_is_lost_or_covered(felt, tmp_path, monkeypatch):
    save_rig(felt.camera.rig, tmp_path / "bets.json")
    camera = BetCameraDriver(felt.lens.open, felt._clock, tmp_path / "bets.json")
    camera.watching = True
    felt.lay({2: Bet(25_00)})
    run(felt, camera, 4)
    assert {spot: it for spot, it in camera.scene.spots.items() if it} == {
        (2, "jump"): 25_00,
        (2, "out"): 25_00,
    }
    assert camera.frame_interval_s == STILL_LOOK_S
    assert camera.knows(SPOTS, HOUSE.chips_cents)
    assert not camera.knows(SPOTS, (100, 10_000))
    assert not camera.knows({(4, "jump")}, HOUSE.chips_cents)
    assert "pixels thick" in findings(camera)
    assert "these chips: $0.50, $100, $500" in findings(camera, House())

    felt.strike("bets-unplug")
    run(felt, camera, 1)
    assert (camera.scene, camera.trouble) == (None, Fault.BET_CAMERA_LOST)
    run(felt, camera, 20)
    assert camera.scene.spots[2, "out"] == 25_00

    assert camera.photograph().seats.keys() == {1, 2, 3}

    covered = felt.frame() * 0
    monkeypatch.setattr(felt.lens, "retrieve", lambda: covered)
    run(felt, camera, KNOCKED_S + 2)
    assert not camera.knows(SPOTS, HOUSE.chips_cents)
    assert camera.photograph() is None  # a camera that has lost the felt may be looking at faces
    assert "cannot find the spots" in findings(camera)


@pytest.mark.long
def test_doctor_says_when_the_chips_are_too_small():
    felt = SimulatedFelt(ScriptClock(), HOUSE)
    felt.stage = FeltStage(0, 3, size=(1920, 1080))
    felt.camera.find_marks(("doubles", "out", "jump"))
    assert "Use a larger picture" in findings(felt.camera)


@pytest.mark.parametrize("stored", [b"", b"{}", b'{"format": 99}', b"\xff\xfe\x00"])
def test_a_damaged_set_up_is_named(tmp_path, stored):
    (path := tmp_path / "bets.json").write_bytes(stored)
    with pytest.raises(Refused, match=r"bets\.json"):
        BetCameraDriver(lambda: None, ScriptClock(), path)


@pytest.mark.long
def test_a_script_pays_the_same_through_the_camera(tmp_path):
    script = tmp_path / "script.txt"
    rounds = [
        "bet 1 10 doubles 5\nbet 4 25\nfault late-chip\nroll 4 5\nroll 5 6",
        "repeat\nfault bets-unplug\nroll 1 2\nroll 1 2",
    ]
    script.write_text("\n".join(rounds))
    seen = jumpbar("play", script, "--bets", "--dice", "manual", "--data", tmp_path / "seen")
    assert "saw a bet change late" in seen.output
    script.write_text("\n".join(it for it in script.read_text().split("\n") if "fault" not in it))
    jumpbar("play", script, "--dice", "manual", "--data", tmp_path / "keyed")
    seen, keyed = (json_lines("rounds", "--data", tmp_path / it) for it in ("seen", "keyed"))
    assert [it["seats"] for it in seen] == [it["seats"] for it in keyed] != []


def test_its_faults_need_it(tmp_path):
    (script := tmp_path / "script.txt").write_text("fault late-chip")
    assert "--bets" in refusal("play", script, "--dice", "manual")
