"""What a person says of a recording outweighs the camera, and the search goes on from it."""

from dataclasses import replace

import msgspec
import pytest

from controller.games.backgammon import events as e
from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.camera.recording import DoubtLine, Recording, TurnLine
from controller.games.backgammon.camera.said import (
    Said,
    SaidCube,
    SaidNoThrow,
    SaidPosition,
    SaidResult,
    SaidTurn,
)
from simulators.board.tableau import Tableau
from tests.controller.backgammon.camera.blocked import opening_turns, scenes_of
from tests.controller.backgammon.camera.test_recording import first_turns, truth

TURNS = 16


@pytest.fixture(scope="module")
def items():
    return opening_turns(3, TURNS)


def film_of(items, blocked=()):
    return FollowedFilm(scenes_of(items, blocked))


def written(film, said=()):
    recording = Recording(("Ann", "Bob"), said=said)
    lines = list(recording.take(film.follow(said)))
    turns = [it for it in lines if isinstance(it, TurnLine)]
    return turns, [it for it in lines if isinstance(it, DoubtLine)], recording.events


def gists(turns):
    return [(it.dice, it.position) for it in turns]


def test_missing_turns_are_said_to_be_and_can_be_typed_in(items):
    film, (whole, _, _) = film_of(items, blocked=(6, 7, 8, 9)), written(film_of(items))
    turns, (doubt,), _ = written(film)
    assert gists(turns) == truth(items)[:6] + truth(items)[10:]
    assert ("turns are missing" in doubt.reason, doubt.turn) == (True, whole[6].player)
    said = [SaidTurn(doubt.to_s, it.player, it.dice, it.play) for it in whole[6:10]]
    turns, doubts, events = written(film, said)
    assert (gists(turns), doubts) == (truth(items), [])
    assert not any(isinstance(it, e.PositionSet) for it in events)
    assert gists(written(film)[0]) == truth(items)[:6] + truth(items)[10:]


@pytest.mark.parametrize("blocked", [(5,), (5, 6), (2, 11, 12)])
def test_a_short_block_is_mended_by_choosing_among_its_answers(items, blocked):
    film, said = film_of(items, blocked), {}
    rolls = [None, *(tuple(sorted(truth(items)[at][0])) for at in blocked)]
    for _ in range(2 * len(blocked)):
        for doubt in written(film, list(said.values()))[1][:1]:
            true = next(it for it in doubt.answers if all(each.dice in rolls for each in it.said))
            said |= {(it.at_s, it.player): it for it in true.said}
    turns, doubts, _ = written(film, list(said.values()))
    assert (gists(turns), doubts) == (truth(items), [])


def test_a_misread_roll_is_called_illegal_until_a_person_gives_the_roll(items):
    start, end = (len(first_turns(items, it)) - 1 for it in (4, 5))

    def misread(it):
        return replace(it, dice=tuple(replace(die, face=die.face % 6 + 1) for die in it.dice))

    seen = [
        misread(it) if start <= at < end and isinstance(it, Tableau) else it
        for at, it in enumerate(items)
    ]
    film = film_of(seen)
    _, (doubt,), _ = written(film)
    turns, doubts, _ = written(film, [SaidTurn(doubt.at_s, doubt.turn, truth(items)[4][0])])
    assert (doubt.kind, gists(turns), doubts) == ("illegal", truth(items), [])


def test_dice_that_were_no_throw_and_a_position_are_taken_at_a_persons_word(items):
    film = film_of(items)
    turns, _, _ = written(film)
    unthrown, _, _ = written(film, [SaidNoThrow(turns[3].at_s)])
    assert turns[3].at_s not in [it.at_s for it in unthrown]
    film = film_of(items, blocked=(6, 7, 8, 9))
    _, (doubt,), _ = written(film)
    assert written(film, [SaidPosition(doubt.to_s, doubt.after, turns[10].player)])[1] == []


def test_the_cube_and_the_result_are_taken_at_a_persons_word_and_can_be_stored(items):
    film = film_of(items)
    turns, _, _ = written(film)
    said = [
        SaidCube(turns[4].at_s, "beaver"),
        SaidResult(turns[-1].at_s, 1, "resignation", "gammon"),
    ]
    said = msgspec.json.decode(msgspec.json.encode(said), type=list[Said])
    result = written(film, said)[2][-1].result
    assert (result.winner, result.points) == (1, 8)


@pytest.mark.parametrize("first", [2, 5, 8, 11])
def test_two_turns_in_a_row_that_were_not_seen_are_offered_and_never_recorded(items, first):
    turns, (doubt,), _ = written(film_of(items, blocked=(first, first + 1)))
    assert gists(turns) == truth(items)[:first] + truth(items)[first + 2 :]
    assert (doubt.kind, len(doubt.answers[0].said)) == ("gap", 2)
