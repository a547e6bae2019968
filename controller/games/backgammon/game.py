"""Backgammon for money, behind the table's interface."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon import commands as c
from controller.games.backgammon import cube, report, turns
from controller.games.backgammon import events as e
from controller.games.backgammon.decide import decide
from controller.games.backgammon.evolve import evolve, restarted
from controller.games.backgammon.recount import BackgammonRecount
from controller.games.backgammon.state import Backgammon, in_progress
from controller.games.backgammon.terms import HouseRules
from controller.games.game import Facts, Game, Phase, Status
from controller.ledger import Transfer, transfer
from controller.messages import Message
from controller.refusal import Refused


class BackgammonGame(Game[Backgammon, HouseRules, c.Command, e.Event]):
    name = "backgammon"
    title = "Backgammon"
    unit = "sitting"
    initial = Backgammon()
    default_terms = HouseRules()
    commands = get_args(c.Command)
    events = get_args(e.Event)

    note_on = staticmethod(report.note_on)

    def decide(self, state: Backgammon, command: c.Command, facts: Facts) -> Sequence[Message]:
        if not facts.on_table:
            raise Refused("The table is set for another game: switch games first.")
        return [*facts.call_off("ruling"), *decide(state.sitting, command, self.terms(facts.house))]

    def evolve(self, state: Backgammon, event: e.Event) -> Backgammon:
        opened = isinstance(event, e.SittingOpened)
        return Backgammon(evolve(state.sitting, event), state.sittings + opened)

    def status(self, state: Backgammon) -> Status:
        sitting = state.sitting
        if sitting is None:
            return Status(Phase.PLAYING)
        return Status(
            phase=Phase.TO_ROLL if turns.wants_roll(sitting) else Phase.PLAYING,
            in_play=in_progress(sitting),
            confirm=c.ConfirmPaid() if sitting.payment_due else None,
            last_roll=sitting.last_roll.faces if sitting.last_roll else None,
            correct_roll=c.CorrectRoll if sitting.game and sitting.game.dice else None,
        )

    def transfers(self, event: e.Event) -> list[Transfer]:
        return [transfer(*each) for each in e.transfers(event)]

    def restarted(self, state: Backgammon) -> Backgammon:
        return replace(state, sitting=restarted(state.sitting))

    def check_wants_roll(self, state: Backgammon) -> None:
        turns.check_wants_roll(state.sitting)

    def arm(self, state: Backgammon, facts: Facts) -> Sequence[e.Event]:
        """Once the dice are thrown it is too late to double, even if the throw is spoilt."""
        self.check_wants_roll(state)
        return cube.roll_armed(state.sitting)

    def roll(self, state: Backgammon, faces: Roll, facts: Facts) -> Sequence[e.Event]:
        return turns.roll(state.sitting, faces)

    def latest(self, state: Backgammon) -> int:
        return state.sittings

    def recount(self) -> BackgammonRecount:
        return BackgammonRecount()

    def tally(self) -> report.BackgammonTally:
        return report.BackgammonTally()


BACKGAMMON = BackgammonGame()
