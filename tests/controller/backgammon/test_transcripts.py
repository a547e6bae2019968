"""Transcripts are read by their meaning, in whatever dialect."""

import json
import re

import pytest

from controller.games.backgammon.commands import Accept, OfferSettlement
from controller.games.backgammon.transcript import read
from controller.games.backgammon.transcript.check import courses, referee
from controller.games.backgammon.transcript.read import MAX_BYTES, read_transcript
from controller.refusal import Refused
from tests.controller.backgammon.dealer import Dealer, play_games
from tests.needs import shared


def check(text, **options):
    return referee(read_transcript(text if isinstance(text, bytes) else text.encode()), **options)


def game(*rows, header="0 point match", score=(0, 0), **options):
    """One game from (left, right) rows, or whole lines."""
    lines = [header, " Game 1", f" A : {score[0]}{' ' * 30}B : {score[1]}"]
    for number, row in enumerate(rows, start=1):
        lines.append(row if isinstance(row, str) else f"{number:3}) {row[0]:<30} {row[1]}")
    [verdict] = check("\n".join(lines), **options)
    return verdict


def results(verdicts):
    return [(verdict.winner, verdict.points) for verdict in verdicts]


def test_every_reference_transcript_gives_its_results_and_its_illegal_plays():
    folder = shared("backgammon/matches")
    games = 0
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        verdicts = check((folder / name).read_bytes(), jacoby=expected.get("jacoby", False))
        for verdict, wanted in zip(verdicts, expected["games"], strict=True):
            assert (verdict.winner, verdict.points) == (wanted["winner"], wanted["points"]), name
            illegal = [play.play.partition(": ")[2] for play in verdict.illegal]
            unmarked = wanted.get("first_unmarked_illegal_play", "").split(": ")[1:]
            assert illegal == unmarked + ["Illegal play"] * wanted.get("marked_illegal_plays", 0)
            games += 1
    assert games == 294


@pytest.fixture(scope="module")
def sitting():
    return play_games(Dealer(raccoons=True), games=8, seed=5)


def sub(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


DIALECTS = {
    "as written": str,
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR alone": sub("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Latin-1": lambda text: text.replace("White", "Hv\xeet\x85").encode("latin-1"),
    "empty names": sub("White|Black", ""),
    "ratings": sub(r"(White|Black) :", r"\1,1650 (1712.4/88):"),
    "names like the format's words": lambda t: t.replace("White", "Game 2").replace(
        "Black", "Wins"
    ),
    "bar and off": lambda text: re.sub(r"/0\b", "/Off", text.replace(" 25/", " Bar/")),
    "no stars": sub(r"\*", ""),
    "counts": sub(r" (\d+/\d+) \1\b(?!\*)", r" \1(2)"),
    "chains": sub(r"/(\d+)(\*?) \1/", r"/\1\2/"),
    "cannot move": sub(r"(\d\d:)(?=  |$)", r"\1 Cannot Move"),
    "wide columns": sub(r"^(.{32}) ", r"\1" + " " * 25),
    "tabs": sub(r" {7,}", "\t\t\t"),
    "one tab between columns": sub(r"^(.{5})(.{27}) +", lambda m: f"{m[1]}{m[2].strip()}\t"),
    "ragged columns": sub(r"^(.{5})(.{27}) +", lambda m: f"{m[1]}{m[2].strip()}    "),
    "single spaces": sub(r"^(?=.*\)).*", lambda row: " ".join(row[0].split())),
    "trimmed lines": sub(r"^ +", ""),
    "no-break spaces": sub(" ", "\N{NO-BREAK SPACE}"),
    "no row numbers": sub(r"^ *\d+\)", "    "),
    "capitals": str.upper,
    "dashed dice": sub(r" (\d)(\d):", r" \1-\2:"),
    "other words": lambda t: t.replace("Takes", "Accepts").replace("Drops", "Passes"),
    "no cube values": sub(r" => \d+", ""),
    "remarks": sub(r"^(  3\).*)", r"\1 ; a blunder\n# so they say"),
    "in an email": lambda text: f"Here is our match:\n\n{text}\nRegards, and well played\n",
    "blank lines": sub("\n", "\n\n"),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_changes_nothing(sitting, dialect):
    verdicts = check(DIALECTS[dialect](sitting.mat()))
    assert results(verdicts) == results(sitting.sitting.results)
    assert not any(verdict.illegal or verdict.notes for verdict in verdicts)


def test_the_play_decides_and_not_the_files_word():
    verdict = game(("31: 8/5 6/5", "Doubles => 2"), ("Drops", ""), ("Wins 4 points", ""))
    assert (verdict.winner, verdict.points, len(verdict.notes)) == (1, 1, 2)


def test_an_unfinished_game_has_no_result():
    assert results([game(("31: 8/5 6/5", "62:"))]) == [(None, None)]


def test_an_illegal_play_is_listed_and_stands():
    verdict = game(("31: 8/4 6/4", "65: 24/13"), ("21: 4/2 4/3", "Wins 1 point"))
    assert [(p.move, p.line, p.player, p.play) for p in verdict.illegal] == [
        (1, 4, 0, "31: 8/4 6/4")
    ]
    assert (verdict.winner, verdict.points) == (1, 1)


@pytest.mark.parametrize(
    ("second_row", "reason"),
    [
        (("42:", "21: 13/10"), "not a legal play of 4-2"),
        (("", "21: 13/10"), "the other player's turn"),
        (("Takes", ""), "had not been offered"),
    ],
)
def test_other_irregularities_are_listed(second_row, reason):
    [illegal] = game(("31: 8/5 6/5", "65: 24/13"), second_row).illegal
    assert reason in illegal.reason


def test_a_closed_out_players_turns_may_be_left_blank():
    closed_out = "; Set Pos=aBBBBBB------C-----n------/0"
    assert not game(closed_out, ("21: 13/10", ""), ("21: 13/10", "")).illegal


def test_a_later_play_tells_which_blot_a_long_move_hit():
    two_blots = "; Set Pos=----------a-aA-----m----A-/0"
    for entry_and_move in ("bar/23 15/14", "bar/23 13/12"):
        assert not game(two_blots, ("31: 13/9", f"21: {entry_and_move}")).illegal


@pytest.mark.parametrize(
    ("header", "flag", "points"),
    [
        ("0 point match", False, 2),
        ("0 point match", True, 1),
        ('; [Jacoby "Off"]\n0 point match', True, 2),
        ('; [Jacoby "On"]\n0 point match', False, 1),
        ('; [Jacoby "On"]\n7 point match', True, 2),
    ],
)
def test_jacoby_is_the_files_to_say_and_is_for_money_only(header, flag, points):
    last_checker = "; Set Pos=-A-----------------o------/0"
    assert game(last_checker, ("21: 1/0", ""), header=header, jacoby=flag).points == points


def test_a_beaver_may_be_followed_by_takes():
    rows = ("31: 8/5 6/5", "Doubles => 2"), ("Beavers => 4", "Takes"), ("", "65: 24/13")
    verdict = game(*rows, ("Doubles => 8", "Drops"))
    assert (verdict.winner, verdict.points, verdict.illegal) == (0, 4, [])


def test_a_first_double_to_four_shows_an_automatic_double():
    assert game(("31: 8/5 6/5", "Doubles => 4"), ("Drops", "")).points == 2


@pytest.mark.parametrize(("says", "points"), [(2, 2), (3, 4), (7, 4), (4016, 4)])
def test_a_resigned_last_game_is_worth_what_the_cube_can_give(says, points):
    rows = ("31: 8/5 6/5", "Doubles => 2"), ("Takes", "65: ???"), (f"Wins {says} point", "")
    assert game(*rows, header="7 point match", score=(4, 0)).points == points


def test_a_game_known_only_by_its_result_keeps_it():
    assert results([game(("", "Wins 8 points"))]) == [(1, 8)]


def test_only_one_player_can_have_won_the_match():
    rows = ("31: 8/5 6/5", "65: 24/13"), "Wins 1 point and the match"
    assert game(*rows, header="5 point match", score=(2, 4)).winner == 1


def test_a_refused_resignation_is_no_result():
    verdict = game(("31: 8/5 6/5", "Resigns"), ("Rejects", "65: 24/13"))
    assert (verdict.winner, verdict.illegal) == (None, [])


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (("71: 13/6 6/5", ""), "line 4: A die shows 1 to 6, not 7"),
        (("31: 8/5 6/", ""), "line 4: '6/' is not a move"),
        (("Ponders", ""), "line 4: 'Ponders' is not a roll"),
        ("x" * 3000, "line 4: the line is longer"),
        ('; [Variation "HyperGammon (3)"]', "line 4: the variation is"),
        ("Wins 2 points", "line 4: game 1 stops early, and its result stands in neither column"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_gets_its_line_and_cause(row, why):
    with pytest.raises(Refused, match=re.escape(why)):
        game(row)


def test_what_is_no_transcript_is_refused():
    with pytest.raises(Refused, match="no game was found"):
        check(bytes(range(256)))
    with pytest.raises(Refused, match="larger than the limit"):
        check(b" " * (MAX_BYTES + 1))


def test_real_play_meets_the_limit_of_size_before_any_other():
    data = b"".join(path.read_bytes() for path in shared("backgammon/matches").glob("gnubg*"))
    records, copies = read_transcript(data), MAX_BYTES / len(data)
    assert MAX_BYTES >= 16 * 2**20  # as released
    assert copies * data.count(b"\n") < read.MAX_LINES
    assert copies * len(records) < read.MAX_GAMES
    assert copies * sum(len(record.cells) for record in records) < read.MAX_CELLS


def test_a_double_in_the_crawford_game_is_noted_though_no_tag_names_the_rule():
    text = shared("backgammon/inputs/crawford-double-no-tag.mat").read_text()
    assert "doubles in the Crawford game" in check(text)[1].notes[0]
    assert check(f'; [Crawford "On"]\n{text}')[1].illegal
    assert not check(f'; [Crawford "Off"]\n{text}')[1].notes


def test_dailygammon_sets_up_nackgammon_with_no_illegal_play():
    [verdict] = check(shared("backgammon/inputs/dailygammon-nackgammon.mat").read_bytes())
    assert (verdict.winner, verdict.points, verdict.illegal, verdict.notes) == (0, 1, [], [])


@pytest.mark.parametrize(
    "row",
    [
        ("Ponders", "65: 24/13"),
        ("21: 13/10 wow", "65: 24/13"),
        ("21: 13/10", "Dubles => 2"),
        ("Doubles => 2", "Takes gladly"),
        "      He thinks he will pass",
    ],
    ids=range(5),
)
def test_an_unknown_word_costs_a_note_in_a_game_that_has_its_result(row):
    verdict = game(("31: 8/5 6/5", "42: 8/4 6/4"), row, ("Wins 2 points", ""))
    assert (verdict.winner, verdict.points, verdict.illegal) == (0, 2, [])
    assert verdict.notes[0].startswith("Passed over line 5: ")


def test_our_own_settlement_is_no_unfinished_game():
    dealer = Dealer(settlements=True).opened().do(OfferSettlement(0, 7_50), Accept())
    [verdict] = check(dealer.mat())
    assert (verdict.ending, verdict.winner, verdict.points) == ("settlement", 1, 0)
    assert verdict.notes == ["The players settled for $7.50."]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"(;FF[4]GM[6]CA[UTF-8]AP[GNU Backgammon:1.07]", r"an \.sgf file.*export it"),
        (b"RGMH\x01\0\0\0(\x20\0\0", r"\(\.xg\).*export it"),
        (b"Game 1\n" * 3000, "up to 2,000 games"),
        (b"Game 1\n" * 1_800_000, "1,000,000 lines"),
        (b"Game 1\n" + b"1) Beavers Raccoons\n" * 9000, "up to 2,000 turns"),
        (b"Game 1\n1) Doubles\n" + b"2) Beavers Raccoons\n" * 9, "line 8: the cube passes 4096"),
    ],
    ids=range(6),
)
def test_another_format_is_named_and_a_file_past_a_limit_is_refused(data, why, monkeypatch):
    monkeypatch.setattr(read, "MAX_GAMES", 2000)
    with pytest.raises(Refused, match=why):
        check(data)


def test_a_file_that_starts_at_the_crawford_game_has_no_cube():
    [course] = courses(read_transcript(shared("backgammon/inputs/crawford-alone.mat").read_bytes()))
    assert course.crawford
