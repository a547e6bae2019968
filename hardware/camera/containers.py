"""Whether a video whose frames end early is sound, by the sizes that its container declares.

Its frames cannot tell: a sound video has fewer than its header counts if it was trimmed without
being coded again, or if its audio runs longer.
"""

import os
import re
import struct
from pathlib import Path

HEADER_BYTES = 65_536
MAX_PARTS = 100_000
BLANK_END_BYTES = 1024  # a download or a copy that stopped early can leave zeros

_MATROSKA = b"\x1aE\xdf\xa3"
_AUDIO_TRACK = re.compile(rb"\x86.A_", re.DOTALL)


def ends_soundly(path: str | Path) -> bool:
    with Path(path).open("rb") as file:
        start, size = file.read(HEADER_BYTES), file.seek(0, os.SEEK_END)
        file.seek(max(0, size - BLANK_END_BYTES))
        if not any(file.read()):
            return False
        if start.startswith((b"OggS", b"\0\0\x01\xba", b"\0\0\0\x01")):
            return True  # these declare no size
        if start.startswith(_MATROSKA) and not _AUDIO_TRACK.search(start):
            return False  # FFmpeg skips damage in these, and only audio could outlast the frames
        part_bytes = {b"RIFF": _chunk, _MATROSKA: _element}.get(start[:4], _box)
        at = 0
        for _ in range(MAX_PARTS):
            file.seek(at)
            head = file.read(16)
            if len(head) < 16 or not (length := part_bytes(head)):
                break
            at += length
        return at <= size


def _box(head: bytes) -> int:
    """Of MP4 and MOV. 0 means that it runs to the end, or is a maker's own trailer."""
    short, name, long = struct.unpack(">I4sQ", head)
    return int(long if short == 1 else short) if name.isalnum() else 0


def _chunk(head: bytes) -> int:
    """Of AVI."""
    return 8 + int.from_bytes(head[4:8], "little") if head.startswith(b"RIFF") else 0


def _element(head: bytes) -> int:
    """Of Matroska and WebM, whose sizes start with a 1 bit that gives their width."""
    width = 9 - head[4].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(head[4 : 4 + width]) & unknown
    return 0 if length == unknown else 4 + width + length
