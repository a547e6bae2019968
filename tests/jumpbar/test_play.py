import csv

import pytest

from tests.cli import json_lines, jumpbar, refusal
from tests.needs import ROOT, shared

SCRIPT = "bet 1 10 doubles 5\nbet 2 25\nroll 4 4\n{fault}\nroll 5 6\nroll 1 2\n"
CLEAN = SCRIPT.format(fault="")
ROUND = {
    "type": "round",
    "round": 1,
    "point": 1,
    "rolls": [[4, 4], [5, 6], [1, 2]],
    "seats": {"1": {"jump": 600, "out": 1000, "doubles": 500}, "2": {"jump": 1500, "out": 2500}},
}


@pytest.fixture
def script(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "script.txt").write_bytes(text.encode(encoding))
        return tmp_path / "script.txt"

    return save


@pytest.mark.parametrize("dice", ["camera", "shaker", "manual", "both", "digits", "hand"])
def test_every_source_of_dice_deals_the_same_round(script, tmp_path, dice):
    data = tmp_path / "table"
    assert json_lines("play", script(CLEAN), "--dice", dice, "--data", data) == [ROUND]
    [kept] = json_lines("rounds", "--data", data)
    assert kept.items() >= ROUND.items()
    assert jumpbar("verify", "--data", data).exit_code == 0


@pytest.mark.parametrize(
    ("dice", "fault", "codes"),
    [
        ("camera", "cocked", ["cocked"]),
        ("camera", "hand", ["hand"]),
        ("camera", "stale-frames", []),
        ("camera", "camera-hang", ["camera-hung"]),
        ("camera", "no-shake", ["no-shake"]),
        ("camera", "power-cut", ["interrupted"]),
        ("shaker", "cocked", ["cocked"]),
        ("shaker", "unplug", ["shaker-unplugged"]),
        ("shaker", "garble", []),
        ("shaker", "duplicate", []),
        ("shaker", "silent", ["shaker-silent"]),
        ("shaker", "reboot", ["shaker-restarted"]),
        ("shaker", "power-cut", []),
        ("shaker", "disk-full", ["journal-unwritable"]),
        ("shaker", "clock-back", ["clock-stepped"]),
        ("shaker", "double-tap", []),
        ("shaker", "second-controller", []),
        ("shaker", "tamper", ["tamper"]),
        ("both", "disagree", ["disagreement"]),
    ],
)
def test_a_fault_reaches_the_dealer_and_changes_no_payout(script, dice, fault, codes):
    *faults, round_ = json_lines(
        "play", script(SCRIPT.format(fault=f"fault {fault}")), "--dice", dice
    )
    assert (faults, round_) == ([{"type": "fault", "code": code} for code in codes], ROUND)


def test_damage_stops_a_script(script):
    path = script(SCRIPT.format(fault="fault corrupt"))
    assert "has been altered" in refusal("play", path, "--dice", "shaker")


def test_a_script_stopped_in_mid_round_is_carried_on(script, tmp_path):
    first, rest = SCRIPT.split("{fault}")
    options = "--dice", "shaker", "--data", tmp_path / "table"
    assert json_lines("play", script(first), *options) == []
    assert json_lines("play", script(rest), *options) == [ROUND]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_people_save_it(script, encoding):
    text = (
        "# café\r\n\r\nBET\t1  $10 Doubles $5.00\r\n bet 2 25#two\r\nRoll 4-4\rroll 6, 5\nroll 1 2"
    )
    assert json_lines("play", script(text, encoding), "--dice", "manual") == [ROUND]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rol 1 2", "Did you mean roll?"),
        ("roll 7 1", "not 7"),
        ("roll 1 -2", "not -2"),
        ("roll 35", "two dice"),
        ("bet one 10", "not a seat"),
        ("bet 1 ten", "not an amount"),
        ("bet 1 jump 10", "must be equal"),
        ("fault coked", "cocked"),
        ("photo nowhere.jpg", "no picture nowhere.jpg"),
        ("pass 2", "Nothing follows"),
    ],
)
def test_a_broken_script_deals_nothing(script, tmp_path, line, cause):
    data = tmp_path / "table"
    message = refusal("play", script(CLEAN + line), "--data", data)
    assert "script.txt line 7: " in message
    assert cause in message
    assert not data.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bet 1 500", "line 1: Seat 1: $500 is over the maximum"),
        ("bet 1 jump 10 out 20", "line 1: Seat 1: Jump and Out must be equal"),
        ("bet 1 10\nroll 2 3\nbet 2 10", "line 3: No more bets"),
        ("roll 2 3", "line 1: A round without bets"),
        ("move 8/5", "line 1: The table is set for another game: write `game backgammon`"),
    ],
)
def test_the_table_refuses_a_bad_bet_by_its_line(script, text, cause):
    assert cause in refusal("play", script(text), "--dice", "manual")


# The refereed one needs a board, and test_refereeing.py deals it.
EXAMPLES = sorted(it for it in (ROOT / "examples").glob("*.txt") if it.stem != "refereed")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda p: p.stem)
def test_the_examples_deal(example):
    assert json_lines("play", example, "--dice", "shaker")


def test_real_photographs_settle_a_bet(script):
    folder = shared("dice") / "wetzler"
    text = f"bet 1 10\nphoto {folder}/v1_f045.jpg\nphoto {folder}/v1_f159.jpg"
    [round_] = json_lines("play", script(text))
    assert round_["rolls"] == [[3, 5], [2, 4]]
    assert round_["seats"] == {"1": {"jump": 600, "out": -1000}}


@pytest.mark.long
def test_each_photograph_of_that_table_is_read_or_refused_as_labelled(script):
    with (shared("dice") / "labels.csv").open() as labels:
        rows = [row for row in csv.DictReader(labels) if row["source"] == "wetzler"]
    for row in rows:
        text = f"bet 1 10\nphoto {shared('dice') / row['file']}\nroll 1 2\nroll 1 2"
        result = jumpbar("play", script(text))
        if row["faces"] == "?":
            assert "No roll" in result.stdout
        else:
            assert f"shoots: {row['faces'].replace(' ', '-')}, 1-2" in result.stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "The script is empty."),
        ("bet 1 10 doubles 5\nbet 1 20", "line 2: this replaces seat 1's bet."),
        ("bet 1 10 double 5", "Did you mean doubles?"),
        ("bet 1 10\nroll 4 4\nroll 5 6\nroll 1 2", "round 1 ended after 2 rolls"),
    ],
)
def test_a_likely_slip_is_pointed_out(script, text, said):
    assert said in jumpbar("play", script(text), "--dice", "manual", "--json").stderr


def test_a_script_sells_chips_and_buys_them_back_under_a_solo_table_s_settings(script, tmp_path):
    jumpbar("init", tmp_path / "party", "--solo", "--supervisor", "Ann", "--pin", "4821")
    text = "buy-in 500\nbet 1 10\nroll 4 4\nroll 5 6\ncash-out 516\n"
    data, config = tmp_path / "table", tmp_path / "party" / "jumpbar.toml"
    assert len(json_lines("play", script(text), "--config", config, "--data", data)) == 1
    [report] = json_lines("report", "--data", data)
    assert report["figures"].items() >= {"drop_cents": 500_00, "win_cents": -16_00}.items()


@pytest.mark.parametrize("line", ["buy-in", "cash-out lots", "buy-in 0", "cash-out 0.01"])
def test_an_amount_that_cannot_change_hands_names_its_line(script, line):
    assert "line 2" in refusal("play", script(f"bet 1 10\n{line}"), "--dice", "manual")
