"""Backgammon from the command line: `plays`, `match check`, `match export` and scripts."""

import json

import pytest

from tests.cli import json_lines, jumpbar, refusal
from tests.needs import ROOT, shared

EXAMPLE = ROOT / "examples" / "backgammon.txt"


@pytest.fixture
def script(tmp_path):
    def script(*lines):
        path = tmp_path / "script.txt"
        path.write_text("\n".join(["game backgammon", *lines]))
        return path

    return script


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    json_lines("play", EXAMPLE, "--dice", "manual", "--data", folder)
    return folder


def test_plays_answers_each_line():
    asked = [
        '\N{BYTE ORDER MARK}{"position": "4HPwATDgc/ABMA", "dice": [3, 1], "tags": []}\r',
        "",
        '{"position": "XGID=-b----E-C---eE---c-e----B-:0:0:-1:00", "dice": [1, 3]}',
        '{"position": "27YBBwDg/wcAQA", "dice": [6, 6]}',
    ]
    result = jumpbar("plays", stdin="\n".join(asked))
    first, second, dance = (json.loads(line)["results"] for line in result.stdout.splitlines())
    assert len(first) == 16
    assert "sGfwATDgc/ABMA" in first
    assert (second, dance) == (sorted(first), [])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b'{"position": "4HPwATDgc/ABMA", "dice": [7, 1]}', "<= 6 - at `$.dice[0]`"),
        (b'{"position": "4HPw", "dice": [2, 1]}', "neither a Position ID"),
        (b'{"dice": [2, 1]}', "missing required field `position`"),
        (b"3 1", "line 2"),
        (b"\xff", "line 2"),
        (b"[" * 2**21, "longer than"),
    ],
    ids=range(6),
)
def test_plays_names_the_line_at_fault(line, why):
    result = jumpbar("plays", stdin=b"\n" + line)
    assert result.exit_code == 1
    assert "line 2: " in result.stderr
    assert why in result.stderr


@pytest.mark.parametrize("dice", ["manual", "shaker", "camera"])
def test_the_example_script_pays_the_same_whatever_reads_the_dice(dice):
    games = json_lines("play", EXAMPLE, "--dice", dice)
    assert [game["net"] for game in games] == [[10_00, -10_00], [-80_00, 80_00], [20_00, -20_00]]


def test_a_script_tells_people_the_arithmetic(script):
    lines = "sitting $5 match 3 cube-and-result", "roll 1 2", "double", "take", "wins black gammon"
    said = jumpbar("play", script(*lines), "--dice", "manual").stdout
    assert "White pays Black $5 (2 cube \N{MULTIPLICATION SIGN} 2 gammon = 4 points" in said


def test_a_game_carries_on_in_a_later_script(script, tmp_path):
    options = "--dice", "manual", "--data", tmp_path / "data"
    first = jumpbar("play", script("sitting 10 settlements", "roll 3 1"), *options)
    assert "Game 1 is still in play" in first.stdout
    later = tmp_path / "later.txt"
    later.write_text("move 8/5 6/5\nsettle black 2.50\naccept\n")
    [game] = json_lines("play", later, *options)
    assert (game["ending"], game["net"]) == ("settlement", [2_50, -2_50])


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["sitting 10 jacobi"], "line 2: 'jacobi' is not an option"),
        (["sitting 10 match"], "A whole number must follow `match`"),
        (["sitting 10 match 99"], "must follow `match`, up to 63"),
        (["sitting 10 cube-and-result", "double", "drop"], "line 3: Who doubles may decide"),
        (["sitting 10 cube-and-result", "double", "take", "double", "drop"], "line 3: Who doubles"),
        (["sitting 10", "move 8 5"], "line 3: '8' is not a move"),
        (["sitting 10", "resign red single"], "`white` and `black`"),
        (["sitting 10", "roll 3 1", "move 13/12 13/10"], "line 4: Point 12 is blocked"),
        (["sitting 10", "roll 3 1", "game casino"], "line 4: Finish the game"),
    ],
)
def test_a_bad_script_names_its_line(script, lines, why):
    assert why in refusal("play", script(*lines), "--dice", "manual")


def test_the_books_hold_and_the_export_is_refereed_to_the_same_results(data, tmp_path):
    assert jumpbar("verify", "--data", data).exit_code == 0
    mat = tmp_path / "sitting.mat"
    assert jumpbar("match", "export", "--data", data, "-o", mat).exit_code == 0
    [checked] = json_lines("match", "check", mat)
    games = [(game["winner"], game["points"], game["illegal"]) for game in checked["games"]]
    assert games == [(0, 1, []), (1, 8, []), (0, 2, [])]
    assert "File exists" in refusal("match", "export", "--data", data, "-o", mat)


def test_one_game_is_exported_to_standard_output(data):
    mat = jumpbar("match", "export", "--data", data, "--sitting", 1, "--game", 2).stdout
    assert "Beavers => 4" in mat
    assert "Game 1" not in mat
    assert "no sitting 2" in refusal("match", "export", "--data", data, "--sitting", 2)


def test_match_check_tells_people_the_game_and_move():
    mat = "Game 1\n[bold]A : 0    B : 0\n  1) 31: 8/4 6/5     Doubles => 2\n  2) Drops\n"
    result = jumpbar("match", "check", "-", stdin=mat)
    assert result.exit_code == 0
    assert 'Game 1, move 1 (line 3): illegal play by [bold]A, "31: 8/4 6/5"' in result.stdout


def test_match_check_names_the_file_and_line_it_cannot_read(tmp_path):
    path = tmp_path / "bad.mat"
    path.write_text("Game 1\n  1) 31: 8/5 6/5\n  2) thinks\n")
    assert f"{path}: line 3: 'thinks' is not a roll" in refusal("match", "check", path)


def test_plays_takes_the_id_out_of_what_a_program_copied():
    copied = [
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n                 Match ID   : cAkAAAAAAAAA\n",
        "Look: XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10.",
    ]
    asked = [json.dumps({"position": text, "dice": [5, 2]}) for text in ["4HPwATDgc/ABMA", *copied]]
    stdin = "\n".join([*asked, shared("backgammon/inputs/xg-clipboard.jsonl").read_text()])
    bare, *others = jumpbar("plays", stdin=stdin).stdout.splitlines()
    assert others == [bare] * 3


def test_a_double_that_is_open_in_an_xgid_stands():
    [game] = json_lines(
        "play", shared("backgammon/inputs/xgid-pending-double.txt"), "--dice", "manual"
    )
    assert (game["ending"], game["net"]) == ("drop", [10_00, -10_00])


def test_without_dice_a_double_needs_no_name_where_the_money_is_the_same(script):
    declared = "double", "beaver", "take", "double", "take", "wins black gammon"
    dropped = "double", "drop white", "double", "take black", "double", "drop"
    games = json_lines("play", script("sitting 10 cube-and-result", *declared, *dropped))
    assert [game["net"][1] for game in games] == [160_00, 10_00, 20_00]


def test_a_match_for_no_money_needs_no_roll_and_names_no_amount(script):
    lines = "sitting 0 match 5 cube-and-result", "double black", "take", "wins white gammon"
    path = script(*lines, "wins black single", "double black", "drop white", "wins white single")
    assert [game["score"] for game in json_lines("play", path)] == [[4, 0], [4, 1], [4, 2], [5, 2]]
    assert "$" not in jumpbar("play", path).stdout
