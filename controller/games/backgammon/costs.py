"""What a ruling would discard or pay, in sentences for the person who is asked to sign it."""

from collections.abc import Iterator, Sequence

from controller.games.backgammon import events as e
from controller.games.backgammon.board import OFF
from controller.games.backgammon.evolve import replay
from controller.games.backgammon.state import Game, Sitting
from controller.games.backgammon.wording import cube_text, differences, payment
from controller.messages import Message
from controller.throw import NoRollCalled
from controller.words import roll_text


def costs(sitting: Sitting | None, events: Sequence[Message]) -> list[str]:
    """`events` are what the command would cause."""
    after = replay(sitting, (event for event in events if isinstance(event, e.Event)))
    if sitting is None:
        return []
    said = [words for event in events for words in _of_event(sitting, event)]
    if sitting.game and after and after.game:
        said += _discards(sitting, sitting.game, after.game)
    return [f"{words}." for words in said]


def _of_event(sitting: Sitting, event: Message) -> Iterator[str]:
    names = sitting.names
    match event:
        case NoRollCalled(throw=throw):
            faces = f"of {roll_text(throw.faces)} " if throw and throw.faces else ""
            yield f"The throw {faces}that is showing is discarded"
        case e.TakenBack():
            yield _taken_back(sitting, event)
        case e.PositionSet(board):
            yield from (
                f"{name} has {side[OFF]} borne off"
                for name, side in zip(names, board, strict=True)
                if side[OFF]
            )
        case e.GameEnded(result=result):
            yield payment(sitting, result)
        case e.GameVoided():
            yield "The game is struck out, and counts for nothing"
        case e.ResultCorrected(difference_cents=owed) if sitting.terms.stake_cents:
            yield from differences(names, owed) or ["No money moves"]
        case e.SittingClosed():
            yield from _closing(sitting)


def _taken_back(sitting: Sitting, event: e.TakenBack) -> str:
    if event.faces is None:
        return "The last double or ending is undone"
    faces, last = roll_text(event.faces), sitting.last_roll
    if event.to == "play" and last and last.faces:
        return f"{faces} is played again, and then the roll of {roll_text(last.faces)} stands"
    if event.to == "throw":
        return f"The roll of {faces} is struck out with all that followed, and is thrown again"
    return f"All that was done since the roll of {faces} is undone"


def _discards(sitting: Sitting, was: Game, now: Game) -> Iterator[str]:
    names = sitting.names
    if was.offer and was.offer != now.offer and not (was.result or now.result):
        yield f"{names[was.offer.player]}'s {was.offer.kind} to {was.offer.value} is withdrawn"
    if was.proposal and not (now.proposal or now.result):
        yield f"{names[was.proposal.player]}'s {type(was.proposal).__name__.lower()} is withdrawn"
    cube = now.kept.cube if now.kept else now.cube
    if was.cube != cube:
        yield f"The cube goes from {cube_text(names, was.cube)} to {cube_text(names, cube)}"
    if was.dice and not now.dice and now.rolls > was.rolls:
        yield f"The roll of {roll_text(was.dice)} is discarded"
    if was.kept and not now.kept:
        yield f"The next roll, {roll_text(was.kept.faces)}, is discarded"
    if was.result and was.result != now.result:
        yield f"This replaces the result on show: {payment(sitting, was.result)}"


def _closing(sitting: Sitting) -> Iterator[str]:
    if sitting.terms.options.match_length and not sitting.match_won:
        yield "The match is not over, so nobody wins it"
    yield "Only a supervisor can open the sitting again"
