"""Turns a file that someone saved into text."""

import logging
from typing import NamedTuple

import chardet

_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Windows-932 (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *_CODE_PAGES]

log = logging.getLogger(__name__)


class DecodedText(NamedTuple):
    text: str
    code_page: str | None
    """What was guessed, for a file that is not Unicode."""


def decode(data: bytes, name: object) -> DecodedText:
    """A few accents fit several code pages, so a guess is logged under the file's `name`."""
    body = data.removesuffix(b"\x1a")  # DOS's closing Ctrl-Z would pass for a binary file
    found = chardet.detect(
        body, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    if code_page := encoding if encoding in _CODE_PAGES and not body.isascii() else None:
        log.warning("%s If a name looks wrong, save it as UTF-8.", assumed(code_page, name))
    return DecodedText(data.decode(encoding, errors="replace"), code_page)


def decode_text(data: bytes, name: object) -> str:
    return decode(data, name).text


def assumed(code_page: str, name: object) -> str:
    return f"{name} is not Unicode, so it was read as {_CODE_PAGES[code_page]}."
