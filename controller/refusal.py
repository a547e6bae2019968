"""The errors that people read, and a hint for a misspelt word."""

import difflib
from collections.abc import Collection


class Refused(Exception):
    """The input was not accepted, and nothing changed. The message names the cause."""


class Forbidden(Refused):
    """This person may not give this command, or not alone."""


class Stale(Refused):
    """The table has moved on since the sender last saw it."""


class Halted(Refused):
    """The journal cannot be trusted or cannot be written, so nothing is accepted."""


def suggest(word: str, known: Collection[str]) -> str:
    if close := difflib.get_close_matches(word, known, n=1, cutoff=0.55):
        return f"Did you mean {close[0]}?"
    return f"Use one of: {', '.join(known)}."
