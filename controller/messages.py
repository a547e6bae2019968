"""The base of every command and event. Their tags and fields are the journal's format."""

from typing import ClassVar

from msgspec import Struct

from controller.refusal import Refused

MAX_NAME_CHARS = 24
MAX_REASON_CHARS = 200


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """A command asks; an event records what happened.

    Each one states its `tag`, so that a class can be renamed without orphaning a journal.
    """

    supervised: ClassVar[bool] = False
    """A supervisor must give this command, or approve it."""

    witnessed: ClassVar[bool] = False
    """Two different people must sign this command."""

    internal: ClassVar[bool] = False
    """Only the controller itself gives this command, so the API does not take it."""

    @property
    def needs_supervisor(self) -> bool:
        return self.supervised


def check_text(text: str, what: str, max_chars: int = MAX_REASON_CHARS) -> str:
    """Typed text as it is recorded: trimmed, short, and on one line."""
    text = text.strip()
    if not text:
        raise Refused(f"Give {what}.")
    if len(text) > max_chars:
        raise Refused(f"Keep {what} to {max_chars} characters.")
    if not text.isprintable():
        raise Refused(f"Use only printable characters in {what}.")
    return text
