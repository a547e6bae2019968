"""`jumpbar chips read`, on rendered stacks and on real ones."""

import json
from collections import Counter

import cv2
import numpy as np
import pytest

from simulators.render.chips.designs import SPOTTED, chip_set
from simulators.render.chips.stack import ChipLight, Pile, Sight, paste
from simulators.render.surface import Surface
from tests import needs
from tests.cli import json_lines, jumpbar, refusal

FIVE = ["white", "red", "green", "blue", "black"]
LAMP = ChipLight(0.3, 0.75, 0.25, 1, 0.5, 0.12, 0.1, 0.3, 0, 0.4, 0.1, 0.05, 0.4, 0.03)


@pytest.fixture
def photograph(tmp_path):
    def photograph(chips, zoom=1, blur_px=0.5):
        rng = np.random.default_rng(0)
        names = [*FIVE, "purple"]
        designs = dict(zip(names, chip_set(rng, names, SPOTTED[:1]), strict=True))
        picture = Surface().paint(rng, (400, 300), 30)
        if chips:
            pile = Pile.stacked(rng, [designs[each] for each in chips], 0.085, 0.012)
            sprite = pile.sprite(Sight(0.45, 12), LAMP, 150)
            placed = np.array([[100, 0, 200], [0, 100, 150 + 4 * len(chips)], [0, 0, 1]])
            paste(picture, sprite.pixels, placed @ sprite.to_view)
        picture = cv2.resize(cv2.GaussianBlur(picture, (0, 0), blur_px), None, fx=zoom, fy=zoom)
        path = tmp_path / f"{len([*tmp_path.iterdir()])}.jpg"
        cv2.imwrite(str(path), picture)
        return str(path)

    return photograph


def test_each_chip_is_named_from_the_bottom_up(photograph):
    stacks = [], ["red"], ["black", "red", "red", "white"], ["blue"] * 12 + ["white", "red"] * 4
    files = [photograph(chips) for chips in stacks]
    lines = [{"file": file, "chips": chips} for file, chips in zip(files, stacks, strict=True)]
    assert json_lines("chips", "read", *files, "--colours", ",".join(FIVE)) == lines


def test_a_phones_large_picture_is_read_in_the_users_own_words(photograph):
    file = photograph(["blue", "blue", "red"], zoom=10)
    result = jumpbar("chips", "read", file, "--colours", "Red, Blue, gray")
    assert result.stdout == f"{file}: 2 Blue, 1 Red\n"


@pytest.mark.parametrize(
    ("chips", "blur_px", "words"),
    [
        (["red"] * 8, 6, "cannot be counted"),
        (["red"] * 22, 0.5, "more than 20"),
        (["red", "purple", "purple", "red"], 0.5, "colour is not clear"),
    ],
)
def test_an_unsure_stack_is_refused_with_a_reason(photograph, chips, blur_px, words):
    [line] = json_lines("chips", "read", photograph(chips, blur_px=blur_px))
    assert line["chips"] is None
    assert words in line["reason"]


def test_a_bad_file_is_named_and_the_rest_are_read(photograph, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    result = jumpbar("chips", "read", tmp_path / "notes.jpg", photograph(["red"]))
    assert (result.exit_code, result.stdout.split(": ")[1]) == (1, "1 red\n")
    assert "notes.jpg" in result.stderr


def test_an_unknown_colour_is_refused_with_those_to_choose_from():
    words = refusal("chips", "read", "bet.jpg", "--colours", "red,teal")
    assert "teal is not a colour that it knows. Choose from white, red" in words


@pytest.mark.long
def test_no_real_stack_is_read_wrongly():
    folder = needs.shared("chips")
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    labels = [label for label in labels if label["colours"] == FIVE]
    lines = json_lines("chips", "read", *(folder / label["file"] for label in labels))
    outcomes = Counter(
        None if line["chips"] is None else line["chips"] == label["chips"]
        for line, label in zip(lines, labels, strict=True)
    )
    assert outcomes.keys() <= {True, None}
    assert outcomes[True] > 0.8 * len(labels)
