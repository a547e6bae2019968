"""Backgammon's part in the settings file and in scripts."""

from collections.abc import Iterable

from msgspec.structs import replace

from controller.games.backgammon.commands import Double
from controller.games.backgammon.events import GamePaid
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.terms import HouseRules, check_house_rules
from controller.house import HouseBasics
from controller.messages import Message
from controller.money.amounts import MAX_CENTS
from controller.settings import BadSetting, Setting, Values
from controller.table.state import TableState
from jumpbar.formats.output import Output
from jumpbar.games.backgammon import script
from jumpbar.games.part import Part

# Of the largest stake over the least, where the usual largest would leave no choice.
STAKE_SPREAD = 100


class BackgammonPart(Part):
    game = BACKGAMMON
    heading = Setting("Backgammon", "Stakes, commission, and what a new sitting is offered")
    section = HouseRules
    bare_words = script.BARE_WORDS
    verbs = script.VERBS
    opening_word = "sitting"

    def terms(self, section: HouseRules, house: HouseBasics, said: Values) -> HouseRules:
        """Stakes that are left out follow the chips."""
        chip, most = min(house.chips_cents), section.max_stake_cents
        least = said.get("backgammon.min_stake", max(section.min_stake_cents, chip))
        if "backgammon.max_stake" not in said and (most < least or most <= chip):
            most = min(STAKE_SPREAD * least, MAX_CENTS)
        return replace(
            section, min_stake_cents=least, max_stake_cents=most, smallest_chip_cents=chip
        )

    def problems(self, house: HouseBasics) -> Iterable[BadSetting]:
        try:
            check_house_rules(BACKGAMMON.terms(house), house.money)
        except BadSetting as problem:
            yield problem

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
            script.print_game(output, play.number, play.sitting, event, state.house.money)
