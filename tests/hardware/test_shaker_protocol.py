"""The line format and its parser, against worked examples and against anything at all."""

import re
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read
from hardware.firmware.lines import MAX_LINE_BYTES, Splitter, seal
from hardware.shaker.dialogue import Dialogue
from hardware.shaker.digits import Digits
from hardware.shaker.protocol import Beat, Busy, Done, Fail, Greeting, Unknown, parse
from tests.hardware.fuzz_shaker import check
from tests.needs import ROOT

ID = "00c0ffee0001"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def heard(text):
    return seal(text).rstrip(b"\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("HELLO 1 shake,read 0badcafe", Greeting("1", frozenset({"shake", "read"}), "0badcafe")),
        ("HELLO 2 shake 0badcafe more", Greeting("2", frozenset({"shake"}), "0badcafe")),
        ("BEAT 0badcafe", Beat("0badcafe")),
        (f"BUSY {ID}", Busy(ID)),
        (f"DONE {ID}", Done(ID)),
        (f"DONE {ID} 6 1", Done(ID, (6, 1))),
        (f"FAIL {ID} jam", Fail(ID, Fault.JAM)),
        (f"FAIL {ID} overheated", Fail(ID, Fault.NO_SHAKE)),
        (f"UNKNOWN {ID}", Unknown(ID)),
        (f"DONE {ID} 7 1", None),
        (f"DONE {ID} 12 1", None),
        (f"DONE {ID} 3", None),
        (f"DONE {ID} 1 2 3", None),
        (f"DONE {ID} \N{FULLWIDTH DIGIT THREE} 2", None),
        ("DONE 1 2 3", None),
        ("", None),
    ],
)
def test_what_each_line_means(text, message):
    assert parse(heard(text)) == message


def test_the_published_examples_carry_the_standard_crc():
    page = (ROOT / "docs/reference/shaker-protocol.md").read_text()
    examples = re.findall(r"^(?:host|shaker) +(.+) \*([0-9a-f]{8})", page, re.MULTILINE)
    assert len(examples) >= 5
    for text, crc in examples:
        assert zlib.crc32(text.encode()) == int(crc, 16)


def test_no_single_changed_byte_gets_through():
    line = heard(f"DONE {ID} 3 4")
    for at in range(len(line)):
        for byte in set(range(256)) - {line[at]}:
            assert parse(line[:at] + bytes([byte]) + line[at + 1 :]) is None


@seeded
@given(st.lists(st.binary(max_size=150)), st.integers(1, 200))
def test_lines_do_not_depend_on_how_the_bytes_arrive(junk, size):
    stream = b"".join(piece + b"\n" + seal(f"BUSY {ID}") for piece in junk)
    splitter = Splitter()
    chunks = [stream[at : at + size] for at in range(0, len(stream), size)]
    lines = [line for chunk in chunks for line in splitter.feed(chunk)]
    assert lines == Splitter().feed(stream)
    assert [parse(line) for line in lines].count(Busy(ID)) == len(junk)


@seeded
@given(st.binary(max_size=300))
def test_any_bytes_keep_both_ends_within_their_promises(data):
    check(data)


def test_the_tail_of_an_overlong_line_is_not_a_line():
    splitter = Splitter()
    assert splitter.feed(b"x" * MAX_LINE_BYTES) + splitter.feed(seal(f"BUSY {ID}")) == []


def test_an_endless_line_takes_no_more_memory_than_a_short_one():
    splitter, chunk = Splitter(), b"x" * 4096
    tracemalloc.start()
    for _ in range(10_000):
        splitter.feed(chunk)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 10 * len(chunk)


def test_a_newer_protocol_is_never_told_to_shake():
    host = Dialogue(reads=False, roll_timeout_s=20)
    host.connected(0)
    host.arm(ID, 0, may_shake=True)
    host.hear(heard("HELLO 2 shake 0badcafe"), 0)
    assert host.speak(0) == seal("HELLO")
    assert host.trouble is Fault.SHAKER_UNSUPPORTED


def test_an_order_that_was_lost_for_seconds_is_not_carried_out_late():
    host = Dialogue(reads=False, roll_timeout_s=20)
    host.connected(0)
    host.hear(heard("HELLO 1 shake 0badcafe"), 0)
    host.arm(ID, 0, may_shake=True)
    assert host.speak(0) == seal(f"ROLL {ID} 0badcafe")
    host.hear(heard("BEAT 0badcafe"), 5)
    assert host.speak(5) == seal(f"ASK {ID}")
    assert host.hear(heard(f"UNKNOWN {ID}"), 5) == [Failed(ID, Fault.NO_SHAKE)]


def test_a_result_is_acknowledged_only_once_the_table_has_saved_it():
    host = Dialogue(reads=True, roll_timeout_s=20)
    host.connected(0)
    host.hear(heard("HELLO 1 shake,read 0badcafe"), 0)
    host.arm(ID, 0, may_shake=True)
    assert host.speak(0) == seal(f"ROLL {ID} 0badcafe")
    assert host.hear(heard(f"DONE {ID} 3 4"), 1) == [Read(ID, (3, 4))]
    assert host.speak(2) == b""
    host.disarm()
    assert host.speak(2) == seal(f"ACK {ID}")


@pytest.mark.parametrize("line", [b"35", b"3 5", b"3,5", b"3, 5", b" 3\t5 ", b"3-5"])
def test_a_digits_reader_may_space_its_digits_as_it_likes(line):
    reader = Digits(roll_timeout_s=20)
    reader.arm(ID, 0, may_shake=True)
    assert reader.hear(b"# debugging", 1) == []
    assert reader.hear(line, 1) == [Read(ID, (3, 5))]


@pytest.mark.parametrize("line", [b"3", b"3 7", b"0 5", b"3 5 1", b"13 5", b"3.5", b"dice 3 5"])
def test_anything_else_from_a_digits_reader_is_not_guessed_at(line):
    reader = Digits(roll_timeout_s=20)
    reader.arm(ID, 0, may_shake=True)
    assert reader.hear(line, 1) == [Failed(ID, Fault.UNREADABLE)]


def test_digits_that_come_too_soon_are_about_the_last_throw():
    reader = Digits(roll_timeout_s=20)
    assert reader.hear(b"1 1", 0) == []
    reader.arm(ID, 0, may_shake=True)
    assert reader.hear(b"1 1", 0.1) == []
    assert reader.expire(20) == [Failed(ID, Fault.NO_THROW)]
