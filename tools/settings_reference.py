"""Prints docs/every-setting.md from the settings' declarations."""

import sys

from jumpbar.formats.values import takes
from jumpbar.settings.writing import assignment, by_section

_REFERENCE = """\
# Every setting

The keys of [the settings file](settings.md). `make reference` writes this page from the code."""


def reference() -> str:
    lines = [_REFERENCE]
    for section, heading, keys in by_section():
        if heading:
            lines += ["", f"## `[{section}]`", "", f"{heading.setting.help}.", ""]
            lines += ["| Key | Sets | Takes |", "|---|---|---|"]
            for key, it in keys.items():
                has_default = it.default is not None and it.setting.example is None
                shown = assignment(key, it.default) if has_default else key.rpartition(".")[2]
                lines.append(f"| `{shown}` | {it.setting.help} | {takes(it)} |")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
