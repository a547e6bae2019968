"""The chouette, behind the table's interface."""

from collections.abc import Sequence
from typing import get_args

from controller.dice import Roll
from controller.games.backgammon.commands import CorrectRoll
from controller.games.backgammon.game import BACKGAMMON
from controller.games.chouette import checkers, report, rulings, seating
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.camera import follow_chouette
from controller.games.chouette.decide import decide
from controller.games.chouette.evolve import evolve
from controller.games.chouette.recount import ChouetteRecount
from controller.games.chouette.state import Chouette, Club, Customs
from controller.games.chouette.transcript import export_mat
from controller.games.game import Facts, Game, GameStatus, Phase
from controller.games.records import GameRecords, TranscriptFormat
from controller.messages import Message
from controller.refusal import Refused


class ChouetteRecords(GameRecords[Club]):
    recount = ChouetteRecount
    tally = report.ChouetteTally
    counted = (e.GameRecorded, e.LineCorrected)
    transcript = TranscriptFormat(".mat", export_mat)
    note_on = staticmethod(report.note_on)

    def latest(self, state: Club) -> int:
        return state.chouettes

    def filed_under(self, command: Message, before: Club, after: Club) -> int:
        return after.number

    def looks_back_at(self, command: Message, state: Club) -> int | None:
        return command.chouette if isinstance(command, c.Reopen) and not state.running else None


class ChouetteGame(Game[Club, Customs, c.Command | c.OnBoard, e.Event]):
    name = "chouette"
    title = "Chouette"
    unit = "chouette"
    initial = Club()
    default_terms = Customs()
    commands = get_args(c.Command)
    borrows = get_args(c.OnBoard)
    events = get_args(e.Event)
    records = ChouetteRecords()
    follower = staticmethod(follow_chouette)
    transfers = staticmethod(e.transfers)

    def decide(self, state: Club, command: c.Command | c.OnBoard, facts: Facts) -> list[Message]:
        if not facts.on_table:
            raise Refused("The table is set for another game: switch games first.")
        house = BACKGAMMON.terms(facts.house)  # the stakes and the cube's options are shared
        if state.running is None and isinstance(command, c.Open):
            return [
                seating.open_chouette(command, house, self.terms(facts.house), facts.house.money)
            ]
        if state.running is None and isinstance(command, c.Reopen):
            return [*rulings.reopen(command, facts.past)]
        chouette = _running(state)
        events = decide(chouette, command, house, facts.house.money)
        on_paper = isinstance(events[0], e.LineCorrected | e.SettlingCancelled | e.StakeCorrected)
        return [*([] if on_paper else facts.call_off("ruling")), *events]

    def evolve(self, state: Club, event: e.Event) -> Club:
        chouette = evolve(state.chouette, event)
        match event:
            case e.Opened():
                return Club(chouette, state.chouettes + 1, state.chouettes + 1)
            case e.Reopened(number):
                return Club(chouette, state.chouettes, number)
        return Club(chouette, state.chouettes, state.number)

    def status(self, state: Club) -> GameStatus:
        chouette = state.running
        if chouette is None:
            return GameStatus(Phase.PLAYING)
        board, decided = chouette.board, chouette.is_decided
        return GameStatus(
            phase=Phase.TO_ROLL if self._wants_roll(state) else Phase.PLAYING,
            in_play=chouette.cubes is not None,
            confirm=c.Record() if decided else None,
            last_roll=board.last_roll.faces if board.last_roll else None,
            correct_roll=CorrectRoll if board.game and board.game.dice and not decided else None,
        )

    def _wants_roll(self, state: Club) -> bool:
        try:
            self.check_wants_roll(state)
        except Refused:
            return False
        return True

    def check_wants_roll(self, state: Club) -> None:
        checkers.roll(_running(state), (2, 1))

    def arm(self, state: Club, facts: Facts) -> Sequence[e.Event]:
        self.check_wants_roll(state)
        return checkers.arm(_running(state))

    def roll(self, state: Club, faces: Roll, facts: Facts) -> Sequence[e.Event]:
        return checkers.roll(_running(state), faces)


def _running(state: Club) -> Chouette:
    if state.running is None:
        raise Refused("Open a chouette first.")
    return state.running


CHOUETTE = ChouetteGame()
