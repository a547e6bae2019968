import subprocess
import sys

import click
import pytest

from jumpbar.cli import main
from tests.cli import jumpbar


def commands(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield pytest.param((*path, name), command, id=" ".join((*path, name)))
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


@pytest.mark.parametrize(("path", "command"), list(commands(main)))
def test_every_command_and_option_explains_itself(path, command):
    assert command.help
    assert jumpbar(*path, "--help").exit_code == 0
    assert [o.name for o in command.params if isinstance(o, click.Option) and not o.help] == []


def test_reading_the_settings_and_dealing_a_script_do_not_wait_for_a_cameras_libraries():
    loaded = "import sys, jumpbar.cli.odds, jumpbar.cli.play; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], text=True).split()
    assert {"cv2", "numpy", "av"}.isdisjoint(modules)
