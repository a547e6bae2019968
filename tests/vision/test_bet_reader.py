"""The bet reader on a rendered felt: it reads a stake rightly, or says that it is unsure."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from msgspec import json, structs

from simulators.render.chips.felt import CHIPS, WAGERS, ChipStack, FeltStage, ReachingHand
from tests.vision.felts import taught
from vision.chips import room
from vision.chips.bets import BetReader
from vision.chips.counting import ChipDoubt
from vision.chips.layout import CHIP_MM, MOST_SEATS, Spot, printed_spots
from vision.chips.mount import BetMount
from vision.chips.rig import decode_bet_rig
from vision.chips.setting_up import SetUpError, by_marks, by_touch, edge_px, faults
from vision.chips.strips import StripReader
from vision.chips.viewpoint import Viewpoint

OUT, JUMP, BARE = Spot(2, "out"), Spot(2, "jump"), Spot(5, "out")
BETS = {
    Spot(1, "jump"): ChipStack((2_500, 1_000, 500, 500, 100)),
    OUT: ChipStack((500,) * 5),
    JUMP: ChipStack((2_500,)),
    Spot(4, "out"): ChipStack((10_000,) * 3 + (100,) * 17),
    Spot(7, "doubles"): ChipStack((100, 500, 100)),
}


@pytest.fixture(scope="module")
def stage():
    return FeltStage()


@pytest.fixture(scope="module")
def rig(stage):
    return taught(stage).rig


@pytest.fixture(scope="module")
def frame(stage):
    return stage.frame(BETS)


def chips_in(readings):
    return {spot: it.doubt or it.chips for spot, it in readings.items() if it.cents != 0}


def chips_of(stacks):
    return {spot: stack.chips for spot, stack in stacks.items()}


def test_every_chip_is_read_from_a_rig_that_was_saved(rig, frame):
    readings = BetReader(decode_bet_rig(json.encode(rig))).read(frame)
    assert len(readings) == 21
    assert chips_in(readings) == chips_of(BETS)
    assert readings[OUT].cents == 2_500


@pytest.mark.long
def test_a_felt_without_marks_is_set_up_by_touch():
    stage = FeltStage(marked=False)
    with pytest.raises(SetUpError, match="too few of the felt's marks"):
        by_marks(stage.frame({}), WAGERS)
    assert chips_in(taught(stage, touch=True).read(stage.frame(BETS))) == chips_of(BETS)


def test_only_a_spot_that_changed_is_read_again(stage, rig, frame, monkeypatch):
    reader, looks, look = BetReader(rig), [], StripReader.look
    reader.read(frame)
    monkeypatch.setattr(StripReader, "look", lambda *it: looks.append(it) or look(*it))
    reader.read(stage.frame(BETS))
    assert not looks
    late = BETS | {OUT: ChipStack((500,) * 6)}
    assert chips_in(reader.read(stage.frame(late))) == chips_of(late)
    assert 0 < len(looks) < 21


@pytest.mark.parametrize("spot", [OUT, BARE])
@pytest.mark.parametrize("dealers", [False, True])
def test_a_hand_over_a_spot_is_unsure(stage, rig, spot, dealers):
    readings = BetReader(rig).read(stage.frame(BETS, [ReachingHand(spot, dealers=dealers)]))
    assert (readings[spot].cents, readings[spot].chips) == (None, ())
    assert readings[Spot(7, "doubles")].cents == 700


def test_a_sleeve_of_the_felts_own_colour_is_not_a_bare_spot(stage, rig, frame):
    x, y = (np.array(stage.touches()[OUT]) * stage.viewpoint.size).astype(int)
    sleeve = frame.copy()
    sleeve[: y + 50, x - 80 : x + 80] = frame[y + 300, x]
    assert BetReader(rig).read(sleeve)[OUT].doubt == ChipDoubt.HIDDEN


def test_a_players_own_chips_are_no_bet_and_chips_half_off_a_spot_are_unsure(stage, rig):
    stack = ChipStack((500,) * 4)
    stacks = {BARE: replace(stack, shift_mm=(0, 95)), OUT: replace(stack, shift_mm=(0, 38))}
    readings = BetReader(rig).read(stage.frame(stacks))
    assert (readings[BARE].cents, readings[OUT].cents) == (0, None)


@pytest.mark.parametrize(
    ("first", "second"), [((0, -18), (0, 22)), ((0, 0), (0, -42)), ((-18, 0), (22, 0))]
)
@pytest.mark.parametrize("count", [2, 9])
def test_two_stacks_on_one_spot_are_unsure(stage, rig, first, second, count):
    stacks = [ChipStack((500,) * count, shift_mm=first), ChipStack((1_000,) * 4, shift_mm=second)]
    assert BetReader(rig).read(stage.frame({BARE: stacks}))[BARE].cents is None


@pytest.mark.parametrize("aside_mm", [-41, 41])
def test_where_spots_are_far_apart_a_stack_beside_a_bet_is_unsure(stage, rig, aside_mm):
    touches = {spot: at for spot, at in stage.touches().items() if spot.wager == "out"}
    roomy = structs.replace(by_touch(stage.frame({}), touches, BetMount()), chips=rig.chips)
    bet, beside = ChipStack((500,) * 3), ChipStack((2_500,) * 3, shift_mm=(aside_mm, 0))
    readings = BetReader(roomy).read(stage.frame({BARE: [bet, beside], OUT: bet}))
    assert (readings[BARE].doubt, readings[OUT].cents) == (ChipDoubt.OFF_SPOT, 1_500)


def test_touches_that_would_misread_are_refused_or_named(stage):
    bare, touches = stage.frame({}), stage.touches()
    x, y = touches[JUMP]
    with pytest.raises(SetUpError, match="seat 2's Out and seat 2's Jump are in one place"):
        by_touch(bare, touches | {OUT: (x + 0.002, y)}, BetMount())
    plain = cv2.medianBlur(bare[::8, ::8], 15).repeat(8, 0).repeat(8, 1)
    with pytest.raises(SetUpError, match="Nothing is printed at seat 2's Jump"):
        by_touch(plain, {JUMP: (x, y)}, BetMount())
    rig = by_touch(bare, touches, BetMount())
    x, y = rig.places[Spot(4, "out")]
    behind = structs.replace(rig.spots[0], seat=4, wager="far", place=(x, y + 60))
    assert "would hide each other" in faults(structs.replace(rig, spots=(*rig.spots, behind)))[-1]


def test_chips_left_down_at_set_up_are_refused(stage, rig, frame):
    BetReader(rig).check_bare(stage.frame({}))
    with pytest.raises(SetUpError, match="Take the chips off seat 1's Jump"):
        BetReader(by_marks(frame, WAGERS)).check_bare(frame)


def test_a_spot_that_was_set_up_under_one_chip_is_unsure_without_it(stage, rig):
    left = by_marks(stage.frame({BARE: ChipStack((500,))}), WAGERS)
    reader = BetReader(structs.replace(left, chips=rig.chips))
    assert chips_in(reader.read(stage.frame({}))) == {BARE: ChipDoubt.HIDDEN}


@pytest.mark.long
@pytest.mark.parametrize("look", [4810, 4830])
def test_a_spots_printed_name_is_no_chip(look):
    stage = FeltStage(look)
    assert chips_in(taught(stage).read(stage.frame({}))) == {}


@pytest.mark.long
def test_a_bottom_chip_with_spots_of_the_felts_colour_is_never_left_out():
    stage = FeltStage(4941)  # its green chips have blue spots, and its felt is blue
    stacks = {spot: ChipStack((2_500, 500, 500), at, 0.015) for at, spot in enumerate(stage.places)}
    readings = taught(stage).read(stage.frame(stacks))
    assert {each.cents for each in readings.values()} - {None} == {3_500}


def test_a_chip_that_was_never_shown_is_unsure(rig, frame):
    known = tuple(chip for chip in rig.chips if chip.cents != 500)
    readings = BetReader(structs.replace(rig, chips=known)).read(frame)
    assert (readings[OUT].doubt, readings[JUMP].cents) == (ChipDoubt.COLOUR, 2_500)


@pytest.mark.parametrize(
    ("chips", "cents", "words"),
    [
        ((500,) * 2, 500, "5 to 20 chips on seat 2's Out"),
        ((500,) * 5 + (100,) * 3, 500, "not all of one colour"),
        ((500,) * 8, 5_000, "too like another value's"),
    ],
)
def test_a_bad_lesson_is_refused_and_teaches_nothing(stage, rig, chips, cents, words):
    reader = BetReader(rig)
    with pytest.raises(SetUpError, match=words):
        reader.teach(stage.frame({OUT: ChipStack(chips)}), {OUT: cents})
    assert reader.rig == rig


@pytest.mark.parametrize("gains", [(0.55, 0.55, 0.55), (0.8, 0.95, 1.1), (1.1, 1, 0.85)])
def test_stakes_are_read_when_the_lights_are_dimmed_or_change_colour(rig, frame, gains):
    assert chips_in(BetReader(rig).read(cv2.transform(frame, np.diag(gains)))) == chips_of(BETS)


def test_a_flat_thing_that_hides_only_the_spots_name_is_not_a_bare_spot(stage, rig, frame):
    x, y = stage.places[BARE]
    rim = [(x + 20 * np.cos(turn), y + 20 * np.sin(turn), 0) for turn in np.arange(0, 6.3, 0.2)]
    outline = stage.viewpoint.project(rim).round().astype(np.int32)
    beside = frame[outline[0, 1] + 25, outline[0, 0] - 20].tolist()
    covered = cv2.fillConvexPoly(frame.copy(), outline, beside)
    assert BetReader(rig).read(covered)[BARE].cents is None


def test_confirmed_bets_teach_how_chips_look_under_another_lamp(stage, rig, frame):
    reader = BetReader(rig)
    x, y = (np.array(stage.touches()[OUT]) * stage.viewpoint.size).astype(int)
    frame, lamp = frame.copy(), np.s_[y - 150 : y + 50, x - 60 : x + 60]
    frame[lamp] = cv2.transform(frame[lamp], np.diag([0.75, 0.9, 1.1]))
    reader.read(frame)
    reader.confirm({OUT: 2_000})
    assert reader.rig == rig
    reader.confirm({OUT: 2_500})
    learnt = [now.cents for now, was in zip(reader.rig.chips, rig.chips, strict=True) if now != was]
    assert learnt == [500]


@pytest.mark.long
def test_a_knocked_camera_finds_its_marks_again_or_else_reads_nothing(rig):
    stage = FeltStage()
    # It turns by one spot, so that each stack appears where its neighbour did.
    turned = Viewpoint.aimed(stage.viewpoint.size, 96, stage.viewpoint.position, (0.33, 0.07, 0))
    stage.move_camera(turned)
    stacks = {spot: BETS[spot] for spot in (OUT, JUMP)}
    readings = BetReader(rig).read(stage.frame(stacks))
    assert chips_of(stacks).items() <= chips_in(readings).items()
    readings = BetReader(structs.replace(rig, marked=False)).read(stage.frame(stacks))
    assert {each.doubt for each in readings.values()} == {ChipDoubt.LOST}


@pytest.mark.parametrize("shape", [(2160, 3840, 3), (480, 640, 3)])
def test_a_dark_picture_is_not_a_bare_felt(rig, frame, shape):
    reader = BetReader(rig)
    reader.read(frame)
    assert {it.doubt for it in reader.read(np.zeros(shape, np.uint8)).values()} == {ChipDoubt.LOST}
    assert chips_in(reader.read(frame)) == chips_of(BETS)


def test_the_photograph_has_the_stacks_and_nothing_above_them(stage, rig, frame):
    marked = frame.copy()
    for x, y in stage.places.values():
        face, top = stage.viewpoint.project([(x * 1.2, y * 1.2, 200), (x, y, 66)]).astype(int)
        cv2.circle(marked, face.tolist(), 60, (255, 0, 255), -1)
        marked[top[1], top[0]] = 255, 255, 0
    photograph, _ = room.photograph(rig, marked)
    assert (photograph == (255, 255, 0)).all(2).sum() == 21
    assert not (photograph == (255, 0, 255)).all(2).any()


def test_chips_that_are_too_small_in_the_picture_are_a_fault(rig):
    assert (edge_px(rig)[0].seat, faults(rig)) == (4, [])
    half = structs.replace(rig.viewpoint, size=(1920, 1080), focal_px=rig.viewpoint.focal_px / 2)
    [fault] = faults(structs.replace(rig, viewpoint=half))
    assert fault.startswith("At seat 4 a chip's edge is 2.")


@pytest.mark.parametrize("camera", [(0, 0), (0, -300), (-150, -150), (150, -150)])
def test_from_the_dealers_place_no_stack_hides_another(camera):
    rays = np.array([*printed_spots(MOST_SEATS, WAGERS).values()]) - camera
    bearings, reach = np.sort(np.arctan2(*rays.T)), np.hypot(*rays.T).min()
    assert np.diff(bearings).min() > 1.1 * CHIP_MM / reach


@pytest.mark.parametrize(
    "damage",
    [lambda it: it[:-40], lambda it: it.replace(b'"bare_felt":"iVBO', b'"bare_felt":"AAAA')],
)
def test_a_damaged_rig_is_refused(rig, damage):
    assert len(rig.chips) == len(CHIPS)
    with pytest.raises(ValueError, match=r"truncated|malformed|damaged"):
        decode_bet_rig(damage(json.encode(rig)))


@pytest.mark.parametrize("key", ["focal_px", "position", "rotation", "bend"])
def test_a_camera_that_could_not_be_is_refused_by_its_key(rig, key):
    stored = json.decode(json.encode(rig))
    stored["viewpoint"][key] = np.full_like(stored["viewpoint"][key], 1e300).tolist()
    with pytest.raises(ValueError, match=key):
        decode_bet_rig(json.encode(stored))
