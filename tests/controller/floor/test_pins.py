"""PINs: how they are kept, and how guessing is stopped."""

import errno
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from controller.floor import pins as module
from controller.floor.guessing import MAX_FAILURES
from controller.floor.pins import PINS_FILE, LockedOut, PinBook, WrongPin
from controller.refusal import Forbidden, Refused
from simulators.clock import ScriptClock


@pytest.fixture
def clock():
    return ScriptClock()


@pytest.fixture
def pins(tmp_path, clock):
    pins = PinBook(tmp_path, clock, cost=2)
    pins.set("Dealer 1", "4071")
    return pins


def guess(pins, pin="0000"):
    with pytest.raises(Forbidden) as refusal:
        pins.check("Dealer 1", pin)
    return refusal.value


def lock_out(pins):
    for _ in range(MAX_FAILURES):
        guess(pins)


def test_pins_are_salted_and_only_the_owner_can_read_the_file(tmp_path, clock):
    pins = PinBook(tmp_path, clock)
    pins.set("Dealer 1", "4071")
    pins.set("Dealer 2", "4071")
    PinBook(tmp_path, clock).check("Dealer 2", "4071")

    first, second = pins._load().values()
    assert first.digest != second.digest
    assert first.cost == 2**14
    assert '"4071"' not in (tmp_path / PINS_FILE).read_text()
    assert stat.S_IMODE((tmp_path / PINS_FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize("pin", ["", "123", "12345", "12a4", "1234\n", "١٢٣٤"])
def test_a_pin_is_four_digits(pins, pin):
    with pytest.raises(Refused, match="four digits"):
        pins.set("Dealer 1", pin)
    assert isinstance(guess(pins, pin), WrongPin)


def test_five_wrong_pins_lock_out_even_the_right_one_for_a_minute(pins, clock):
    lock_out(pins)
    clock.advance(59)
    assert "wait 1 min" in str(guess(pins, "4071"))
    clock.advance(1)
    pins.check("Dealer 1", "4071")
    assert "4 tries left" in str(guess(pins))


def test_each_further_failure_doubles_the_wait_up_to_an_hour(pins, clock):
    lock_out(pins)
    waits = []
    for _ in range(7):
        clock.advance(3600)
        waits.append(str(guess(pins)).split()[5])
    assert waits == ["2", "4", "8", "16", "32", "60", "60"]


def test_setting_the_clock_or_restarting_does_not_lift_a_lock_out(pins, clock, tmp_path):
    clock.advance(1000)
    lock_out(pins)
    clock.step_wall(86_400)
    assert isinstance(guess(PinBook(tmp_path, clock), "4071"), LockedOut)

    rebooted = ScriptClock()
    rebooted.boot_id = lambda: "another"
    rebooted.advance(5000)
    assert isinstance(guess(PinBook(tmp_path, rebooted), "4071"), LockedOut)
    rebooted.advance(60)
    PinBook(tmp_path, rebooted).check("Dealer 1", "4071")


def test_guesses_in_parallel_get_no_more_tries(pins, clock, tmp_path, monkeypatch):
    tried, digest = [], module._digest
    monkeypatch.setattr(module, "_digest", lambda pin, *how: tried.append(pin) or digest(pin, *how))
    books = [pins, PinBook(tmp_path, clock)]
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda number: guess(books[number % 2], f"{number:04}"), range(64)))
    assert len(tried) == MAX_FAILURES


def test_a_new_pin_lifts_the_lock_out_and_others_were_never_locked(pins):
    pins.set("Dealer 2", "2222")
    lock_out(pins)
    pins.check("Dealer 2", "2222")
    pins.set("Dealer 1", "5555")
    pins.check("Dealer 1", "5555")
    assert isinstance(guess(pins, "4071"), WrongPin)


def test_a_full_disk_keeps_the_old_pins_and_still_counts_guesses(pins, clock, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(module.os, "fsync", full)
    with pytest.raises(Refused, match="No space left"):
        pins.set("Dealer 1", "5555")
    lock_out(pins)
    assert isinstance(guess(pins, "4071"), LockedOut)
    clock.advance(60)
    pins.check("Dealer 1", "4071")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 2, "pins": 0}', "newer Jumpbar"), ("", "cannot be read"), ("[]", "cannot be")],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(pins, tmp_path, text, cause):
    (tmp_path / PINS_FILE).write_text(text)
    with pytest.raises(Refused, match=cause):
        pins.set("Dealer 1", "5555")
    assert (tmp_path / PINS_FILE).read_text() == text


def test_one_thread_hashes_for_all_so_that_only_it_keeps_the_memory(pins, monkeypatch):
    threads, scrypt = set(), module.hashlib.scrypt

    def noting_thread(*args, **options):
        threads.add(threading.current_thread())
        return scrypt(*args, **options)

    monkeypatch.setattr(module.hashlib, "scrypt", noting_thread)
    for _ in range(4):
        with ThreadPoolExecutor(1) as server:
            server.submit(pins.check, "Dealer 1", "4071").result()
    assert len(threads) == 1
