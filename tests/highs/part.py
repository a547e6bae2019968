"""A game's `jumpbar` part: its settings and its script words."""

from types import MappingProxyType

from jumpbar.formats.values import Section
from jumpbar.games.part import Part
from tests.highs.rules import HIGHS, Paid, Stake, Terms


class HighsSection(Section):
    max: int = 100


class HighsPart(Part):
    game = HIGHS
    section = HighsSection
    verbs = MappingProxyType({"stake": lambda rest: Stake(100 * int(rest))})

    def terms(self, section, house, source):
        return Terms(100 * section.max)

    def print_event(self, output, event, state):
        if isinstance(event, Paid):
            output.line({"type": "coup", "cents": event.cents}, f"Highs pays {event.cents}.")
