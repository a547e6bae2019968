"""Holds a shaker to docs/reference/shaker-protocol.md, with one run of its motor."""

import secrets
from collections.abc import Iterator

from controller.devices.faults import Fault
from hardware.shaker.dialogue import REPEAT_S, SILENT_AFTER_S
from hardware.shaker.protocol import (
    VERSION,
    Beat,
    Busy,
    Done,
    Fail,
    Greeting,
    Message,
    Reply,
    Unknown,
)
from jumpbar.doctor.wire import Wire

ANSWER_S = 0.75  # too short for a shake, so a slow answer may be another one
ASKS = 3


class Faulty(Exception):
    """The shaker has a fault that the table knows."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Breach(Exception):
    """The shaker breaks the protocol. The message says how."""


class Contract:
    def __init__(self, wire: Wire, *, reads: bool) -> None:
        self._wire, self._reads = wire, reads
        self._boot_id = ""

    def greet(self) -> None:
        greeting = self._greeting()
        needed = {"shake", "read"} if self._reads else {"shake"}
        if greeting.version != VERSION or not needed <= greeting.abilities:
            raise Faulty(Fault.SHAKER_UNSUPPORTED)
        self._boot_id = greeting.boot_id
        if not any(isinstance(message, Beat) for message in self._listen(SILENT_AFTER_S)):
            raise Breach("It greets, but sends no BEAT.")

    def roll(self, timeout_s: float) -> Done:
        asked, stale, roll = (secrets.token_hex(6) for _ in range(3))
        other_boot = f"{int(self._boot_id, 16) ^ 1:08x}"
        order = f"ROLL {roll} {self._boot_id}"
        self._expect(f"ASK {asked}", Unknown(asked), "ASK never shakes")
        self._expect(f"ROLL {stale} {other_boot}", Unknown(stale), "that is not its boot id")
        self._wire.say(order)
        done = self._result(roll, timeout_s)
        for _ in range(ASKS):
            self._expect(f"ASK {roll}", done, "ASK repeats the result, and never shakes")
        self._expect(order, done, "a roll id shakes only once")
        self._wire.say(f"ACK {roll}")
        self._expect(order, Unknown(roll), "an acknowledged roll is forgotten, and never shakes")
        return done

    def _greeting(self) -> Greeting:
        for _ in range(round(SILENT_AFTER_S / REPEAT_S) + 2):
            self._wire.say("HELLO")
            for message in self._listen(REPEAT_S):
                if isinstance(message, Greeting):
                    return message
        raise Faulty(Fault.SHAKER_SILENT)

    def _result(self, roll_id: str, timeout_s: float) -> Done:
        for reply in self._replies(roll_id, timeout_s):
            match reply:
                case Done(faces=None) if self._reads:
                    raise Faulty(Fault.SHAKER_UNSUPPORTED)
                case Done():
                    return reply
                case Fail(fault=fault):
                    self._wire.say(f"ACK {roll_id}")
                    raise Faulty(fault)
                case Unknown():
                    raise Breach("It answers UNKNOWN to a new ROLL.")
        raise Faulty(Fault.SHAKER_SILENT)

    def _expect(self, question: str, right: Reply, rule: str) -> None:
        self._wire.say(question)
        replies = list(self._replies(right.roll_id, ANSWER_S))
        if set(replies) != {right}:
            self._wire.say(f"ACK {right.roll_id}")  # stops a motor that should not have started
            did = "shakes at" if Busy(right.roll_id) in replies else "answers wrongly to"
            raise Breach(f"It {did if replies else 'does not answer'} `{question}`: {rule}.")

    def _replies(self, roll_id: str, seconds: float) -> Iterator[Reply]:
        for message in self._listen(seconds):
            if isinstance(message, Reply) and message.roll_id == roll_id:
                yield message

    def _listen(self, seconds: float) -> Iterator[Message]:
        for _, messages in self._wire.turns(seconds):
            for message in messages:
                if isinstance(message, Greeting | Beat) and self._boot_id not in (
                    "",
                    message.boot_id,
                ):
                    raise Faulty(Fault.SHAKER_RESTARTED)
                yield message
