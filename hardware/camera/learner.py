"""Keeps a running camera's knowledge of its tray and its dice, from the photographs of play."""

import cv2
import numpy as np
from msgspec.structs import replace

from controller.dice import Roll
from hardware.camera.driver import CameraDriver
from vision.dice.learning import Experience
from vision.dice.reader import DiceReader
from vision.dice.rig import Tray, fingerprint


class Learner:
    """One to a thread."""

    def __init__(self, camera: CameraDriver) -> None:
        self._camera = camera
        self._reader = DiceReader()
        self._experience = Experience()

    @property
    def rig(self) -> str:
        return fingerprint(self._camera.rig)

    def learn(self, photo: str, jpeg: bytes, faces: Roll) -> None:
        tray = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        if tray is not None:
            self._experience.learn(photo, self._reader, tray, faces)

    def forget(self, photo: str) -> None:
        self._experience.forget(photo)

    def apply(self, *, rig_knows_dice: bool) -> None:
        """What the rig file was taught is kept beside the rest, until the dice are changed."""
        calibrated = self._camera.rig
        played = self._experience.rig(calibrated.tray if calibrated else Tray())
        taught = calibrated if rig_knows_dice else None
        rigs = [it for it in (taught, played) if it]
        lessons = tuple(lesson for it in rigs for lesson in it.lessons)
        misread = tuple(face for it in rigs for face in it.misread)
        rig = played or calibrated
        self._camera.learnt = rig and replace(rig, lessons=lessons, misread=misread)
