"""`jumpbar doctor`."""

from pathlib import Path

import click
import msgspec

from jumpbar.cli import _options
from jumpbar.doctor import examine
from jumpbar.doctor.finding import CheckResult, Verdict
from jumpbar.settings import FILE_NAME, load_settings

_COLOURS = {Verdict.OK: "green", Verdict.WARN: "yellow", Verdict.FAIL: "red"}


@click.command()
@click.option(
    "--config", type=_options.FILE, default=FILE_NAME, show_default=True, help="The settings file."
)
@click.option("--shake", is_flag=True, help="Also run the motor, and check the protocol.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each finding.")
def command(config: Path, shake: bool, as_json: bool) -> None:
    """Test the disk, the files, the clock and each device, and say how to mend what fails.

    Stop the table first. Under sudo it tests as the table's own user. Exits 1 if anything fails;
    a warning alone exits 0.
    """
    failed = False
    for finding in examine(load_settings(config), shake=shake):
        click.echo(msgspec.json.encode(finding) if as_json else _describe(finding))
        failed = failed or finding.verdict is Verdict.FAIL
    if failed:
        raise click.exceptions.Exit(1)


def _describe(finding: CheckResult) -> str:
    verdict = click.style(f"{finding.verdict.upper():5}", _COLOURS[finding.verdict], bold=True)
    details = (f"\n{'':14}{line}" for line in (finding.advice, *finding.wire) if line)
    return f"{verdict} {finding.part:8}{finding.found}{''.join(details)}"
