"""Suggests what a misspelt word was meant to be."""

import difflib
from collections.abc import Collection


def suggest(word: str, known: Collection[str]) -> str:
    if close := difflib.get_close_matches(word, known, n=1, cutoff=0.55):
        return f"Did you mean {close[0]}?"
    return f"Use one of: {', '.join(known)}."
