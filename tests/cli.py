"""Runs `jumpbar` in this process. A traceback fails the test."""

import json

from click.testing import CliRunner

from jumpbar.cli import main


def jumpbar(*arguments, stdin=None):
    return CliRunner().invoke(main, [*map(str, arguments)], input=stdin, catch_exceptions=False)


def json_lines(*arguments):
    result = jumpbar(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def refusal(*arguments):
    result = jumpbar(*arguments)
    assert result.exit_code != 0, result.output
    return result.stderr
