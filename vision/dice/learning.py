"""A rig made from throws whose faces are known: in practice, from files, or in play."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from vision.dice import felt
from vision.dice.crops import shrink
from vision.dice.felt import FeltState
from vision.dice.lessons import Lesson, share_out
from vision.dice.level import FlatDice, Stance, stances_of
from vision.dice.misreads import Misreads
from vision.dice.reader import DiceReader
from vision.dice.rig import FORMAT, MAX_FELT_PX, Felt, Rig, Tray
from vision.dice.study import Study
from vision.reading import Cause, Frame, ReadDie

MIN_THROWS = 3
MAX_THROWS = 120  # older ones are forgotten
FELT_THROWS = 7  # the felt follows the latest, so a lasting change is learnt in four
QUIET_THROWS = 30  # after so many with nothing strange in the tray, it is judged finely
BUSY_CHANGES = 3  # in as many; one thing that comes and goes makes two
FELT_DIE_PX = 8


@dataclass(frozen=True)
class Sample:
    """What is kept of one throw."""

    tray_px: tuple[int, int]
    view: Frame  # shrunk
    dice: tuple[ReadDie, ...]  # in the view's pixels
    stances: tuple[Stance, ...]
    lessons: tuple[Lesson, ...] = ()
    levels: tuple[Frame | None, ...] = ()  # each die's map

    @classmethod
    def of(cls, tray: Frame, dice: Sequence[ReadDie], lessons: Sequence[Lesson] = ()) -> "Sample":
        height, width = tray.shape[:2]
        view = shrink(tray, min(1, MAX_FELT_PX / max(width, height)))
        zoom = view.shape[1] / width
        small = (replace(it, x=it.x * zoom, y=it.y * zoom, size=it.size * zoom) for it in dice)
        stances = tuple(map(tuple, stances_of(dice, tray).round(3).tolist()))
        return cls(
            (width, height), view, tuple(small), stances, tuple(lessons), (None,) * len(dice)
        )


def labelled_sample(reader: DiceReader, tray: Frame, faces: Sequence[int]) -> Sample | None:
    """None unless the dice lie in plain view, and could show these faces."""
    survey = reader.survey(tray, len(faces))
    found = survey.dice
    if survey.hand or len(found) != len(faces) or not all(map(_is_in_view, found)):
        return None
    shown = share_out(faces, [it.face_chances for it in found])
    if shown is None or any(
        isinstance(it.face, int) and it.face != face for it, face in zip(found, shown, strict=True)
    ):
        return None
    pairs = list(zip(shown, found, strict=True))
    lessons = [Lesson.of(face, reader.look_closely(tray, it)) for face, it in pairs]
    sample = Sample.of(tray, [ReadDie(face, *it.place, it.lean) for face, it in pairs], lessons)
    return replace(sample, levels=tuple(it.levels for it in found))


def _is_in_view(die: Study) -> bool:
    return isinstance(die.face, int) or die.face.cause is Cause.UNSURE


class Experience:
    """The latest throws into one tray. Each has a name, so that it can be taken back."""

    def __init__(self) -> None:
        self._samples: dict[Hashable, Sample] = {}
        self.misreads = Misreads(MAX_THROWS)

    def __len__(self) -> int:
        return len(self._samples)

    def fits(self, sample: Sample) -> bool:
        return all(it.tray_px == sample.tray_px for it in self._samples.values())

    def add(self, name: Hashable, sample: Sample) -> None:
        """A picture of another size is from another camera, and starts afresh."""
        if not self.fits(sample):
            self._samples.clear()
        self._samples[name] = sample
        if len(self._samples) > MAX_THROWS:
            del self._samples[next(iter(self._samples))]

    def learn(self, name: Hashable, reader: DiceReader, tray: Frame, faces: Sequence[int]) -> None:
        if sample := labelled_sample(reader, tray, faces):
            self.add(name, sample)
        if read := faces if sample else reader.read(tray, len(faces)).faces:
            self.misreads.add(name, read, faces)

    def forget(self, name: Hashable) -> None:
        self.misreads.forget(name)
        self._samples.pop(name, None)

    def rig(self, tray: Tray) -> Rig | None:
        """None until there have been enough throws."""
        samples = list(self._samples.values())
        if len(samples) < MIN_THROWS:
            return None
        tray_px, view_px = samples[0].tray_px, samples[0].view.shape[1::-1]
        die_px = median(die.size for it in samples[-QUIET_THROWS:] for die in it.dice)
        zoom = min(FELT_DIE_PX / die_px, 1)
        width, height = (max(1, round(side_px * zoom)) for side_px in view_px)
        views = [felt.view_of(it.view, it.dice, (height, width)) for it in samples[-QUIET_THROWS:]]
        empty = felt.empty_tray(*zip(*views[-FELT_THROWS:], strict=True))
        quiet = len(views) == QUIET_THROWS and all(
            it is FeltState.CLEAR for it in _changes(views, die_px * zoom, quiet=True)
        )
        # A tray that someone has marked is for dice alone. A whole picture may take in the chips.
        busy = not quiet and tray == Tray() and _is_busy(_changes(views, die_px * zoom))
        stances = tuple(stance for it in samples for stance in it.stances)
        return Rig(
            FORMAT,
            tray,
            tray_px,
            die_px=round(min(max(die_px * tray_px[0] / view_px[0], 4), *tray_px), 1),
            flat_dice=stances,
            felt=Felt(width, height, empty.tobytes()),
            quiet=quiet,
            busy=busy,
            lessons=tuple(lesson for it in samples for lesson in it.lessons),
            least_odds=FlatDice(stances).least_odds([each for it in samples for each in it.levels]),
            misread=self.misreads.faces,
        )


def _changes(
    views: Sequence[tuple[Frame, Frame]], die_px: float, *, quiet: bool = False
) -> Iterator[FeltState]:
    """How each view differs from the one before, the dice aside."""
    for (then, hid), (now, hides) in pairwise(views):
        yield felt.inspect(now, then, hid | hides, die_px, quiet=quiet)


def _is_busy(changes: Iterable[FeltState]) -> bool:
    """Things come and go; or one has just come, with the dealer's leave, and is not yet learnt."""
    strange = [it is FeltState.FOREIGN for it in changes]
    return sum(strange) >= BUSY_CHANGES or any(strange[-(FELT_THROWS // 2) :])
