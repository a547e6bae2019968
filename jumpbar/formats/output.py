"""The lines that `play` and `rounds` print, for people or as JSON."""

import json

import click

from controller.devices.faults import Fault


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
