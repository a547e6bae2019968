"""Options and output that several commands share."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.decorators import FC

from controller.journal.files import holds_journal
from controller.refusal import Refused

if TYPE_CHECKING:
    from controller.table.house import House

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)  # or one that need not exist
TABLE_FOLDER = "jumpbar.table_folder"  # in click's `meta`, when --data named one
INSTALLED = Path("/var/lib/jumpbar")  # by hardware/pi/install.sh


def _table_data(context: click.Context, _option: click.Parameter, folder: Path) -> Path:
    """The folder that `init` made stands for the data folder that its settings name."""
    if holds_journal(folder):
        return folder
    from jumpbar.settings import FILE_NAME, load_settings  # slow to load, and seldom needed

    if not (folder / FILE_NAME).is_file():
        # A new disk belongs to root, so the folder alone does not say whose the data will be.
        with suppress(OSError, Refused):
            if load_settings(INSTALLED / FILE_NAME).data.resolve() == folder.resolve():
                context.meta[TABLE_FOLDER] = INSTALLED
        return folder
    context.meta[TABLE_FOLDER] = folder
    return load_settings(folder / FILE_NAME).data


def _simulated_data(
    context: click.Context, option: click.Parameter, folder: Path | None
) -> Path | None:
    if folder and holds_journal(data := _table_data(context, option, folder)):
        return data
    return folder


def _or_the_tables_own(
    context: click.Context, _option: click.Parameter, config: Path | None
) -> Path | None:
    """A simulated table with settings in its folder, as after a restore, plays on by them."""
    from jumpbar.settings import FILE_NAME

    data = context.params.get("data")
    if config is None and data and holds_journal(data) and (data / FILE_NAME).is_file():
        return Path(data, FILE_NAME)
    return config


def settings_of(data: Path) -> Path | None:
    """The settings file that names this data folder, if it is in one of the usual places."""
    from jumpbar.set_up import settings_if_sound
    from jumpbar.settings import FILE_NAME

    given = click.get_current_context().meta.get(TABLE_FOLDER)
    for folder in filter(None, (given, data, data.absolute().parent, INSTALLED)):
        settings = settings_if_sound(folder / FILE_NAME)
        if settings and settings.data.resolve() == data.resolve():
            return settings.folder / FILE_NAME
    return None


def restore_set_up(
    config: Path | None, data: Path, house: "House", saved: Mapping[str, bytes]
) -> None:
    """A folder that no settings name gets its own, and so becomes a whole table."""
    from jumpbar.set_up import put_back
    from jumpbar.settings import FILE_NAME

    config = config or settings_of(data) or data / FILE_NAME
    for line in *put_back(config, data, house, saved), f"Its settings are in {config}.":
        click.echo(line)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON; money is in cents.")
data = click.option(
    "--data",
    type=FOLDER,
    required=True,
    callback=_table_data,
    help="The table's folder, or its data folder.",
)
config = click.option(
    "--config",
    type=FILE,
    callback=_or_the_tables_own,
    help="A settings file, instead of the defaults.",
)
table_config = click.option(
    "--config",
    type=NEW_FILE,
    help="The table's settings file, if it is not the jumpbar.toml in the table's folder.",
)
simulated_data = click.option(
    "--data",
    type=FOLDER,
    callback=_simulated_data,
    is_eager=True,  # --config looks at it
    help="Keep the journal here, or carry on with the one that is here.",
)
dice = click.option(
    "--dice",
    type=click.Choice(["camera", "shaker", "manual", "both", "digits", "hand"], False),
    default="camera",
    show_default=True,
    help="What reads the dice: a camera over a shaker, a shaker that reports faces, the dealer, "
    "shaker and camera both, a two-digit reader, or a camera over hand throws.",
)


def port(default: int) -> Callable[[FC], FC]:
    ports, help_ = click.IntRange(0, 65_535), "0 takes a free one."
    return click.option("--port", type=ports, default=default, show_default=True, help=help_)


@contextmanager
def folder_or_scratch(folder: Path | None) -> Iterator[Path]:
    if folder:
        yield folder
    else:
        with tempfile.TemporaryDirectory(prefix="jumpbar-", ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)
