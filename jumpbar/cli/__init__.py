"""The `jumpbar` command. Each subcommand is a module of this package, loaded when it is used."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from functools import cache, wraps
from pathlib import Path
from typing import Any

import click

from controller.refusal import Refused
from hardware.owner import as_owner_of
from jumpbar.cli._options import TABLE_FOLDER

_FOLDERS, _FILES = ("data", "folder"), ("config", "out", "output")  # names of options


def _folder_worked_on(options: dict[str, Any]) -> Path | None:
    """The table's own comes first: its data may be on a new disk, which belongs to root."""
    folders = click.get_current_context().meta.get(TABLE_FOLDER), *map(options.get, _FOLDERS)
    beside = (Path(file).parent for file in map(options.get, _FILES) if file)
    return next(filter(None, (*folders, *beside)), None)


@cache
def _keeping_owner(command: click.Command) -> click.Command:
    """Under sudo, a command runs as the owner of the folder that it works on."""
    if isinstance(command, click.Group):
        for each in command.commands.values():
            _keeping_owner(each)
    elif run := command.callback:
        # The doctor must meet what the service would.
        keep_rights = run.__module__ != f"{__name__}.doctor"

        @wraps(run)
        def run_as_owner(**options: Any) -> Any:
            if not (table := _folder_worked_on(options)):
                return run(**options)
            with as_owner_of(table, keep_rights=keep_rights):
                return run(**options)

        command.callback = run_as_owner
    return command


class _Commands(click.Group):
    """Loads lazily, so that `odds` does not wait for OpenCV nor `demo` for PostgreSQL."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        return _keeping_owner(module.command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Wraps each summary, where click would cut it short."""
        commands = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
        with formatter.section("Commands"):
            formatter.write_dl([(name, it.get_short_help_str(200)) for name, it in commands if it])

    def main(self, *args: Any, **options: Any) -> Any:
        # Windows would write to a file or a pipe in a code page that lacks most names' letters.
        for stream in (sys.stdout, sys.stderr) if sys.platform == "win32" else ():
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from refusal
        except BrokenPipeError:
            raise  # click exits quietly when the reader of our output has gone
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="jumpbar")
def main() -> None:
    """Run, test and audit a Jumpbar dice table. Start with `jumpbar demo`.

    For a live table: `init`, then `doctor`, then `run`.
    """
    atexit.register(gc.freeze)  # collecting on the way out is a quarter of a short command
