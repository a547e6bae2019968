"""Turns a file that someone saved into text."""

import re
from itertools import islice

import chardet

_WINDOWS = [f"cp{number}" for number in (*range(1250, 1257), 932, 949)]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *_WINDOWS, "gb18030", "big5hkscs"]

# The detector is shown only words with two bytes running that are not ASCII. English around them
# drowns them out, and it takes a lone accent, as in "Città", for Cyrillic. An ñ (F1) is not
# counted, as it often follows an accent: "Núñez".
_LETTER, _TELLING = rb"[@-~\x80-\xff]", rb"[\x80-\xf0\xf2-\xff]{2}"
_TELLING_WORD = re.compile(rb"(?<!%b)(?=%b*?%b)%b+" % (_LETTER, _LETTER, _TELLING, _LETTER))
_MAX_WORDS = 10_000


def decode_text(data: bytes) -> str:
    words = b" ".join(word[0] for word in islice(_TELLING_WORD.finditer(data), _MAX_WORDS))
    found = chardet.detect(
        words, max_bytes=len(words) + 1, include_encodings=_ENCODINGS, empty_input_encoding="cp1252"
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")
