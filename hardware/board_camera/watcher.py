"""Turns the frames of a camera or a video into scenes, reading only what has changed."""

import math

import numpy as np

from controller.devices.scenes import BoardScene, SeenDie
from hardware.camera.frames import to_jpeg
from vision.board.arms import ArmFinder
from vision.board.cube_tracker import CubeTracker
from vision.board.dice import BoardDiceReader, BoardDie
from vision.board.dice_tracker import BoardDiceTracker, BoardFrame
from vision.board.geometry import SQUARE, Array, Corners, Geometry, as_corners
from vision.board.reader import BoardReader
from vision.board.reading import BoardReading, NoBoard, Palette
from vision.board.stamps import Stamps
from vision.board.stillness import ChangeMask, TopDownImage, is_widespread, shares_of_points
from vision.reading import Frame

GLANCE_S = 0.09  # between the frames that it is shown
BUSY_S = 0.5  # between scenes, while something moves on the field
SHAKY_S = 0.8  # between scenes, while the whole picture moves
LOST_S = 3.0  # with no board for this long, it is not just under an arm
SEARCH_S = (0.3, 5.0)  # the least and most between searches, which are slow
KNOCKED, SLIPPED = 0.15, 0.5  # of a checker's width
MOST_ZOOM = 1.25  # beyond this, a board of another size must show a whole position
LIT_UP = 2.0  # times as bright
MOSTLY_HIDDEN = 0.5
STIRRED, UNDER_AN_ARM = 0.03, 0.25  # shares of a point, from which it is out of sight
SAME_CHANCE = 0.2  # a reading that wavers by less says nothing new
MOST_CHECKERS = 24
SECOND_LOOKS = 2  # at a die that was not read
PHOTO_MARGIN = (0.16, 0.08)  # of the field


class Readers:
    """The networks, which are slow to load. One thread at a time may use them."""

    def __init__(self) -> None:
        self.checkers, self.dice = BoardReader(), BoardDiceReader()


class SceneWatcher:
    """`corners` are fractions of the picture, and may be rough. Without them it searches."""

    def __init__(
        self,
        readers: Readers,
        corners: Corners | None = None,
        *,
        photographs: bool = False,
        die_on_checker: bool = False,
    ) -> None:
        self.geometry: Geometry | None = None
        self.sees_board = False
        self._readers, self._rough, self._photographs = readers, corners, photographs
        self._die_on_checker = die_on_checker  # counts, by the house's rules
        self._dice = BoardDiceTracker(readers.dice)
        self._stamps: Stamps | None = None
        self._arms = ArmFinder()
        self._cube: CubeTracker | None = None
        self._palette: Palette | None = None
        self._size: tuple[int, ...] = ()
        self._glanced: TopDownImage | None = None
        self._read: TopDownImage | None = None  # the last that was read
        self._unsettled = ChangeMask.everywhere().moving  # moving then, and so left unread
        self._unread: ChangeMask | None = None  # of the looks since the last that gave a scene
        self._given: BoardScene | None = None
        self._read_s = self._searched_s = -math.inf
        self._lost_s: float | None = None
        self._slipped_s = math.inf  # since when every reading has put the board elsewhere
        self._looks_owed = 0
        self._asked = False
        self._blind_s = 0.0

    def look_again(self) -> None:
        self._looks_owed, self._asked = 1, True

    def interrupt(self) -> None:
        """Frames may be missing before the next, for who knows how long."""
        self._blind_s += LOST_S

    def see(self, frame: Frame, at_s: float, *, still: bool = False) -> BoardScene | None:
        """`still` is for frames so far apart that each must be taken as it is."""
        if frame.shape != self._size:
            self._size, self.geometry, self._glanced, self._read = frame.shape, None, None, None
        image, changed = self._steadied(frame)
        mask = self._mask(image, changed, at_s, still=still or not self.geometry)
        if self._glanced and not still:
            self._dice.recent.append(self._glanced)
        self._glanced = image
        if self._lost_s is not None and at_s - self._lost_s > LOST_S:
            self.sees_board = False
        if not self._is_due(mask, at_s):
            return None
        self._read, self._read_s = image, at_s
        reading = self._read_board(frame, at_s)
        self._looks_owed = max(0, self._looks_owed - 1)
        mask, self._unread = mask.including(self._unread), None
        if reading is None or self._has_slipped(reading, mask, at_s):
            self._arms = ArmFinder() if self._arms.has_waited(at_s) else self._arms
            self._unread = mask
            return None
        has_moved = self._shift(reading) > KNOCKED and _seems_bare(reading, mask)
        if has_moved or not (self.geometry and self._stamps):
            self.geometry, mask = reading.geometry, ChangeMask.everywhere(mask.moving)
            self._read = self._glanced = image = TopDownImage(frame, self.geometry)
            self._stamps = Stamps(self.geometry, image)
            self._arms = ArmFinder()
            self._dice.recent.clear()
        look = BoardFrame(frame, self.geometry, image, mask, reading.checkers_px)
        self._dice.see(look)
        self._unsettled = mask.moving
        if mask and not all(die.face for die in self._dice.dice):
            self._looks_owed = SECOND_LOOKS
        scene = self._scene(look, at_s, reading, self._stamps)
        if self._given and not still and _repeats(self._given, scene):
            return None
        self._given = scene
        return scene

    def _steadied(self, frame: Frame) -> tuple[TopDownImage, Array | None]:
        """The image, and its changes since the last reading, less any shake of the camera."""
        image = TopDownImage(frame, self.geometry)
        if self._read is None or image.light > LIT_UP * self._read.light:
            self._stamps = None  # nothing can be compared with a picture taken in the dark
            return image, None
        changed = image.changes(self._read)
        if self.geometry and is_widespread(changed):
            corners = self.geometry.to_pixels(SQUARE + image.drift_since(self._read))
            geometry = Geometry(as_corners(corners), self.geometry.bar)
            steadied = TopDownImage(frame, geometry)
            if np.count_nonzero(rest := steadied.changes(self._read)) < np.count_nonzero(changed):
                self.geometry, image, changed = geometry, steadied, rest
        return image, changed

    def _mask(
        self, image: TopDownImage, changed: Array | None, at_s: float, *, still: bool
    ) -> ChangeMask:
        if changed is None:  # even so, dice may be tumbling
            stirred = None if still or not self._glanced else image.stirred_since(self._glanced)
            return ChangeMask.everywhere(
                None if stirred is None else ChangeMask.between(stirred, stirred).moving
            )
        changed = changed | self._unsettled
        if still or self._glanced is None or not changed.any():
            return ChangeMask.between(changed, None)
        stirred = image.stirred_since(self._glanced)
        never_still = at_s - self._read_s > SHAKY_S and is_widespread(stirred)
        return ChangeMask.between(changed, None if never_still else stirred)

    def _is_due(self, mask: ChangeMask, at_s: float) -> bool:
        if self.geometry is None:
            return bool(mask) and self._may_search(at_s)
        if mask.moving.any():
            return bool(mask) and at_s - self._read_s >= BUSY_S
        return bool(mask or self._looks_owed or self._arms.has_waited(at_s))

    def _may_search(self, at_s: float) -> bool:
        lost_for_s = 0.0 if self._lost_s is None else at_s - self._lost_s
        return at_s - self._searched_s >= min(max(SEARCH_S[0], lost_for_s / 4), SEARCH_S[1])

    def _read_board(self, frame: Frame, at_s: float) -> BoardReading | None:
        rough = self._rough and as_corners(np.array(self._rough) * frame.shape[1::-1])
        corners = self.geometry.corners if self.geometry else rough
        reading = corners and self._try(frame, corners)
        if not reading and self._may_search(at_s):
            self._searched_s = at_s
            found = self._try(frame, None)
            reading = found and self._try(frame, _turned_like(found.geometry.corners, corners))
        if not reading:
            self._lost_s = at_s if self._lost_s is None else self._lost_s
            return None
        self._blind_s += 0.0 if self._lost_s is None else at_s - self._lost_s
        self._lost_s, self.sees_board = None, True
        if reading.layout or (self._palette is None and len(reading.checkers_px) >= MOST_CHECKERS):
            self._palette = reading.palette or self._palette
        return reading

    def _try(self, frame: Frame, corners: Corners | None) -> BoardReading | None:
        try:
            reading = self._readers.checkers.read(frame, corners, self._palette)
        except NoBoard:
            return None
        # Under an arm, half of the board can pass for the whole.
        zoom = self.geometry and reading.geometry.checker_px() / self.geometry.checker_px()
        if zoom and not (1 / MOST_ZOOM < zoom < MOST_ZOOM or reading.layout):
            return None
        return reading if reading.hidden.min() < MOSTLY_HIDDEN else None

    def _has_slipped(self, reading: BoardReading, mask: ChangeMask, at_s: float) -> bool:
        """An arm can have the points fitted one place along. A knock changes the whole picture."""
        elsewhere = self._shift(reading) > SLIPPED
        self._slipped_s = min(self._slipped_s, at_s) if elsewhere else math.inf
        moved = is_widespread(mask.settled) or at_s - self._slipped_s > LOST_S
        return elsewhere and (bool(mask.moving.any()) or not moved)

    def _shift(self, reading: BoardReading) -> float:
        """Of the board since it was last placed, in widths of a checker."""
        if self.geometry is None:
            return 0.0
        shift_px = np.abs(np.subtract(self.geometry.corners, reading.geometry.corners)).max()
        return float(shift_px / self.geometry.checker_px())

    def _hidden(self, look: BoardFrame, reading: BoardReading, at_s: float) -> Array:
        moving = look.mask.moving
        arms = self._arms.find(look.image, at_s, seems_bare=_seems_bare(reading, look.mask))
        stirs, covered = (shares_of_points(it, look.geometry) for it in (moving, arms))
        hidden: Array = np.maximum(reading.hidden, (stirs > STIRRED) | (covered > UNDER_AN_ARM))
        return hidden

    def _scene(
        self, look: BoardFrame, at_s: float, reading: BoardReading, stamps: Stamps
    ) -> BoardScene:
        dice = tuple(_seen(die, look.geometry, self._die_on_checker) for die in self._dice.dice)
        places = [np.array([die.x, die.y]) for die in dice]
        hidden = self._hidden(look, reading, at_s)
        cube = self._cube = self._cube or CubeTracker(self._readers.dice, look)
        cube.see(look, places, clear=hidden.max() < MOSTLY_HIDDEN, thrown=self._dice.arrived > 1)
        blind_s, asked, self._blind_s, self._asked = self._blind_s, self._asked, 0.0, False
        return BoardScene(
            at_s=at_s,
            points=reading.points.astype(float).round(2).tolist(),
            bar=reading.bar.astype(float).round(2).tolist(),
            hidden=hidden.astype(float).round(5).tolist(),
            stamps=stamps.of(look.image, reading.points, places),
            dice=dice,
            dice_hidden=bool(self._dice.covered),
            blind_s=blind_s,
            cube=cube.place,
            cube_turned=cube.turned,
            cube_searched=asked,
            cube_found=cube.find(look) if asked else None,
            jpeg=photograph(look.frame, look.geometry) if self._photographs else None,
        )


def photograph(frame: Frame, geometry: Geometry) -> bytes:
    """Of the board, and as little else as will do."""
    outline = geometry.to_pixels(SQUARE * (1 + 2 * np.array(PHOTO_MARGIN)) - PHOTO_MARGIN)
    left, top = np.maximum(outline.min(0), 0).astype(int).tolist()
    right, foot = outline.max(0).astype(int).tolist()
    return to_jpeg(frame[top:foot, left:right])


def _seems_bare(reading: BoardReading, mask: ChangeMask) -> bool:
    """Of arms, beside which the corners may be misjudged. A cup may hide one point."""
    return not mask.moving.any() and int(np.count_nonzero(reading.hidden > MOSTLY_HIDDEN)) <= 1


def _repeats(earlier: BoardScene, scene: BoardScene) -> bool:
    """A swaying camera is read at every frame, and ten copies of a mistake are not ten proofs."""
    if scene.at_s - earlier.at_s >= BUSY_S or scene.blind_s or scene.cube_searched:
        return False

    def outline(it: BoardScene) -> object:
        return [(die.face, die.cocked) for die in it.dice], it.dice_hidden, it.cube

    def chances(it: BoardScene) -> Array:
        return np.concatenate([np.exp(it.points).ravel(), np.exp(it.bar).ravel(), it.hidden])

    wavering = np.abs(chances(scene) - chances(earlier)).max()
    return outline(scene) == outline(earlier) and bool(wavering < SAME_CHANCE)


def _seen(die: BoardDie, geometry: Geometry, counts_on_checker: bool) -> SeenDie:
    x, y = geometry.to_field((die.x, die.y)).tolist()
    on_checker = die.on_checker and not counts_on_checker
    return SeenDie(x, y, die.face, die.chances, die.cocked, on_checker, die.from_hand)


def _turned_like(corners: Corners, earlier: Corners | None) -> Corners:
    """A board is the same either way up, and the players must not change places."""
    ways = corners, (*corners[2:], *corners[:2])
    return min(ways, key=lambda it: np.abs(np.subtract(it, earlier or corners)).sum())
