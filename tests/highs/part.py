"""A game's `jumpbar` part: its settings and its script words."""

from types import MappingProxyType
from typing import Annotated

from msgspec import Struct

from controller.settings import Setting
from jumpbar.games.part import Part
from tests.highs.rules import HIGHS, Paid, Stake, Terms


class HighsSection(Struct, frozen=True):
    max: Annotated[int, Setting("Maximum", "The largest stake")] = 100


class HighsPart(Part):
    game = HIGHS
    heading = Setting("Highs", "A small game")
    section = HighsSection
    verbs = MappingProxyType({"stake": lambda rest, _: Stake(100 * int(rest))})

    def terms(self, section, house, said):
        return Terms(100 * section.max)

    def section_of(self, terms):
        return HighsSection(terms.max_cents // 100)

    def print_event(self, output, event, state):
        if isinstance(event, Paid):
            output.line({"type": "coup", "cents": event.cents}, f"Highs pays {event.cents}.")
