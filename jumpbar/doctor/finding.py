"""What one check found."""

from enum import StrEnum

from msgspec import Struct


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "fail"


class CheckResult(Struct, frozen=True):
    part: str
    verdict: Verdict
    found: str
    advice: str = ""
    wire: tuple[str, ...] = ()  # the lines that passed between host and shaker
