"""`jumpbar report` and `jumpbar staff`."""

import pytest

from controller.floor.commands import BuyIn, Hold
from controller.floor.pins import PinBook, WrongPin
from controller.journal.reader import JournalReader
from controller.table.replay import current
from tests.cli import json_lines, jumpbar, refusal
from tests.dealer import DEALER, SUPERVISOR


def test_a_report_is_printed_while_the_table_plays_and_its_hash_verifies(dealer):
    dealer.does(BuyIn(100_00))
    dealer.does(Hold("[bold]Chips[/]"))
    data = ["--data", dealer.folder]
    [report] = json_lines("report", *data)
    assert report["figures"]["drop_cents"] == 100_00
    assert json_lines("report", *data, "--day", report["day"])[0]["figures"] == report["figures"]
    assert jumpbar("verify", *data, "--head", report["head_hash"]).exit_code == 0
    assert '"Drop",100.00' in jumpbar("report", *data, "--csv").stdout
    for_people = jumpbar("report", *data, "--shift", 1).stdout
    assert report["head_hash"] in for_people
    assert "[bold]Chips[/]" in for_people


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "--shift", 2], "no shift 2"),
        (["report", "--day", "2001-01-01"], "No shift was opened"),
        (["report", "--day", "Monday"], "--day"),
        (["report", "--shift", 1, "--day", "2001-01-01"], "not both"),
        (["staff", "add", DEALER, "--pin", "1234"], "already on the roster"),
        (["staff", "add", "Dealer 2", "--pin", "12"], "four digits"),
        (["staff", "add", "Dealer 2", "--pin", "1234"], "already running"),
        (["staff", "pin", "Nobody", "--pin", "1234"], "not on the roster"),
    ],
)
def test_a_mistake_is_named(dealer, arguments, cause):
    assert cause in refusal(*arguments, "--data", dealer.folder)


def test_a_forgotten_pin_is_reset_while_the_table_plays(dealer):
    result = jumpbar("staff", "pin", SUPERVISOR, "--data", dealer.folder, stdin="4071\n4071\n")
    assert "4071" not in result.output
    PinBook(dealer.folder, dealer.clock).check(SUPERVISOR, "4071")


def test_staff_are_added_and_retired_on_a_stopped_table(dealer):
    dealer.table.close()
    data, pins = ["--data", dealer.folder], PinBook(dealer.folder, dealer.clock)
    jumpbar("staff", "add", "Zoë", "--supervisor", "--pin", "2468", *data)
    pins.check("Zoë", "2468")
    assert jumpbar("staff", "list", *data).stdout.splitlines()[1:] == [
        f"dealer      {DEALER}  (no PIN)",
        "supervisor  Zoë",
    ]
    jumpbar("staff", "retire", "Zoë", *data)
    with pytest.raises(WrongPin):
        pins.check("Zoë", "2468")
    assert "only supervisor" in refusal("staff", "retire", SUPERVISOR, *data)


@pytest.mark.parametrize(
    ("flags", "solo", "staff"),
    [([], False, ["Supervisor"]), (["--solo"], True, ["Supervisor"]), (["--on-screen"], False, [])],
)
def test_init_makes_a_staffed_a_solo_or_an_unclaimed_table(tmp_path, flags, solo, staff):
    assert ("PIN is" in jumpbar("init", tmp_path, *flags).stdout) == bool(staff)
    with JournalReader(tmp_path / "data") as journal:
        floor = current(journal)[0].floor
    assert (floor.solo, list(floor.staff)) == (solo, staff)
