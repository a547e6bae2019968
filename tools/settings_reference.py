"""Prints docs/reference/every-setting.md from the settings' declarations."""

import sys

from jumpbar.formats.values import takes
from jumpbar.settings.writing import assignment, by_section

_REFERENCE = """\
# Every setting

The keys of [the settings file](settings.md), with their defaults.
`make reference` writes this page from the code."""


def reference() -> str:
    blocks = [_REFERENCE]
    explained = set()
    for section, heading, keys in by_section():
        if not heading:
            continue
        rows, again = [], []
        for key, it in keys.items():
            name = key.rpartition(".")[2]
            has_default = it.default is not None and it.setting.example is None
            shown = f"`{assignment(key, it.default) if has_default else name}`"
            meaning = name, it.setting.help, takes(it)
            if meaning in explained:
                again.append(shown)
            else:
                rows.append(f"| {shown} | {it.setting.help} | {takes(it)} |")
            explained.add(meaning)
        blocks += [f"## `[{section}]`", f"{heading.setting.help}."]
        if rows:
            blocks.append("\n".join(["| Key | Sets | Takes |", "|---|---|---|", *rows]))
        if again:
            blocks.append(f"As above: {', '.join(again)}.")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
