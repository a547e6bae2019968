"""Turns a file that someone saved into text."""

import chardet

# With more Latin code pages to choose from, the few accents in a typical file get the wrong one:
# Windows-1252's "Niño" comes out as Windows-1250's "Nińo".
_CODE_PAGES = ["cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030"]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *_CODE_PAGES]


def decode_text(data: bytes) -> str:
    body = data.removesuffix(b"\x1a")  # DOS's closing Ctrl-Z would pass for a binary file
    found = chardet.detect(body, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")
