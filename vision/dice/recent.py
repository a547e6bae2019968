"""What the tray has shown lately, kept to answer one question: were these dice really thrown?"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from vision.motion import Shot, Thumbnail
from vision.reading import DiceReading, Frame, ReadDie

QUEUED_FRAMES = 4  # a USB camera holds back this many, so evidence needs more frames than this
MAX_SCENES = 6
MAX_TRAIL_FRAMES = 120
SAME_DIE = 0.7  # a likeness
SAME_LAYOUT = 0.85
SAME_PLACE = 0.25  # in die edges
NUDGE = 1.5


class TrayHistory:
    """Scenes in which the dice lay before the throw, and a trail of the frames since arming."""

    def __init__(self, read: Callable[[Frame], DiceReading]) -> None:
        self._read = read
        self._scenes: deque[Shot] = deque(maxlen=MAX_SCENES)
        self._trail: deque[Thumbnail] = deque(maxlen=MAX_TRAIL_FRAMES)

    def forget(self) -> None:
        self._scenes.clear()
        self._trail.clear()

    def start_from(self, shot: Shot) -> None:
        """Dice that lie as they do in this shot have not been thrown."""
        if self._scenes and not shot.thumb.differs_from(self._scenes[-1].thumb):
            self._scenes.pop()
        self._scenes.append(shot)
        self._trail.clear()

    def follow(self, shot: Shot) -> None:
        self._trail.append(shot.thumb)

    def is_unchanged(self, shot: Shot) -> bool:
        return bool(self._scenes) and not shot.thumb.differs_from(self._scenes[-1].thumb)

    def were_thrown(self, dice: Sequence[ReadDie], now: Shot) -> bool:
        """Every die must have moved: not just been uncovered, lit, or slid with the others."""
        if any(self._slid_together(dice, now, scene) for scene in self._scenes):
            return False
        doubtful = [die for die in dice if not self._seen_bare(now, die)]
        return not (doubtful and self._scenes and self._may_have_lain(doubtful, dice, now))

    def _slid_together(self, dice: Sequence[ReadDie], now: Shot, scene: Shot) -> bool:
        """As when the camera or the tray is knocked."""
        likeness, across, down = now.best_shift(dice, scene)
        return likeness > SAME_LAYOUT and not all(
            self._seen_bare(now, die, replace(die, x=die.x + across, y=die.y + down))
            for die in dice
        )

    def _seen_bare(self, now: Shot, *places: ReadDie) -> bool:
        """Whether these places were all seen empty at once, in the light that there is now."""
        felts = [(place, now.thumb.felt_round(place)) for place in places]
        if now.thumb.is_bare(*felts[0]):
            return False  # this die is too like its felt to be missed at so small a size
        sightings = 0
        for thumb in filter(now.thumb.is_lit_like, self._trail):
            sightings += all(thumb.is_bare(place, felt) for place, felt in felts)
            if sightings > QUEUED_FRAMES:
                return True
        return False

    def _may_have_lain(
        self, doubtful: Sequence[ReadDie], dice: Sequence[ReadDie], now: Shot
    ) -> bool:
        """Whether a doubtful die was there before, seen or hidden; or all were only nudged."""
        for scene in self._scenes:
            if any(now.likeness(die, scene, SAME_PLACE) > SAME_DIE for die in doubtful):
                return True
        start = self._scenes[-1]
        before = self._read(start.frame)
        if before.refusal:
            return any(start.thumb.covers(die, now.thumb, dice) for die in doubtful)
        stayed = any(_lay_within(SAME_PLACE, die, before) for die in doubtful)
        return stayed or all(_lay_within(NUDGE, die, before) for die in dice)


def _lay_within(edges: float, die: ReadDie, before: DiceReading) -> bool:
    return any(
        old.face == die.face and math.dist((old.x, old.y), (die.x, die.y)) < edges * die.size
        for old in before.dice
    )
