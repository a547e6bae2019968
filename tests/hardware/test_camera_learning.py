"""A live table's camera learns from play: the real journal, photographs, driver and reader."""

from contextlib import contextmanager
from functools import cache

import cv2
import pytest

from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.floor.commands import ChangeDice
from controller.floor.events import Calibrated
from controller.games.casino.commands import CorrectRoll, CorrectRound, Paid
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.runtime.teacher import Teacher
from controller.table.order import Order
from controller.table.replay import events_of
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, Reading, ReportThrow, Source, Throw
from hardware.camera.frames import to_jpeg
from hardware.camera.learner import Learner
from tests.dealer import dealing
from tests.hardware.camera_stand import CameraStand
from tests.vision.scenes import rest
from vision.dice.learning import Experience, labelled_sample
from vision.dice.reader import DiceReader
from vision.dice.rig import Tray, fingerprint

THROWS = [((3, 5), 1), ((2, 6), 2), ((1, 4), 3)]


def with_a_chip(frame, at=(320, 400)):
    return cv2.circle(frame.copy(), at, 30, (200, 60, 30), cv2.FILLED)


class LiveTable:
    def __init__(self, dealer, rig=None):
        self.dealer, self.camera = dealer, CameraStand(rig=rig)
        self.teacher = Teacher(dealer.table, Learner(self.camera.driver))

    def throws(self, faces, number, keyed=None, alter=lambda frame: frame):
        """The camera reports this throw; the dealer confirms it, or keys it after a refusal."""
        dealer = self.dealer
        if dealer.state.phase is Phase.PAY:
            dealer.does(Paid())
        if dealer.state.phase is Phase.BETTING:
            dealer.bet(1, dollars=5 * number + 5)
        if not dealer.state.throw:
            dealer.does(ArmRoll())
        photo = Photos(dealer.folder).save(to_jpeg(alter(rest(faces, number).frame)))
        seen = ((), Fault.UNREADABLE) if keyed else ((Reading(Source.CAMERA, faces),), None)
        dealer.table.submit(Order(ReportThrow(Throw(dealer.state.throw.roll_id, *seen, photo))))
        dealer.does(KeyRoll(keyed) if keyed else ConfirmRoll())

    def plays(self):
        for throw in THROWS:
            self.throws(*throw)

    def faces_learnt(self):
        self.teacher.catch_up()
        learnt = self.camera.driver.learnt
        return sorted(lesson.face for lesson in learnt.lessons) if learnt else []

    def sees(self, frame):
        self.teacher.catch_up()
        self.camera.world.choose_photo(frame)
        report = self.camera.roll()
        return getattr(report, "fault", None) or report.faces


@contextmanager
def live(folder, rig=None):
    with dealing(folder) as dealer:
        yield LiveTable(dealer, rig)


@pytest.fixture
def table(tmp_path):
    with live(tmp_path) as table:
        yield table


@cache
def taught_rig():
    experience, reader = Experience(), DiceReader()
    for faces, number in THROWS:
        experience.add(number, labelled_sample(reader, rest(faces, number).frame, faces))
    return experience.rig(Tray())


def test_a_table_that_was_never_calibrated_comes_to_know_its_tray(table):
    chip = with_a_chip(rest((5, 3)).frame)
    assert table.sees(chip) == (5, 3)
    table.plays()
    assert table.sees(chip) is Fault.FOREIGN_OBJECT
    assert table.camera.roll(6, 2).faces == (6, 2)
    assert table.sees(cv2.resize(chip, (800, 600))) == (5, 3)  # another camera's


def test_a_thing_that_the_dealer_plays_on_with_is_refused_only_once(table):
    table.plays()
    table.throws((5, 3), 1, keyed=(5, 3), alter=with_a_chip)
    assert table.sees(with_a_chip(rest((2, 6), 2).frame)) == (2, 6)


def test_a_keyed_roll_teaches_and_a_wrongly_keyed_one_does_not(table):
    table.plays()
    table.throws((6, 6), 4, keyed=(6, 6))
    table.throws((1, 2), 5, keyed=(1, 3))
    assert table.faces_learnt() == [1, 2, 3, 4, 5, 6, 6, 6]


def test_a_correction_unteaches_before_or_after_the_roll_is_paid(table):
    table.plays()
    table.throws((6, 6), 4)
    assert table.faces_learnt().count(6) == 3
    table.dealer.does(CorrectRoll((6, 5)))
    assert table.faces_learnt().count(6) == 1
    table.dealer.with_supervisor(CorrectRound(1, ((6, 6), (6, 6)), "Misread"))
    assert 3 not in table.faces_learnt()


def test_what_was_learnt_outlasts_a_restart_but_not_the_dice(table):
    table.plays()
    table.dealer.restart()
    table = LiveTable(table.dealer)
    assert table.faces_learnt() == [1, 2, 3, 4, 5, 6]
    table.dealer.with_supervisor(ChangeDice("Set B"))
    assert table.faces_learnt() == []


def test_a_rig_files_lessons_are_for_the_dice_that_were_in_play(tmp_path):
    with live(tmp_path, taught_rig()) as table:
        table.plays()
        assert len(table.faces_learnt()) == 12
        table.dealer.with_supervisor(ChangeDice("Set B"))
        assert table.faces_learnt() == []
        assert table.camera.driver.learnt.felt == taught_rig().felt


def test_a_rig_file_that_comes_or_goes_while_the_table_is_stopped_is_journalled(tmp_path):
    for rig in None, taught_rig(), taught_rig(), None:
        with live(tmp_path, rig):
            pass
    with JournalReader(tmp_path) as journal:
        events = [event for row in journal.rows() for event in events_of(row)]
    noted = [event for event in events if isinstance(event, Calibrated)]
    assert noted == [Calibrated(fingerprint(taught_rig())), Calibrated("")]
