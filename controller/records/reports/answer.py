"""What a report opens on: the win, and whatever a manager should look into."""

from collections import Counter

from msgspec import Struct

from controller.journal.notes import Kind
from controller.records.reports.report import Report

MAX_SHIFTS_NAMED = 2
MAX_ALERTS_NAMED = 2

# What the log holds that is out of the ordinary, the gravest first.
_COUNTED = {
    Kind.WRITE_OFF: "write-off",
    Kind.VOID: "void",
    Kind.CORRECTION: "correction",
    Kind.HOLD: "hold",
    Kind.MANUAL_ROLL: "keyed roll",
    Kind.NO_ROLL: "no-roll",
    Kind.SETTINGS: "settings change",
}


class ReportAnswer(Struct, frozen=True):
    label: str
    win: str
    """Blank for a reader who must not know it before the closing count."""

    is_loss: bool
    facts: list[str]
    attention: list[str]


def answer(report: Report, *, blind: bool = False) -> ReportAnswer:
    win_cents, attention = report.figures.win_cents, _attention(report)
    if blind:
        return ReportAnswer("The win is hidden until the closing count", "", False, [], attention)
    label = "Win so far" if report.is_open else "Win"
    label += ", in a SIMULATION" if report.simulated else ""
    win = report.money.write(win_cents)
    return ReportAnswer(label, win, win_cents < 0, _facts(report), attention)


def _facts(report: Report) -> list[str]:
    figures = report.figures
    played = {"round": figures.rounds, "game": figures.games}
    facts = [_so_many(number, unit) for unit, number in played.items() if number]
    if figures.hold_percent is not None:
        drop = report.money.write(figures.drop_cents)
        facts.append(f"Hold {figures.hold_percent}% of a drop of {drop}")
    if all(shift.counted_out and not shift.variance_cents for shift in report.shifts):
        facts.append("The tray balances")
    return facts


def _attention(report: Report) -> list[str]:
    kinds = Counter(entry.kind for entry in report.entries)
    counted = [_so_many(kinds[kind], words) for kind, words in _COUNTED.items() if kinds[kind]]
    return [*_variances(report), *_alerts(report), *filter(None, [", ".join(counted)])]


def _variances(report: Report) -> list[str]:
    """Of closed shifts, which nobody is blind to. An overage does not excuse a shortage."""
    off = {shift.number: shift.variance_cents for shift in report.shifts if shift.variance_cents}
    said = []
    for word, sign in ("short", -1), ("over", 1):
        shifts = {number: cents * sign for number, cents in off.items() if cents * sign > 0}
        amount = report.money.write(sum(shifts.values()))
        if len(report.shifts) == len(shifts) == 1:
            said.append(f"The tray was {word} by {amount}")
        elif len(shifts) > MAX_SHIFTS_NAMED:
            said.append(f"{len(shifts):,} shifts were {word}, by {amount} in all")
        elif shifts:
            which = " and ".join(f"shift {number}" for number in shifts)
            said.append(f"The tray was {word} by {amount}, in {which}")
    return said


def _alerts(report: Report) -> list[str]:
    """The rarest first, as restarts are common and loaded dice are not."""
    alerts = Counter(it.detail.rstrip(".") for it in report.entries if it.kind is Kind.ALERT)
    rarest = sorted(alerts.items(), key=lambda it: it[1])
    named, others = rarest[:MAX_ALERTS_NAMED], sum(times for _, times in rarest[MAX_ALERTS_NAMED:])
    said = [words if times == 1 else f"{words} ({times:,} times)" for words, times in named]
    return [*said, _so_many(others, "other alert")] if others else said


def _so_many(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if abs(number) == 1 else 's'}"
