"""`jumpbar pit`. Each command imports what it needs, so that --help works without psycopg."""

import signal
import threading
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import click
import msgspec

from controller.journal.reader import JournalReader
from controller.messages import MAX_NAME_CHARS, check_text
from controller.refusal import Refused
from jumpbar.cli import _options
from jumpbar.cli._progress import progress_bar

_db = click.option(
    "--db",
    "url",
    metavar="URL",
    required=True,
    envvar="JUMPBAR_PIT_URL",
    show_envvar=True,
    help="postgresql://ROLE:PASSWORD@HOST/DATABASE",
)
_day_starts = click.option(
    "--day-starts",
    type=click.DateTime(["%H:%M"]),
    metavar="HH:MM",
    default="06:00",
    show_default=True,
    help="When today begins, in this machine's time zone. Each table dates its own shifts.",
)


@click.group()
def command() -> None:
    """Copy tables' journals to PostgreSQL, and watch them all from one place."""


@command.command()
@_options.data
@_db
def sync(data: Path, url: str) -> None:
    """Forward the rows that the pit lacks, then exit.

    The table may be running. An empty database is set up first, if the role may. A journal that
    has been cut or rewritten exits 1 and raises an alarm at the pit, which keeps its copy.
    """
    from controller.pit import link, uploader

    with (
        JournalReader(data, checked=False) as journal,
        link.connect(url) as db,
        progress_bar("Forwarding") as advance,
    ):
        table_id, sent = uploader.sync(db, journal, advance)
    click.echo(f"Sent {sent:,} rows. The pit is up to date with table {table_id}.")


@command.command()
@_db
@click.option("--day", "--from", "day", metavar="DATE", help="A gaming day: YYYY-MM-DD, or today.")
@click.option("--to", metavar="DATE", help="With --day, the last day of a longer period.")
@_day_starts
@click.option("--csv", "to_csv", is_flag=True, help="Print CSV; money is not in cents.")
@_options.as_json
def report(
    url: str, *, day: str | None, to: str | None, day_starts: datetime, to_csv: bool, as_json: bool
) -> None:
    """Each table's state and totals, for all time unless a day is given."""
    from controller.pit import link, totals
    from controller.records.reports.shifts import named_day
    from jumpbar.cli._pit_report import show

    if to_csv and as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    period = None
    if day is not None:
        today = totals.today(day_starts.time())
        first, last = named_day(day, "--day", today), named_day(to or day, "--to", today)
        period = totals.PitPeriod.of_days(first, last, day_starts.time())
    elif to is not None:
        raise Refused("--to needs --day, the first day of the period.")
    with link.connect(url) as db:
        found = totals.report(db, period)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(found), indent=0))
    elif to_csv:
        click.echo(totals.as_csv(found, period), nl=False)
    else:
        show(found, period)


@command.command()
@_db
def upgrade(url: str) -> None:
    """Bring an older pit's schema up to date. --db is the database owner's URL.

    It is done whole or not at all. Tables may go on playing, whichever version they run.
    """
    from controller.pit import link, schema

    with link.connect(url) as db:
        schema.check(db)
        click.echo(f"The pit's schema is at revision {schema.revision(db)}.")


@command.command()
@_db
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@_options.port(8090)
@click.option("--name", "names", multiple=True, help="Another DNS name for this machine.")
@_day_starts
def serve(url: str, host: str, port: int, names: tuple[str, ...], day_starts: datetime) -> None:
    """Serve the read-only page, to the managers that `jumpbar pit manager` has added."""
    from controller.pit import access, link
    from dealer_ui.pit.app import create_app
    from dealer_ui.web import server

    try:
        with link.connect(url) as db:
            if not access.managers(db):
                click.echo("Nobody can sign in yet: run `jumpbar pit manager NAME`.", err=True)
    except link.Unreachable as absence:  # after a power cut, the database may be the later one up
        click.echo(f"{absence} Serving all the same.", err=True)
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    with server.serve(create_app(url, day_starts.time(), names), host, port) as bound:
        click.echo(f"The pit is at {server.url_of(host, bound)}/")
        with suppress(KeyboardInterrupt):
            stopped.wait()


@command.command()
@_options.data
@_db
@_options.table_config
@click.option("--table", metavar="ID", help="Its id or name, if the role may read more than one.")
def restore(data: Path, url: str, config: Path | None, table: str | None) -> None:
    """Rebuild a dead table's journal and rules from the pit, in a folder that has none."""
    from controller.pit import link
    from controller.pit.restore import restore

    put_back = partial(_options.restore_set_up, config, data)
    with link.connect(url) as db, progress_bar("Restoring") as advance:
        state, last = restore(db, data, table, put_back, advance)
    click.echo(
        f"Restored {state.house.table_name} ({state.table_id}): {last.seq:,} rows.\n"
        f"The last is from {last.local_time().astimezone():%Y-%m-%d %H:%M}. "
        "Any later play is lost, so count the tray.\n"
        "The pit holds no PINs: give new ones with `jumpbar staff pin`."
    )


@command.command()
@click.argument("role")
@_db
@click.option("--watcher", is_flag=True, help="A read-only role, for `report` and `serve`.")
@click.option("--table", metavar="ID", help="Bind the role to a table that the pit already knows.")
def enrol(role: str, url: str, watcher: bool, table: str | None) -> None:
    """Make a database role for one table, and print its URL.

    The role can append that table's rows and read them back, and nothing else. Enrolling it again
    gives it a new password. --db is the database owner's URL.
    """
    from controller.pit import access, link

    if watcher and table:
        raise Refused("A watcher sees every table: leave out --table.")
    with link.connect(url) as db:
        click.echo(access.enrol(db, role, watcher=watcher, table_id=table))


@command.command()
@click.argument("name")
@_db
@click.option("--remove", is_flag=True, help="Take this manager's access away.")
def manager(name: str, url: str, remove: bool) -> None:
    """Let a manager sign in to the page, or change their password.

    Asks for the password. --db is the database owner's URL.
    """
    from controller.pit import access, link
    from dealer_ui.pit.sessions import hash_password

    name = check_text(name, "the manager's name", MAX_NAME_CHARS)
    with link.connect(url) as db:
        if remove:
            access.remove_manager(db, name)
        else:
            password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
            access.set_manager(db, name, hash_password(password))
    click.echo(f"{name} can {'no longer ' if remove else ''}sign in.")
