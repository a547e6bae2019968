import threading
import time
from contextlib import closing
from unittest.mock import MagicMock

import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read
from controller.refusal import Refused
from hardware.camera import driver, frames
from hardware.camera.driver import CameraDriver
from hardware.camera.files import load_picture
from hardware.camera.frames import MAX_CAPTURE_THREADS, OPENING_S, SILENCE_S
from simulators.camera import FPS, STALLED_READ_S, SimulatedCamera
from simulators.clock import ScriptClock
from simulators.world import DiceWorld
from tests import needs
from tests.hardware.camera_stand import CameraStand
from tests.vision.scenes import rest
from vision.dice.reader import DiceReader
from vision.dice.recent import QUEUED_FRAMES


@pytest.fixture
def camera():
    return CameraStand()


def test_chosen_faces_land_left_to_right_and_a_repeat_is_another_roll(camera):
    rolls = [(6, 1), (6, 1), (6, 1), (2, 5), (3, 4), (4, 4)]
    assert [camera.roll(*faces).faces for faces in rolls] == rolls


def test_one_seed_gives_the_same_photographs():
    assert CameraStand(seed=5).roll().jpeg == CameraStand(seed=5).roll().jpeg


def test_the_same_photograph_twice_is_two_rolls(camera):
    for _ in range(2):
        camera.world.choose_photo(rest((3, 5)).frame)
        assert camera.roll().faces == (3, 5)


def test_real_photographs_are_read_one_after_another(camera):
    for name, faces in [("045", (3, 5)), ("057", (3, 5)), ("159", (2, 4))]:
        camera.world.choose_photo(load_picture(needs.shared(f"dice/wetzler/v1_f{name}.jpg")))
        assert camera.roll().faces == faces


def test_stale_frames_never_settle_the_roll(camera):
    camera.roll(1, 2)
    camera.simulator.strike("stale-frames")
    assert camera.roll(5, 6).faces == (5, 6)


def test_a_slow_reader_gets_old_frames_from_the_simulator(camera):
    source = camera.simulator.open()
    camera.clock.advance(1)
    camera.throw()
    camera.clock.advance(2)
    frames = [source.retrieve().tobytes() for _ in iter(source.grab, False)]
    assert frames == [frames[0]] * QUEUED_FRAMES
    camera.clock.advance(1 / FPS)
    assert source.grab()
    assert source.retrieve().tobytes() != frames[0]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("cocked", Fault.COCKED),
        ("hand", Fault.HAND),
        ("camera-hang", Fault.CAMERA_HUNG),
        ("camera-unplug", Fault.CAMERA_UNPLUGGED),
    ],
)
def test_a_fault_spoils_one_roll_and_heals(camera, name, fault):
    camera.world.cock_next() if name == "cocked" else camera.simulator.strike(name)
    failed = camera.roll(1, 2)
    assert failed.fault is fault
    is_outage = name.startswith("camera")
    assert camera.driver.trouble is (fault if is_outage else None)
    assert (failed.jpeg is None, camera.driver.picture() is None) == (is_outage, is_outage)
    camera.wait(5 if is_outage else 0)
    assert camera.driver.trouble is None
    assert camera.roll(3, 4).faces == (3, 4)


def test_a_roll_armed_during_an_outage_fails_at_once(camera):
    camera.simulator.strike("camera-unplug")
    camera.roll()
    roll_id = camera.arm()
    assert camera.driver.poll() == [Failed(roll_id, Fault.CAMERA_UNPLUGGED)]
    camera.throw()
    assert camera.wait(8) == []


def test_a_roll_that_is_never_thrown_times_out():
    camera = CameraStand(throw_timeout_s=2)
    roll_id = camera.arm()
    assert camera.wait(1.9) == []
    assert camera.wait(3) == [Failed(roll_id, Fault.NO_THROW)]


def test_an_unknown_fault_is_refused(camera):
    with pytest.raises(Refused, match="camera-hang"):
        camera.simulator.strike("smoke")


def test_a_late_reading_cannot_answer_the_next_arming(camera, monkeypatch):
    def report_after_rearming(roll_id, _):
        camera.driver.disarm()
        camera.driver.arm(roll_id)
        late.append(Read(roll_id, (1, 2)))
        return late[-1]

    late = []
    monkeypatch.setattr(driver, "_report", report_after_rearming)
    camera.arm()
    camera.throw()
    assert camera.wait(3) == []
    assert late


def test_a_camera_that_is_still_opening_fails_the_roll_it_may_miss(camera):
    camera.driver = CameraDriver(lambda: MagicMock(grab=lambda: False), camera.clock)
    roll_id = camera.arm()
    assert camera.wait(SILENCE_S + 0.1) == [Failed(roll_id, Fault.CAMERA_HUNG)]
    assert camera.driver.trouble is None


def test_a_slow_reading_is_not_a_hung_camera(camera):
    def dawdle(*_):
        camera.driver.on_idle_frame = None
        camera.clock.advance(3 * SILENCE_S)
        camera.driver.frames._check_for_hang()  # as the watchdog's thread would

    camera.driver.on_idle_frame = dawdle
    camera.step()
    assert (camera.driver.on_idle_frame, camera.driver.trouble) == (None, None)


def test_an_error_in_the_reader_spoils_one_roll_and_is_logged_whole(camera, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(DiceReader, "read", lambda *_: 1 / 0)
        assert camera.roll(1, 2).fault is Fault.UNREADABLE
    assert camera.driver.trouble is None
    assert "Traceback" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert camera.roll(3, 4).faces == (3, 4)


def test_an_idle_camera_drains_every_frame_but_decodes_few(camera):
    decoded = []

    def open_counted():
        source = camera.simulator.open()
        retrieve = source.retrieve
        source.retrieve = lambda: decoded.append(1) or retrieve()
        return source

    camera.driver = CameraDriver(open_counted, camera.clock)
    camera.wait(10)
    assert 15 <= len(decoded) <= 21


@pytest.fixture
def clock(monkeypatch):
    """For threaded drivers, whose watchdog is hurried along."""
    monkeypatch.setattr(frames, "WATCHDOG_S", 0.002)
    monkeypatch.setattr(frames, "CLOSE_WAIT_S", 0.05)
    return ScriptClock()


def until(condition, clock=None, step_s=0.0):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
        if clock:
            clock.advance(step_s)
    return result


def capture_threads():
    return sum(thread.name == "camera" for thread in threading.enumerate())


def test_a_capture_that_really_blocks_leaves_the_table_free_and_is_replaced(clock):
    world = DiceWorld(clock, seed=1)
    simulator = SimulatedCamera(world, clock, live=True)
    camera = CameraDriver(simulator.open, clock)
    with closing(camera.frames):
        camera.frames.start()
        until(camera.picture)
        simulator.strike("camera-hang")
        camera.arm("a" * 12)
        world.throw()
        assert until(camera.poll, clock, 0.25) == [Failed("a" * 12, Fault.CAMERA_HUNG)]
        until(camera.picture, clock, 0.05)
        assert camera.trouble is None
    clock.advance(STALLED_READ_S)
    until(lambda: capture_threads() == 0)


def test_reopening_makes_no_new_thread_or_reader(clock, monkeypatch):
    readers, threads = MagicMock(wraps=driver.TrayReader), set()
    monkeypatch.setattr(driver, "TrayReader", readers)
    world = DiceWorld(clock, seed=1)
    simulator = SimulatedCamera(world, clock)

    def open_noted():
        threads.add(threading.current_thread())
        return simulator.open()

    camera = CameraDriver(open_noted, clock)
    with closing(camera.frames):
        camera.frames.start()
        for _ in range(6):
            until(camera.picture, clock, 0.5)
            simulator.strike("camera-unplug")
            world.throw()
            until(lambda: camera.trouble)
    assert len(threads) <= 2  # a second, if the watchdog catches the first still closing
    assert readers.call_count <= 2


def test_a_camera_that_always_hangs_takes_few_threads_and_still_recovers(clock):
    simulator, mended = SimulatedCamera(DiceWorld(clock), clock, live=True), threading.Event()
    camera = CameraDriver(lambda: mended.wait(30) and simulator.open(), clock)
    with closing(camera.frames):
        camera.frames.start()
        until(lambda: capture_threads() == MAX_CAPTURE_THREADS, clock, OPENING_S)
        later_s = clock.monotonic() + 20 * OPENING_S
        until(lambda: clock.monotonic() > later_s, clock, OPENING_S)
        assert (capture_threads(), camera.trouble) == (MAX_CAPTURE_THREADS, Fault.CAMERA_HUNG)
        mended.set()
        until(lambda: camera.trouble is None, clock, 0.1)
    until(lambda: capture_threads() == 0)
