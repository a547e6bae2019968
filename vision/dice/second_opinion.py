"""Asks the network that knows casino dice and decoys, to settle a doubt or to raise one."""

from collections.abc import Sequence

from vision.dice.faces import TABLE_FACES, FaceReader, FaceView, Sight
from vision.dice.search import Sighting
from vision.dice.study import Study, study
from vision.dice.verdict import MAYBE_NO_DIE, UNSURE
from vision.reading import Frame

LEAST_AGREEMENT = 0.3  # the first network's chance of the face that the second is sure of
SURELY_A_CUBE = 0.8
# Chances of being no die. Faint dice all get a high one, so a decoy must stand out from the rest.
LIKE_A_DECOY, PLAINLY_A_DIE = 0.6, 0.1


class SecondOpinion:
    def __init__(self) -> None:
        self.faces = FaceReader(name=TABLE_FACES)

    def review(self, frame: Frame, dice: Sequence[Study], *, tray_is_known: bool) -> list[Study]:
        """A known tray shows up a decoy by itself, so there only doubts are looked at."""
        looks = [
            self.faces.look(frame, it.place) if not tray_is_known or _is_in_doubt(it) else None
            for it in dice
        ]
        has_a_die = not tray_is_known and any(
            look and look.chances[Sight.NOTHING] < PLAINLY_A_DIE for look in looks
        )
        return [
            self._review(frame, die, look, beside_a_die=has_a_die) if look else die
            for die, look in zip(dice, looks, strict=True)
        ]

    def among_decoys(self, frame: Frame, die: Study) -> Study | None:
        """For where decoys are to be expected, as on a board: None if this is one."""
        look = self.faces.look(frame, die.place)
        if look.chances[Sight.NOTHING] > LIKE_A_DECOY:
            return None
        return self._review(frame, die, look, beside_a_die=False)

    def _review(self, frame: Frame, die: Study, look: FaceView, *, beside_a_die: bool) -> Study:
        is_decoy = beside_a_die and look.chances[Sight.NOTHING] > LIKE_A_DECOY
        if isinstance(die.face, int) and (is_decoy or look.cube > SURELY_A_CUBE):
            return die._replace(face=MAYBE_NO_DIE)
        if die.face is UNSURE:
            face = study(self.faces, frame, Sighting(die.sighting.heat, look)).face
            if isinstance(face, int) and die.face_chances[face - 1] > LEAST_AGREEMENT:
                return die.settled_as(face)
        return die


def _is_in_doubt(die: Study) -> bool:
    """A cube's logo can pass for a one, though not at a glance."""
    return die.face is UNSURE or (die.face == 1 and len(die.looks) > 1)
