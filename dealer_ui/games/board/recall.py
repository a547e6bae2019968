"""The frames in which a past game is recalled, and the words for what happened on the board."""

from collections.abc import Sequence

from msgspec import Struct

from controller.devices.ports import Mark
from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.report import ruled, stake_corrected
from controller.games.backgammon.state import Sitting
from controller.games.backgammon.wording import payment
from controller.journal.recorded import Recorded, local_time, signers
from controller.money.currency import Currency
from controller.table.messages import Event
from controller.throw import DiceAccepted, NoRollCalled, SeenOnBoard, ThrowReported
from controller.words import roll_text
from dealer_ui.games.backgammon.view import SittingView
from dealer_ui.games.chouette.view import CubeView
from dealer_ui.web.replies import photo_url

UNDONE = "That is undone"


class RecallFrame(Struct):
    """What one command did, and the sitting just after it. Points are `player`'s."""

    at: str
    by: str
    words: str
    faces: Roll | None
    photo: str | None
    marks: tuple[Mark, ...]
    sitting: SittingView
    player: int
    position_set: bool
    cubes: Sequence[CubeView]  # a chouette's


class Reel:
    """Gathers a game's frames. `see` takes every row, as some tell of a later one's dice."""

    def __init__(self) -> None:
        self.frames: list[RecallFrame] = []
        self._player = 0
        self._marks: tuple[Mark, ...] = ()

    def see(self, events: tuple[Event, ...]) -> None:
        self._player, self._marks = _mover(events, self._player), _marks(events, self._marks)

    def add(
        self, recorded: Recorded, words: str, shown: SittingView, cubes: Sequence[CubeView] = ()
    ) -> None:
        row, events = recorded
        at, by = f"{local_time(row):%Y-%m-%d %H:%M:%S}", " and ".join(signers(row))
        was_set = any(isinstance(event, e.PositionSet) for event in events)
        frame = RecallFrame(
            at, by, words, *_dice(events), self._marks, shown, self._player, was_set, cubes
        )
        self.frames.append(frame)


def _mover(events: tuple[Event, ...], otherwise: int) -> int:
    """A play is read against the numbers of the player who made it."""
    for event in events:
        match event:
            case e.Played(player) | e.Rolled(player) | e.PositionSet(turn=player):
                return player
    return otherwise


def _marks(events: tuple[Event, ...], otherwise: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Where the camera saw the dice of the latest throw, so that the picture can close in."""
    for event in events:
        if isinstance(event, ThrowReported):
            return next((each.marks for each in event.throw.readings if each.marks), ())
        if isinstance(event, SeenOnBoard):
            return ()
    return otherwise


def _dice(events: tuple[Event, ...]) -> tuple[Roll | None, str | None]:
    seen = next((photo_url(it.photo) for it in events if isinstance(it, SeenOnBoard)), None)
    for event in events:
        if isinstance(event, DiceAccepted):
            return event.faces, photo_url(event.photo)
        if isinstance(event, NoRollCalled) and event.throw:
            return event.throw.faces, photo_url(event.throw.photo)
        if isinstance(event, e.PositionSet):
            return event.dice, seen
    return None, seen


def words_for(sitting: Sitting, events: tuple[Event, ...], money: Currency) -> str:
    if any(isinstance(event, e.CubeOffered) for event in events):
        events = tuple(event for event in events if not isinstance(event, e.CubeTaken))
    said = (
        _play(sitting.names, event, money) or _ruling(sitting.names, event, money)
        for event in events
    )
    return ". ".join(filter(None, said))


def _play(names: tuple[str, str], event: Event, money: Currency) -> str | None:
    match event:
        case e.OpeningTied(faces):
            return f"The opening roll is tied at {faces[0]}"
        case e.Rolled(player, faces, assumed):
            rolls = "rolls unseen, perhaps" if assumed else "rolls"
            return f"{names[player]} {rolls} {roll_text(faces)}"
        case e.Played(player, steps):
            return f"{names[player]} {f'plays {write_steps(steps)}' if steps else 'cannot move'}"
        case e.CubeOffered(player, kind, value):
            return f"{names[player]} {kind}s to {value}"
        case e.CubeTaken(player) | e.CubeDropped(player):
            return f"{names[player]} {'takes' if isinstance(event, e.CubeTaken) else 'drops'}"
        case e.ResignationOffered(player, level):
            return f"{names[player]} offers to resign a {level}"
        case e.SettlementOffered(player, amount_cents):
            return f"{names[player]} offers to pay {money.write(amount_cents)}"
        case e.Declined(player):
            return f"{names[player]} refuses"
        case e.Undone():
            return UNDONE
    return None


def _ruling(names: tuple[str, str], event: Event, money: Currency) -> str | None:
    match event:
        case NoRollCalled(reason):
            return f"No roll ({reason})"
        case e.ModeChosen("cube_and_result"):
            return "Move entry stops"
        case e.GameEnded(result=result, reason=reason):
            late = "Time runs out. " * (result.ending == "time")
            return late + payment(names, result, money) + (f" (ruling: {reason})" if reason else "")
        case e.GamePaid():
            return "The result is confirmed"
        case e.TakenBack(reason=reason) | e.ClockAdjusted(reason=reason):
            return f"{ruled(event)} ({reason})"
        case e.PositionSet(reason=reason):
            return f"The position is set ({reason})"
        case e.GameVoided(reason=reason) | e.ResultCorrected(now=None, reason=reason):
            return f"The game is void ({reason})"
        case e.ResultCorrected(now=now, reason=reason) if now:
            return f"Corrected: {payment(names, now, money)}" + (f" ({reason})" if reason else "")
        case e.StakeCorrected(was_cents, terms, _, reason):
            return f"{stake_corrected(was_cents, terms.stake_cents, money)} ({reason})"
    return None
