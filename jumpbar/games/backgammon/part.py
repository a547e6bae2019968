"""Backgammon's part in the settings file and in scripts."""

from collections.abc import Iterable

from controller.games.backgammon import HouseRules
from controller.games.backgammon.commands import Double
from controller.games.backgammon.events import GamePaid
from controller.games.backgammon.game import BACKGAMMON
from controller.house import HouseBasics
from controller.messages import Message
from controller.table.state import TableState
from jumpbar.formats.output import Output
from jumpbar.formats.toml import Source
from jumpbar.games.backgammon import script
from jumpbar.games.backgammon.settings import BackgammonSection, problems, terms_from
from jumpbar.games.part import Part, Problem


class BackgammonPart(Part):
    game = BACKGAMMON
    section = BackgammonSection
    bare_words = script.BARE_WORDS
    verbs = script.VERBS
    opening_word = "sitting"

    def terms(self, section: BackgammonSection, house: HouseBasics, source: Source) -> HouseRules:
        return terms_from(section, min(house.chips_cents), source)

    def problems(self, house: HouseBasics) -> Iterable[Problem]:
        return problems(BACKGAMMON.terms(house))

    def filled_in(self, command: Message, state: TableState, later: Iterable[Message]) -> Message:
        if script.is_nobodys_double(command, state.of(BACKGAMMON).sitting):
            return Double(script.doubler(later))
        return command

    def remark_on(self, command: Message, state: TableState) -> str | None:
        if script.is_nobodys_double(command, state.of(BACKGAMMON).sitting):
            return "The record gives this double to White, unless its answer names him."
        return None

    def unfinished(self, state: TableState) -> str | None:
        sitting = state.of(BACKGAMMON).sitting
        return f"Game {sitting.game.number} is still in play." if sitting and sitting.game else None

    def print_event(self, output: Output, event: Message, state: TableState) -> None:
        play = state.of(BACKGAMMON)
        if isinstance(event, GamePaid) and play.sitting:
            script.print_game(output, play.number, play.sitting, event)
