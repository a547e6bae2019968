"""Casino Backgammon's part in the settings file and in scripts."""

from collections.abc import Iterable
from types import MappingProxyType

from msgspec.structs import replace

from controller.games.casino.commands import (
    CorrectStake,
    LetBetsStand,
    Paid,
    PassDice,
    PlaceBet,
    RepeatBets,
    SettleDifferences,
)
from controller.games.casino.events import BetsStood, RoundAmended, RoundFinished
from controller.games.casino.game import CASINO
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Status
from controller.games.game import Phase
from controller.house import HouseBasics
from controller.messages import Message
from controller.refusal import Refused
from controller.settings import BadSetting, Setting, Values
from controller.table.state import TableState
from jumpbar.formats.output import Output
from jumpbar.games.casino.problems import problems, slips
from jumpbar.games.casino.script import parse_bet, parse_restake, print_correction, print_round
from jumpbar.games.casino.settings import CasinoSection, section_of, terms_from
from jumpbar.games.part import Part


class CasinoPart(Part):
    game = CASINO
    heading = Setting("Casino", "Limits that are left out follow the chips")
    section = CasinoSection
    bare_words = MappingProxyType({"repeat": RepeatBets(), "pass": PassDice()})
    verbs = MappingProxyType({"bet": parse_bet, "restake": parse_restake})

    def terms(self, section: CasinoSection, house: HouseBasics, said: Values) -> CasinoTerms:
        return terms_from(section, house.chips_cents)

    def section_of(self, terms: CasinoTerms) -> CasinoSection:
        return section_of(terms)

    def problems(self, house: HouseBasics) -> Iterable[BadSetting]:
        return problems(CASINO.terms(house), house.chips_cents, house.money)

    def slips(self, house: HouseBasics) -> Iterable[BadSetting]:
        return slips(CASINO.terms(house), house.chips_cents, house.money)

    def pay(self, state: TableState) -> Message | None:
        if state.of(CASINO).late_chips:
            return LetBetsStand()
        # The script's next line says how the dice land, so they are not armed yet.
        if state.phase is Phase.PAY:
            return Paid(roll_next=False)
        differences = state.of(CASINO).differences
        return SettleDifferences(differences) if differences else None

    def filled_in(self, command: Message, state: TableState, later: Iterable[Message]) -> Message:
        if not isinstance(command, CorrectStake):
            return command
        if not (round_ := state.of(CASINO).round):
            raise Refused("No round has begun: until its first roll, `bet` changes a stake.")
        return replace(command, round=round_.number)

    def remark_on(self, command: Message, state: TableState) -> str | None:
        if isinstance(command, PlaceBet) and command.seat in state.of(CASINO).bets:
            return f"this replaces seat {command.seat}'s bet."
        return None

    def check_may_roll(self, state: TableState) -> None:
        casino = state.of(CASINO)
        if state.phase is Phase.BETTING and not casino.bets and (last := casino.round):
            raise Refused(
                f"A round without bets is not rolled, and round {last.number} ended "
                f"after {len(last.rolls)} rolls."
            )

    def unfinished(self, state: TableState) -> str | None:
        if round_ := state.of(CASINO).in_play:
            return f"Round {round_.number} is waiting for roll {len(round_.rolls) + 1}."
        return None

    def print_event(self, output: Output, event: Message, state: TableState) -> None:
        if isinstance(event, RoundFinished):
            print_round(output, event.round, state.house.money)
        elif isinstance(event, BetsStood):
            output.remark(
                "The bet camera saw a bet change late, and the dealer let the bets stand."
            )
        elif isinstance(event, RoundAmended):
            print_correction(output, event, state.house.money)
            if event.was.status is Status.OPEN and event.round.status is Status.FINISHED:
                print_round(output, event.round, state.house.money)
