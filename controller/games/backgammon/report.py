"""Backgammon in a report: its games, and its rulings in words."""

from controller.games.backgammon import events as e
from controller.games.game import Totals
from controller.notes import Kind, Note
from controller.words import roll_text, sentences


class BackgammonTally:
    def __init__(self) -> None:
        self._games = 0

    def enter(self, event: e.Event) -> None:
        self._games += isinstance(event, e.GamePaid)

    def totals(self) -> Totals:
        return Totals(games=self._games)


def note_on(event: e.Event) -> Note | None:
    match event:
        case e.GameVoided(game, reason) | e.ResultCorrected(game=game, reason=reason, now=None):
            return Note(Kind.VOID, sentences(f"Game {game}", reason))
        case (
            e.ResultCorrected(game=game, reason=reason) | e.GameEnded(game=game, reason=reason)
        ) if reason:
            return Note(Kind.CORRECTION, sentences(f"Game {game}'s result", reason))
        case e.TakenBack(faces, reason):
            return Note(Kind.CORRECTION, sentences(f"Taken back to {roll_text(faces)}", reason))
        case e.PositionSet(reason=reason):
            return Note(Kind.CORRECTION, sentences("Position set", reason))
    return None
