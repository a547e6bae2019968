"""One piece of work's CPU time at both sizes, and the table that ranks them."""

from typing import NamedTuple

SIZES = (1, 10)
# Less than this is the machine's noise, or nothing that a person could feel.
NOISE_MS, NOISE_RATIO = 2, 1.5


class NoSample(Exception):
    pass


def attempt(measure, *arguments):
    try:
        return measure(*arguments)
    except NoSample as problem:
        return problem


class Cost(NamedTuple):
    ms: float
    answer_bytes: int
    once_ms: float
    """A command's imports, or how much longer a route took when it was first asked."""


class Timed(NamedTuple):
    name: str
    usual: Cost
    large: Cost

    @property
    def answer_growth(self):
        return max(1, self.large.answer_bytes / max(1, self.usual.answer_bytes))

    @property
    def outgrows(self):
        return self.large.ms > NOISE_MS + NOISE_RATIO * self.usual.ms * self.answer_growth


def print_worst_first(timed):
    print(
        "     usual    ten times   growth  answer's      once    (CPU, ms; ! outgrows its answer)"
    )
    for it in sorted(timed, key=lambda it: (it.outgrows, it.large.ms), reverse=True):
        print(
            f"{it.usual.ms:10.1f} {it.large.ms:12.1f} {it.large.ms / it.usual.ms:8.1f}"
            f" {it.answer_growth:9.1f} {it.large.once_ms:9.0f}  {' !'[it.outgrows]} {it.name}"
        )
