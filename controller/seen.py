"""What the record keeps of an order that came from the camera over a backgammon board."""

from collections.abc import Iterable

from controller.messages import Message
from controller.throw import DiceAccepted, Source


class SeenOnBoard(Message, frozen=True, tag="seen_on_board"):
    """The camera saw what the rest of this row records."""

    photo: str | None
    dice_read: bool = True  # False where a person chose among its guesses


def as_seen(events: Iterable[Message], seen: SeenOnBoard) -> list[Message]:
    source = Source.CAMERA if seen.dice_read else Source.MANUAL
    return [
        *(
            DiceAccepted(it.faces, source, seen.photo) if isinstance(it, DiceAccepted) else it
            for it in events
        ),
        seen,
    ]
