"""A past game of a chouette, step by step, with every cube as it then stood."""

from itertools import chain

from msgspec import Struct

from controller.games.backgammon.events import GameEnded
from controller.games.chouette import events as e
from controller.games.chouette import wording
from controller.games.chouette.evolve import replay
from controller.games.chouette.lineup import SIDES
from controller.games.chouette.report import note_on
from controller.games.chouette.state import Chouette
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import currency_in_use
from controller.refusal import Refused
from dealer_ui.games.backgammon.recall import Frame, Reel, words_for
from dealer_ui.games.chouette.past import PastChouette
from dealer_ui.games.chouette.view import CubeView, table_view

_OF_A_GAME = (e.OnCubes, e.ResultDeclared, e.TakenBack, e.CubeSet, e.ResultsRuled)
_ENDS = (e.GameRecorded, e.GameVoided)


class Recall(Struct):
    """`cubes` has a list for each frame."""

    box: str
    frames: list[Frame]
    cubes: list[list[CubeView]]


def recall(past: PastChouette, number: int) -> Recall:
    chouette, rows = past.game(number)
    reel, shown, cubes = Reel(), None, []
    for row, events in chain(rows, past.corrections(number)):
        before, unwrapped = chouette, tuple(map(_unwrapped, events))
        if not any(isinstance(it, e.LineCorrected) and it.now.game == number for it in events):
            chouette = replay(events, chouette) or chouette
        reel.see(unwrapped)
        if words := _words(number, before, events):
            # Recording clears the table; its frame, and any correction's, keep the last in view.
            if chouette.cubes or shown is None:
                shown = table_view(chouette)
            reel.add(Recorded(row, unwrapped), words, shown.board)
            cubes.append(shown.cubes)
    if shown is None:
        raise Refused(f"The chouette has no game {number}.")
    return Recall(shown.lineup.box, reel.frames, cubes)


def _unwrapped(event: Message) -> Message:
    return event.event if isinstance(event, e.OnBoard) else event


def _words(number: int, before: Chouette, events: tuple[Message, ...]) -> str:
    on_board = tuple(it for it in map(_unwrapped, events) if not isinstance(it, GameEnded))
    said = [words_for(before.checkers, on_board)]
    for event in map(_unwrapped, events):
        corrects = isinstance(event, e.LineCorrected) and event.now.game == number
        if corrects or isinstance(event, (*_OF_A_GAME, *_ENDS, GameEnded)):
            said.append(_said(before, event))
    return ". ".join(filter(None, said))


def _said(before: Chouette, event: Message) -> str:
    match event:
        case e.OnCubes(acts):
            return ". ".join(wording.acts(before.lineup.box, acts))
        case e.ResultDeclared(winner, level):
            return f"The {SIDES[winner]} wins a {level}"
        case GameEnded(result=result):
            return f"The {SIDES[result.winner]} wins a {result.level}"
        case e.GameRecorded(line):
            return f"Recorded: {wording.amounts(line.net_cents)}"
    note = note_on(event, currency_in_use()) if isinstance(event, e.Event) else None
    return f"{note.kind.title()}: {note.detail.rstrip('.')}" if note else ""
