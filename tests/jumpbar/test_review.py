"""`board review`, through its routes: what can be changed, and what is kept on the disk."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec import json
from msgspec.structs import replace

from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.camera.recording import Recording
from controller.games.backgammon.camera.sitting import SittingBooks
from controller.games.backgammon.review.sheet import Corrections, ReviewSheet
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Cube, Sitting
from controller.games.backgammon.transcript.check import referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.refusal import Refused
from jumpbar.cli.board import review, transcribe
from simulators.board.games import game
from simulators.board.players import Players
from tests.controller.backgammon.camera.blocked import opening_turns, recorded, scenes_of
from tests.hardware.test_camera_files import filmed

ITEMS = opening_turns(2, 12)


@pytest.fixture(scope="module")
def truth():
    rows = ReviewSheet(FollowedFilm(scenes_of(ITEMS)), Corrections()).rows
    return [it for it in rows if it.kind == "turn"]


@pytest.fixture
def output(tmp_path):
    return tmp_path / "final.mat"


class Page:
    def __init__(self, app, output):
        self.client, self.output = app.test_client(), output
        self.state = self.client.get("/review/state").json

    def rows(self, kind):
        return [(at, it) for at, it in enumerate(self.state["rows"]) if it["kind"] == kind]

    def plays(self):
        return [it["words"] for _, it in self.rows("turn")]

    def post(self, url, **body):
        answer = self.client.post(f"/review/{url}", json={"version": self.state["version"], **body})
        if answer.status_code != 200:
            raise Refused(answer.json["error"])
        self.state = answer.json

    def change(self, kind, **fields):
        self.post("change", change={"type": kind, **fields})

    def type(self, at, turn, **more):
        typed = f"{turn.dice[1]}-{turn.dice[0]}: {turn.words}"
        self.change("turn", row=at, player=turn.player, typed=typed, **more)

    def fill(self, turns):
        for turn in turns:
            self.type(self.rows("doubt")[0][0], turn)

    def games(self):
        return referee(read_transcript(self.output.read_bytes()))


@contextmanager
def opened(output, scenes, **options):
    film = next(output.parent.rglob("*.scenes"), None) or recorded(output.parent, scenes)
    with review.reviewing([str(film)], output, **options) as app:
        yield Page(app, output)


@pytest.mark.parametrize("blocked", [(4, 5, 6, 7), (0, 1, 2)])
def test_missing_turns_are_typed_in_and_the_gap_stays_until_the_last(output, truth, blocked):
    with opened(output, scenes_of(ITEMS, blocked)) as page:
        for turn in truth[blocked[0] : blocked[-1] + 1]:
            assert page.games()[0].gaps
            assert "turns are missing" in output.read_text()
            page.fill([turn])
        assert page.plays() == [it.words for it in truth]
        assert (page.games()[0].gaps, page.games()[0].illegal) == ([], [])


@pytest.mark.parametrize("hidden", [4, 6])
def test_a_double_can_come_before_any_of_the_hidden_turns(output, truth, hidden):
    with opened(output, scenes_of(ITEMS, (4, 5, 6, 7))) as page:
        page.fill(truth[4:8])
        at, turn = page.rows("turn")[hidden]
        said = {"type": "cube", "at_s": turn["at_s"], "nth": turn["nth"], "answer": "take"}
        page.change("say", said=said)
        assert ([at for at, _ in page.rows("cube")], page.games()[0].cube) == ([at], 2)


def test_a_typed_turn_can_be_changed_and_taken_back(output, truth):
    with opened(output, scenes_of(ITEMS, (4, 5, 6, 7))) as page:
        page.change("turn", row=page.rows("doubt")[0][0], player=truth[4].player, typed="21")
        page.type(page.rows("turn")[4][0], truth[4])
        page.fill(truth[5:8])
        assert page.plays() == [it.words for it in truth]
        page.change("strike", row=page.rows("turn")[7][0])
        assert page.plays() == [it.words for it in truth[:7] + truth[8:]]
        assert page.rows("doubt")[0][1]["missing"]


@pytest.mark.parametrize("then", ["the film stops", "the last board", "another game"])
def test_a_games_last_turns_are_typed_in_though_the_film_has_none_of_them(output, truth, then):
    rest = {
        "the film stops": [],
        "the last board": [replace([*scenes_of(ITEMS)][-1], blind_s=5.0)],
        "another game": [replace(it, at_s=it.at_s + 100) for it in scenes_of(ITEMS)],
    }
    with opened(output, [*scenes_of(opening_turns(2, 9)), *rest[then]]) as page:
        page.fill(truth[9:])
        page.type(page.rows("turn")[11][0], truth[11])
        asked = next(at for at, it in page.rows("doubt") if it["doubt"] == "result")
        page.change("answer", row=asked, choice=0)
        assert page.plays() == [it.words for it in truth] * (1 + (then == "another game"))
        first = page.games()[0]
        assert (first.gaps, first.illegal, first.points) == ([], [], 1)


def test_turns_that_are_missing_at_the_films_end_are_a_gap_in_both_commands_files(output):
    scenes = [*scenes_of(opening_turns(2, 9)), replace([*scenes_of(ITEMS)][-1], blind_s=5.0)]
    with opened(output, scenes) as page:
        assert page.games()[0].gaps == [5]
    film, other = next(output.parent.rglob("*.scenes")), output.with_name("other.mat")
    CliRunner().invoke(transcribe.command, [str(film), "-o", str(other)])
    assert referee(read_transcript(other.read_bytes()))[0].gaps == [5]


@pytest.mark.parametrize(("ending", "blind"), [("bear_off", 0), ("bear_off", 1), ("declared", 1)])
def test_a_result_tapped_at_the_table_does_not_hide_its_games_last_turns(output, ending, blind):
    items = list(game(Players(2, {}, cut=True)))
    whole = ReviewSheet(FollowedFilm(scenes_of(items)), Corrections())
    turns = [it for it in whole.rows if it.kind == "turn"]
    scenes = [*scenes_of(opening_turns(2, len(turns) - 5))]
    scenes += [replace([*scenes_of(opening_turns(2, len(turns) - 1))][-1], blind_s=5.0)] * blind
    sitting = Sitting(names=("Ann", "Bob"), terms=Recording(("Ann", "Bob")).events[0].terms)
    result = score_game(sitting, turns[-1].player, ending, "single", Cube())
    books = json.encode(SittingBooks(sitting.names, 0, 1, Cube(), result)).decode()
    with opened(output, [*scenes[:-1], replace(scenes[-1], books=books)]) as page:
        assert "turns are missing" in output.read_text()
        assert page.games()[0].gaps
        page.fill(turns[-5:])
        assert page.plays() == [it.words for it in turns]
        assert (page.rows("doubt"), page.games()[0].gaps) == ([], [])


def test_a_turn_after_the_films_end_is_taken_back_with_those_that_hang_on_it(output, truth):
    with opened(output, scenes_of(opening_turns(2, 9))) as page:
        page.fill(truth[9:])
        page.change("strike", row=page.rows("turn")[9][0])
        assert page.plays() == [it.words for it in truth[:9]]
        page.fill(truth[9:10])
        assert page.plays() == [it.words for it in truth[:10]]


def test_a_game_that_is_borne_off_after_the_film_stops_gets_its_result(output):
    items = list(game(Players(2, {}, cut=True)))
    whole = ReviewSheet(FollowedFilm(scenes_of(items)), Corrections())
    turns = [it for it in whole.rows if it.kind == "turn"]
    with opened(output, scenes_of(opening_turns(2, len(turns) - 3))) as page:
        page.fill(turns[-3:])
        assert (page.rows("doubt"), page.games()[0].ending) == ([], "bear_off")
        assert output.read_text() == whole.mat()


def test_turns_that_nobody_doubted_can_be_inserted(output, truth):
    with opened(output, scenes_of(ITEMS)) as page:
        at, turn = page.rows("turn")[3]
        page.change("turn", row=at, player=turn["player"], typed="21", insert=True)
        assert page.plays()[4:] == [it.words for it in truth[3:]]
        assert (page.rows("turn")[3][1]["dice"], page.rows("doubt")[0][0]) == ([2, 1], at + 1)


@pytest.mark.parametrize("moved", [False, True])
def test_a_position_that_is_given_costs_none_of_the_turns_before_it(output, truth, moved):
    with opened(output, scenes_of(ITEMS)) as page:
        turn = truth[6]
        board = truth[8].before if moved else turn.before
        said = {"type": "position", "at_s": turn.at_s, "board": board, "turn": turn.player}
        page.change("say", said=said)
        assert page.plays()[:6] == [it.words for it in truth[:6]]
        assert bool(page.games()[0].gaps) is moved


@pytest.mark.parametrize(
    ("typed", "words"),
    [("33", "cannot open with a double"), ("65 24/19", "blocked"), ("x" * 99, "80 characters")],
)
def test_a_turn_that_cannot_be_is_refused_with_its_cause(output, typed, words):
    with opened(output, scenes_of(ITEMS)) as page, pytest.raises(Refused, match=words):
        page.change("turn", row=1, player=0, typed=typed)


@pytest.mark.parametrize(("past", "crawford"), [(False, True), (True, False)])
def test_a_score_makes_the_crawford_game_unless_that_is_past(output, past, crawford):
    with opened(output, scenes_of(ITEMS), length=5) as page:
        said = {"type": "score", "at_s": 0, "score": [4, 2], "crawford_past": past}
        page.change("say", said=said)
        assert page.rows("game")[0][1]["crawford"] is crawford
        assert ("Crawford game is past" in output.read_text()) is past
        with pytest.raises(Refused, match="a match to 3 is over"):
            page.change("details", details={"length": 3})


def test_each_game_of_a_match_has_its_own_result(output):
    first = list(scenes_of(ITEMS))
    second = [replace(it, at_s=it.at_s + 100) for it in scenes_of(opening_turns(2, 6))]
    with opened(output, first + second, length=7) as page:
        for label in "Black resigns a gammon", "doubles":
            at, doubt = page.rows("doubt")[0]
            choice = next(n for n, it in enumerate(doubt["answers"]) if label in it[0])
            page.change("answer", row=at, choice=choice)
        assert [(it.points, it.ending) for it in page.games()] == [(2, "record"), (1, "drop")]
        assert [it["score"] for _, it in page.rows("game")] == [[0, 0], [2, 0]]


def test_it_carries_on_with_its_undos_and_does_not_read_the_video_again(output, truth, monkeypatch):
    video = str(filmed(output.with_name("final.mp4")))
    monkeypatch.setattr(review, "scenes_in", lambda *_: scenes_of(ITEMS, (4, 5, 6, 7)))
    with review.reviewing([video], output, names=("Ann", "Bob")) as app:
        before = output.read_bytes()
        Page(app, output).fill(truth[4:5])
        with (
            pytest.raises(Refused, match="being reviewed"),
            review.reviewing([video], output),
        ):
            pass
    after = output.read_bytes()
    monkeypatch.delattr(review, "scenes_in")
    with review.reviewing([str(Path(video).rename(f"{video}.moved"))], output) as app:
        page = Page(app, output)
        assert page.client.get("/review/still/1000.jpg").mimetype == "image/jpeg"
        page.post("undo")
        assert output.read_bytes() == before != after
        page.post("redo")
        assert output.read_bytes() == after
        with pytest.raises(Refused, match="another window"):
            page.post("undo", version=0)
    other = str(filmed(output.with_name("other.mkv")))
    with pytest.raises(Refused, match="other videos"), review.reviewing([other], output):
        pass


def test_the_same_options_leave_what_the_page_changed_and_new_ones_count(output):
    options = {"names": ("Ann", "Bob"), "length": 7}
    with opened(output, scenes_of(ITEMS), **options) as page:
        page.change("details", details={"names": ["Anne", "Bob"], "length": 11})
    left = output.read_bytes()
    with opened(output, (), **options):
        assert output.read_bytes() == left
    with opened(output, (), **options | {"length": 9}) as page:
        details = page.state["details"]
        assert (details["names"], details["length"]) == (["Anne", "Bob"], 9)


def test_it_opens_as_it_was_left_though_one_whole_search_would_differ(output, truth, monkeypatch):
    with opened(output, scenes_of(ITEMS, (4, 5, 6, 7))) as page:
        page.fill(truth[4:8])
    left, follow = output.read_bytes(), FollowedFilm.follow
    monkeypatch.setattr(
        FollowedFilm, "follow", lambda film, said: follow(film, said if film._settled else ())
    )
    with opened(output, ()):
        assert output.read_bytes() == left


@pytest.mark.parametrize("cube", [None, (-0.045, 0.5)])
def test_the_page_is_told_if_the_cube_was_never_seen(output, cube):
    with opened(output, (replace(it, cube=cube) for it in scenes_of(ITEMS))) as page:
        assert page.state["shows_cube"] is (cube is not None)


def test_a_file_that_it_did_not_write_is_never_destroyed(output):
    bystander = output.with_name("final.mat.new")
    for path in output, bystander:
        path.write_text("mine")
    with pytest.raises(Refused, match="there already"), opened(output, scenes_of(ITEMS)):
        pass
    output.unlink()
    with opened(output, ()) as page:
        output.write_text("mine")
        page.change("details", details={"event": "Open"})
        assert "another program" in page.state["unwritten"]
    with pytest.raises(Refused, match="another program"), opened(output, ()):
        pass
    assert output.read_text() == bystander.read_text() == "mine"
    output.unlink()
    with opened(output, ()):
        assert '[Event "Open"]' in output.read_text()


def test_a_file_that_is_no_video_leaves_nothing_behind(output):
    (notes := output.with_name("notes.txt")).write_text("no film")
    with pytest.raises(Refused, match="not a video"), review.reviewing([str(notes)], output):
        pass
    assert list(output.parent.iterdir()) == [notes]


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://other.test"}, {"Host": "other.test"}, {"Via": "a proxy"}]
)
def test_only_this_machines_own_page_is_answered(output, headers):
    with opened(output, scenes_of(ITEMS)) as page:
        assert page.client.get("/review/state", headers=headers).status_code == 403
