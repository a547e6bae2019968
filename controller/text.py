"""Turns a file that someone saved into text."""

import chardet

# With more Latin code pages to choose from, the few accents in a typical file get the wrong one:
# Windows-1252's "Niño" comes out as Windows-1250's "Nińo".
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1253"]


def decode_text(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")
