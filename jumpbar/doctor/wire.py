"""A shaker's serial line, with a record of what passes each way."""

import re
from binascii import crc32
from collections import deque
from collections.abc import Callable, Iterator

import serial

from hardware.firmware.lines import MAX_LINE_BYTES, seal
from hardware.shaker.port import drain, send
from hardware.shaker.protocol import Message, parse

TURN_S = 0.05
MAX_SHOWN_LINES = 40

Sleep = Callable[[float], None]


class Wire:
    def __init__(self, port: serial.Serial, sleep: Sleep) -> None:
        self.flaw = ""  # of the latest line that was no message
        self._port, self._sleep = port, sleep
        self._shown: deque[str] = deque(maxlen=MAX_SHOWN_LINES)
        self._held = b""

    @property
    def shown(self) -> tuple[str, ...]:
        return (*self._shown, *([f"shaker {_printable(self._held)}"] if self._held else []))

    def say(self, text: str) -> None:
        self._shown.append(f"host   {_printable(seal(text)[:-1])}")
        send(self._port, seal(text))

    def turns(self, seconds: float) -> Iterator[tuple[bytes, list[Message]]]:
        """What has come at each turn of this long a wait: the bytes, and their messages."""
        for _ in range(round(seconds / TURN_S)):
            self._sleep(TURN_S)
            data = drain(self._port)
            *lines, held = (self._held + data).split(b"\n")
            self._held = held[:MAX_LINE_BYTES]
            if b"\r" in self._held[:-1]:
                self.flaw = "Its lines end in CR alone: end them in LF, or CR LF."
            yield data, [message for line in lines if (message := self._hear(line.rstrip(b"\r")))]

    def _hear(self, line: bytes) -> Message | None:
        shown = f"shaker {_printable(line[:MAX_LINE_BYTES])}"
        if not (line.startswith(b"BEAT") and shown in self._shown):
            self._shown.append(shown)
        message = parse(line)
        if line and message is None:
            self.flaw = _flaw_in(line)
        return message


def _printable(line: bytes) -> str:
    return repr(line)[2:-1]


def _flaw_in(line: bytes) -> str:
    if not re.fullmatch(rb"[ -~]*", line):
        return "Its bytes are not text: check `baud`."
    body, star, checksum = line.rpartition(b" *")
    right = f"{crc32(body):08x}"
    if not star:
        return 'Its lines have no checksum. If it only prints two faces, set kind = "digits".'
    if checksum == right.encode():
        return "It says something that version 1 of the protocol does not define."
    if checksum.lower() == right.encode():
        return "Its checksums are in upper case: print them in lower case."
    return f"Its checksums are wrong: `{body[:MAX_LINE_BYTES].decode()}` needs *{right}."
