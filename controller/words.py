"""Dice and throws in the words that recall and the reports share."""

from collections.abc import Iterable

from controller.devices.faults import Fault
from controller.dice import Roll
from controller.throw import Throw


def roll_text(faces: Roll) -> str:
    return f"{faces[0]}-{faces[1]}"


def rolls_text(rolls: Iterable[Roll]) -> str:
    return ", ".join(map(roll_text, rolls))


def sentences(*parts: str | None) -> str:
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)


def seen_text(throw: Throw | None) -> str:
    """What the devices made of a throw, if anything."""
    if throw is None:
        return ""
    read = [f"{it.source.capitalize()} read {roll_text(it.faces)}" for it in throw.readings]
    return sentences(*read, throw.fault and fault_text(throw.fault))


def fault_text(fault: Fault) -> str:
    """The cause, without the advice that follows it."""
    return fault.advice.partition(":")[0]


def no_roll_text(reason: str, throw: Throw | None) -> str:
    given_by_device = throw is not None and reason == throw.fault
    return sentences(None if given_by_device else reason, seen_text(throw))
