"""The camera over the board, through its real driver: scripts and the doctor."""

import pytest

from controller.refusal import Refused
from hardware.board_camera.driver import BoardCameraDriver
from hardware.board_camera.watcher import Readers, SceneWatcher
from jumpbar.doctor.cameras import check_view
from simulators.bench import Bench, Setup
from simulators.board.lens import BoardLens
from simulators.board.table import LOOK_SEED
from simulators.board.tableau import Tableau
from simulators.clock import ScriptClock
from simulators.render.board import BoardLook, Die
from tests.cli import jumpbar
from tests.needs import ROOT


def test_a_script_is_dealt_with_no_roll_or_play_entered_by_touch(tmp_path):
    script = ROOT / "examples" / "refereed.txt"
    dealt = jumpbar("play", script, "--referee", "--dice", "manual", "--data", tmp_path)
    assert dealt.output.startswith("Sitting 1, game 1: Black pays White $20")
    assert list(tmp_path.glob("photos/*/*.jpg"))


@pytest.mark.parametrize(("size", "dice"), [((1280, 720), "ok"), ((640, 360), "warn")])
def test_the_doctor_says_which_way_they_play_and_if_the_dice_are_too_small(size, dice):
    with Bench(Setup.MANUAL, ScriptClock()) as bench:
        board = bench.fit_board()
        board.lens = BoardLens(board.lens.stage.look, size)
        bench.step(1)
        *_, checkers, of_dice = check_view(bench.board_camera)
        assert "bears off at the" in checkers.found
        assert (of_dice.verdict, "Too small" in of_dice.found) == (dice, dice == "warn")
        bench.strike("board-unplug")
        bench.step(1)
        assert [it.verdict for it in check_view(bench.board_camera)] == ["fail"]


@pytest.mark.parametrize("stored", [b"", b"{}", b'{"corners": [[0,0],[1,1],[1,0],[0,1]]}'])
def test_damaged_corners_are_refused_by_name(tmp_path, stored):
    (tmp_path / "board.json").write_bytes(stored)
    with pytest.raises(Refused, match=r"board\.json: not a usable board file"):
        BoardCameraDriver(None, ScriptClock(), tmp_path / "board.json")


@pytest.mark.long
def test_a_legal_play_that_was_once_called_illegal_is_entered(tmp_path):
    script = tmp_path / "script.txt"
    turns = "4 2\nmove 8/4 6/4", "3 2\nmove 13/10 10/8", "5 3\nmove 8/3 6/3"
    script.write_text("".join(["sitting 10\n", *(f"roll {it}\n" for it in turns)]))
    dealt = jumpbar("play", script, "--referee", "--dice", "manual", "--data", tmp_path / "data")
    assert "by touch" not in dealt.output
    assert "53: 8/3 6/3" in jumpbar("match", "export", "--data", tmp_path / "data").output
    assert "53: 8/3 6/3" in jumpbar("match", "export", "--data", tmp_path / "data").output


@pytest.mark.long
@pytest.mark.parametrize("counts", [False, True])
def test_a_die_flat_on_a_checker_is_spoilt_unless_the_house_counts_it(counts):
    lens = BoardLens(BoardLook.random(LOOK_SEED))
    watcher = SceneWatcher(Readers(), die_on_checker=counts)
    watcher.see(lens.draw(Tableau()), 0, still=True)
    dice = Die(5, 0.962, 0.045, lift=1), Die(2, 0.75, 0.5)
    scene = watcher.see(lens.draw(Tableau(dice=dice)), 1, still=True)
    spoilt = {die.face: die.on_checker or die.cocked for die in scene.dice}
    assert spoilt == {5: not counts, 2: False}
