"""The base of every command and event. Their tags and fields are the journal's format."""

import re
import unicodedata
from typing import ClassVar

from msgspec import Struct

from controller.refusal import Refused

MAX_NAME_CHARS = 24
MAX_REASON_CHARS = 200

# They print nothing, but Persian, the Indic scripts and emoji are misspelt without them.
_JOINERS = re.compile("[\u200c\u200d]")
# Copying a name from a page brings these along unseen.
_PASTED_MARKS = re.compile("[\u00ad\u200e\u200f\ufeff]")


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """A command asks; an event records what happened.

    Each one states its `tag`, so that a class can be renamed without orphaning a journal.
    """

    supervised: ClassVar[bool] = False
    witnessed: ClassVar[bool] = False
    internal: ClassVar[bool] = False

    @property
    def needs_supervisor(self) -> bool:
        return self.supervised


class Supervised(Message, frozen=True):
    """A supervisor must give this command, or approve it."""

    supervised = True


class Witnessed(Supervised, frozen=True):
    """Two different people must sign this command."""

    witnessed = True


class Internal(Message, frozen=True):
    """Only the controller itself gives this command, so the API does not take it."""

    internal = True


def tidy(text: str) -> str:
    """One encoding for what looks the same: composed accents and plain spaces, trimmed."""
    text = unicodedata.normalize("NFC", _PASTED_MARKS.sub("", text))
    return "".join(" " if unicodedata.category(each) == "Zs" else each for each in text).strip()


def name_key(name: str) -> str:
    """Two names with one key are too alike to tell two people apart."""
    return " ".join(unicodedata.normalize("NFKC", _JOINERS.sub("", tidy(name))).casefold().split())


def check_text(text: str, what: str, max_chars: int = MAX_REASON_CHARS) -> str:
    """Typed text as it is recorded: tidy, short, and on one line."""
    text = tidy(text)
    seen = _JOINERS.sub("", text)
    if not seen.strip():
        raise Refused(f"Give {what}.")
    if len(text) > max_chars:
        raise Refused(f"Keep {what} to {max_chars} characters.")
    if not seen.isprintable():
        raise Refused(f"Use only printable characters in {what}.")
    return text
