"""Bounded, checksummed lines. The firmware and the host's driver share this file."""

from binascii import crc32

MAX_LINE_BYTES = 96  # counting the newline
ROLL_ID_DIGITS = 12


def seal(text: str) -> bytes:
    """The line that carries this text."""
    body = text.encode()
    return body + f" *{crc32(body):08x}\n".encode()


def unseal(line: bytes) -> list[str]:
    """The words of a line that has lost its newline; none if it was damaged."""
    body = line[:-10]
    if not all(32 <= byte < 127 for byte in body):
        return []
    text = body.decode()
    return text.split(" ") if seal(text) == line + b"\n" else []


def is_roll_id(word: str) -> bool:
    return len(word) == ROLL_ID_DIGITS and all(digit in "0123456789abcdef" for digit in word)


class Splitter:
    """Cuts a stream into lines, holding at most one line's worth of it."""

    def __init__(self) -> None:
        self._held = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that these bytes complete. Overlong ones are dropped whole."""
        pieces = (self._held + data).split(b"\n")
        self._held = pieces.pop()[:MAX_LINE_BYTES]
        return [piece.rstrip(b"\r") for piece in pieces if len(piece) < MAX_LINE_BYTES]
