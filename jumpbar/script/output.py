"""The lines that `play` and `rounds` print, for people or as JSON."""

import json

import click

from controller.casino.layout import name_of
from controller.casino.round import Round, Status
from controller.casino.stakes import Wager
from controller.faults import Fault
from controller.money import dollars


class Output:
    """Each line is flushed as it is printed."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def line(self, record: dict[str, object], text: str) -> None:
        click.echo(json.dumps(record) if self._as_json else text)

    def remark(self, text: str) -> None:
        """Something for people, which is kept out of the JSON."""
        click.echo(text, err=self._as_json)

    def fault(self, fault: Fault) -> None:
        self.line({"type": "fault", "code": fault}, f"Fault {fault}. {fault.advice}")

    def round(self, round_: Round) -> None:
        seats: dict[int, dict[Wager, int]] = {}
        for result in sorted(round_.results, key=lambda each: each.seat):
            seats.setdefault(result.seat, {})[result.wager] = result.cents
        record: dict[str, object] = {
            "type": "round",
            "round": round_.number,
            "point": round_.point,
            "rolls": round_.rolls,
            "seats": seats,
        }
        rolls = ", ".join(f"{low}-{high}" for low, high in round_.rolls)
        heading = (
            f"Round {round_.number}, point {round_.point}, seat {round_.shooter} shoots: {rolls}"
        )
        if round_.status is Status.VOID:
            record["void"] = True
            heading += " (void)"
        lines = (f"  Seat {seat}: {_pay_and_take(nets)}" for seat, nets in seats.items())
        self.line(record, "\n".join([heading, *lines]))


def _pay_and_take(nets: dict[Wager, int]) -> str:
    return ", ".join(
        f"{'pay' if cents > 0 else 'take'} {name_of(wager)} {dollars(abs(cents))}"
        for wager, cents in nets.items()
    )
