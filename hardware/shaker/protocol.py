"""What a shaker says, as typed messages. docs/reference/shaker-protocol.md specifies it."""

import re

from msgspec import Struct

from controller.devices.faults import Fault
from controller.dice import Roll
from hardware.firmware.lines import is_roll_id, unseal

VERSION = "1"

_BOOT_ID = re.compile(r"[0-9a-f]{8}")
_FACES = frozenset("123456")
_FAILURES = {
    "no-shake": Fault.NO_SHAKE,
    "jam": Fault.JAM,
    "cocked": Fault.COCKED,
    "lid-open": Fault.LID_OPEN,
}


class Greeting(Struct, frozen=True):
    version: str
    abilities: frozenset[str]
    boot_id: str


class Beat(Struct, frozen=True):
    boot_id: str


class Busy(Struct, frozen=True):
    roll_id: str


class Done(Struct, frozen=True):
    roll_id: str
    faces: Roll | None = None


class Fail(Struct, frozen=True):
    roll_id: str
    fault: Fault


class Unknown(Struct, frozen=True):
    roll_id: str


Reply = Busy | Done | Fail | Unknown
Message = Greeting | Beat | Reply


def parse(line: bytes) -> Message | None:
    """None for a line that is damaged, or that this version does not define."""
    match unseal(line):
        case ["HELLO", version, abilities, boot_id, *_] if _BOOT_ID.fullmatch(boot_id):
            return Greeting(version, frozenset(abilities.split(",")), boot_id)
        case ["BEAT", boot_id] if _BOOT_ID.fullmatch(boot_id):
            return Beat(boot_id)
        case [verb, roll_id, *detail] if is_roll_id(roll_id):
            return _parse_reply(verb, roll_id, detail)
    return None


def _parse_reply(verb: str, roll_id: str, detail: list[str]) -> Reply | None:
    match verb, detail:
        case "BUSY", []:
            return Busy(roll_id)
        case "DONE", []:
            return Done(roll_id)
        case "DONE", [first, second] if _FACES.issuperset(detail):
            return Done(roll_id, (int(first), int(second)))
        case "FAIL", [reason]:
            # A reason of the maker's own still spoils the roll.
            return Fail(roll_id, _FAILURES.get(reason, Fault.NO_SHAKE))
        case "UNKNOWN", []:
            return Unknown(roll_id)
    return None
