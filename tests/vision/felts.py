"""A bet reader, set up on a rendered felt as a technician would."""

from contextlib import suppress

from simulators.render.chips.felt import CHIPS, WAGERS, ChipStack
from vision.chips.bets import BetReader
from vision.chips.mount import BetMount
from vision.chips.setting_up import SetUpError, by_marks, by_touch


def taught(stage, touch=False):
    """It has seen the bare felt, and a stack of each chip. A refused lesson is given again."""
    bare = stage.frame({})
    rig = by_touch(bare, stage.touches(), BetMount()) if touch else by_marks(bare, WAGERS)
    reader, spots = BetReader(rig), [*stage.places]
    reader.check_bare(bare)

    def show(tries):
        shown = dict(zip(spots[tries :: len(spots) // len(CHIPS)], CHIPS, strict=False))
        stacks = {spot: ChipStack((cents,) * 10, tries, 0.005) for spot, cents in shown.items()}
        reader.teach(stage.frame(stacks), shown)
        return reader

    for tries in range(2):
        with suppress(SetUpError):
            return show(tries)
    return show(2)
