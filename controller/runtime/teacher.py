"""Shows the camera each roll that a dealer has confirmed or keyed, so that it learns its table.

The journal and its photographs are the only store: after a restart they are gone through again.
"""

import logging
import threading
from typing import Protocol

from controller.dice import Roll
from controller.files.photos import Photos
from controller.floor.commands import NoteCalibration
from controller.records.readings import ReadingLog
from controller.table.order import Order
from controller.table.table import Table

TAUGHT_THROWS = 120
WAKE_S = 0.5
CLOSE_WAIT_S = 5.0

log = logging.getLogger(__name__)


class Pupil(Protocol):
    @property
    def rig(self) -> str:
        """The fingerprint of the calibration in use; empty if there is none."""

    def learn(self, photo: str, jpeg: bytes, faces: Roll) -> None: ...

    def forget(self, photo: str) -> None: ...

    def apply(self, *, rig_knows_dice: bool) -> None:
        """Put what it now knows to use."""


class Teacher:
    """Works in a thread of its own, so that no tap waits for it."""

    def __init__(self, table: Table, pupil: Pupil) -> None:
        self._table, self._pupil = table, pupil
        self._photos, self._log = Photos(table.folder), ReadingLog(table.folder)
        self._taught: dict[str, Roll] = {}
        self._knows_dice: bool | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="teacher", daemon=True)
        if pupil.rig != table.state.floor.rig and not table.halt:
            table.submit(Order(NoteCalibration(pupil.rig)))

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_WAIT_S)

    def catch_up(self) -> None:
        self._log.catch_up(self._table.head.seq)
        labels, knows_dice = self._log.labels(TAUGHT_THROWS), self._table.state.floor.rig_knows_dice
        if labels == self._taught and knows_dice == self._knows_dice:
            return
        for photo, _ in self._taught.items() - labels.items():
            self._pupil.forget(photo)
        before, self._taught, self._knows_dice = self._taught, labels, knows_dice
        for photo, faces in labels.items():
            if self._closed.is_set():
                return
            if before.get(photo) != faces and (jpeg := self._photos.load(photo)):
                self._pupil.learn(photo, jpeg, faces)
        self._pupil.apply(rig_knows_dice=knows_dice)

    def _run(self) -> None:
        failure = ""
        while not self._closed.is_set():
            changes = self._table.changes
            try:
                if not self._table.halt:
                    self.catch_up()
            except Exception as error:  # the camera still reads without its lessons
                if repr(error) != failure:
                    log.exception("The camera could not learn from the latest rolls.")
                failure = repr(error)
            self._table.wait_for_change(changes, WAKE_S)
