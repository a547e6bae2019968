"""Exports give the score sheet's results, to our own referee and to GNU Backgammon."""

import re
import subprocess

import pytest

from controller.games.backgammon import commands as c
from controller.games.backgammon.events import CubeOffered, GameEnded
from controller.games.backgammon.stakes import score_time_out
from controller.games.backgammon.transcript.check import courses, referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer, play_games
from tests.needs import program


def on_the_sheet(dealer):
    return [(r.winner, r.points) for r in dealer.sitting.results if r.points]


def as_refereed(text):
    verdicts = referee(read_transcript(text.encode()))
    assert not any(verdict.illegal for verdict in verdicts)
    return [(verdict.winner, verdict.points) for verdict in verdicts if verdict.points]


def as_gnubg_scores(dealer, folder):
    """Its results, and its complaints. The `Wins` of a played-out game is gnubg's own work."""
    (folder / "ours.mat").write_text(dealer.mat())
    jacoby = "on" if dealer.sitting.terms.options.jacoby else "off"  # it ignores the tag
    run = subprocess.run(
        [program("gnubg"), "--tty", "--quiet", "--no-rc"],
        input=f"set jacoby {jacoby}\nimport mat ours.mat\nsave match theirs.sgf\n",
        cwd=folder,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    saved = re.findall(r"RE\[([WB])\+(\d+)", (folder / "theirs.sgf").read_text())
    complaints = re.findall(r".*(?:WARNING|Unrecognised|record found).*", run.stdout + run.stderr)
    return [("WB".index(colour), int(points)) for colour, points in saved], complaints


def irregular_sitting():
    dealer = Dealer(names=("Left: 1", "Game 9"), automatic_doubles=1, settlements=True)
    dealer.roll(2, 2).opened().do(c.Double(), c.Drop()).pay()
    dealer.opened().do(c.VoidGame(2, "Board upset"))
    dealer.opened().do(c.OfferSettlement(WHITE, 5_00), c.Accept()).pay()
    dealer.opened().do(c.Double(), c.Take()).roll(2, 1).set_up({6: 15}, {1: 1}, turn=BLACK)
    dealer.do(c.Play("1/off")).pay()
    dealer.set_up({1: 1}, {6: 15}).turn(2, 1, "1/off").pay()
    dealer.do(c.CorrectResult(5, BLACK, "gammon", 4, "Wrong winner"), c.ConfirmPaid())
    dealer.opened().do(c.Double(), c.Beaver(), c.Drop()).pay()
    dealer.opened().do(c.Double(), c.Beaver(), c.Take()).resign(BLACK, "gammon").pay()
    dealer.do(c.ChooseMode("cube_and_result")).roll(1, 2).roll(5, 5).do(c.Double(), c.Take())
    dealer.do(c.DeclareResult(WHITE, "backgammon")).pay()
    return dealer


@pytest.mark.long
def test_gnubg_gives_the_same_results_for_200_seeded_games(tmp_path):
    program("gnubg")
    # Many are resigned early, since long games cost time and test little more.
    sittings = [
        play_games(Dealer(raccoons=True), 90, seed=1, resigning=0.03),
        play_games(Dealer(jacoby=True), 90, seed=2, resigning=0.1),
        play_games(Dealer(), 1, seed=50),  # borne off to a backgammon
        *(play_games(Dealer(match_length=25), 10, seed, resigning=0.03) for seed in range(3, 6)),
    ]
    for dealer in sittings:
        assert as_gnubg_scores(dealer, tmp_path) == (on_the_sheet(dealer), [])
        assert as_refereed(dealer.mat()) == on_the_sheet(dealer)
    results = [result for dealer in sittings for result in dealer.sitting.results]
    assert len(results) >= 200
    assert {result.ending for result in results} == {"bear_off", "drop", "resignation"}
    assert {result.level for result in results} == {"single", "gammon", "backgammon"}
    for cube_action in ("Takes", "Beavers => 4", "Raccoons => 8"):
        assert cube_action in sittings[0].mat()


def test_irregular_games_keep_their_results_for_our_referee():
    dealer = irregular_sitting()
    assert as_refereed(dealer.mat()) == on_the_sheet(dealer)
    assert on_the_sheet(dealer) == [(1, 2), (1, 4), (1, 8), (0, 2), (0, 8), (0, 6)]


def test_irregular_games_keep_their_results_for_gnubg(tmp_path):
    dealer = irregular_sitting()
    assert as_gnubg_scores(dealer, tmp_path) == (on_the_sheet(dealer), [])


def test_a_match_lost_on_time_keeps_its_points_whatever_the_cube():
    dealer = Dealer(match_length=3).opened().do(c.Double(), c.Take())
    dealer.record([GameEnded(1, score_time_out(dealer.sitting, WHITE, dealer.game.cube))]).pay()
    [verdict] = referee(read_transcript(dealer.mat().encode()))
    assert (verdict.winner, verdict.points) == (WHITE, 3)
    assert verdict.notes == ["The right column ran out of time."]


def test_gnubg_reads_a_match_lost_on_time_as_won(tmp_path):
    dealer = Dealer(match_length=7).opened()
    dealer.record([GameEnded(1, score_time_out(dealer.sitting, BLACK, dealer.game.cube))]).pay()
    assert as_gnubg_scores(dealer, tmp_path) == ([(BLACK, 8)], [])
    [verdict] = referee(read_transcript(dealer.mat().encode()))
    assert (verdict.points, verdict.cube) == (7, 1)


def test_a_game_exported_alone_is_known_for_the_crawford_game_or_not():
    dealer = Dealer(match_length=5)
    for loser, level in (WHITE, "single"), (BLACK, "gammon"), (BLACK, "gammon"):
        dealer.opened().resign(loser, level).pay()
    for _ in range(2):
        dealer.opened().resign(WHITE).pay()
    alone = [next(courses(read_transcript(dealer.mat(game).encode()))) for game in (3, 4, 5)]
    assert [course.crawford for course in alone] == [False, True, False]


def test_a_dead_cube_is_not_turned_and_a_file_that_turns_one_is_told_so():
    dealer = Dealer(match_length=3)
    dealer.opened().resign(BLACK, "gammon").pay()
    dealer.opened().resign(WHITE).pay()
    with pytest.raises(Refused, match="dead for White"):
        dealer.turn(1, 3, "8/5 6/5").do(c.Double())
    dealer.record([CubeOffered(WHITE, "double", 2)]).do(c.Drop()).pay()  # as a release allowed
    [listed] = referee(read_transcript(dealer.mat().encode()))[-1].illegal
    assert (listed.player, "cube was dead" in listed.reason) == (WHITE, True)


def test_one_game_is_exported_with_the_score_it_began_at():
    dealer = Dealer(match_length=3)
    dealer.opened().resign(WHITE, "gammon").pay()
    dealer.turn(1, 6, "13/7 8/7").turn(6, 6, "13/7(2) 8/2(2)").resign(WHITE).pay()
    assert dealer.mat(game=2).endswith(
        " 3 point match\n\n"
        " Game 2\n"
        " White : 0                       Black : 2\n"
        "  1)                             61: 13/7 8/7\n"
        "  2) 66: 13/7 13/7 8/2 8/2\n"
        "                                  Wins 1 point and the match\n"
    )
    with pytest.raises(Refused, match="There is no game 3"):
        dealer.mat(game=3)
