"""Prints docs/reference/every-setting.md from the settings' declarations."""

import sys

from controller.settings import SettingKind
from jumpbar.formats.values import takes
from jumpbar.settings.writing import assignment, by_section

_REFERENCE = """\
# Every setting

The keys of [the settings file](settings.md), with their defaults.
`make reference` writes this page from the code."""
# The default is example enough of what these take.
_SHOWN_BY_DEFAULT = SettingKind.SWITCH, SettingKind.ODDS, SettingKind.TEXT, SettingKind.TIME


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
                plain = has_default and it.kind in _SHOWN_BY_DEFAULT
                bounds = "" if plain else f" ({takes(it).removeprefix('a whole number from ')})"
                rows.append(f"| {shown} | {it.setting.help}{bounds} |")
            explained.add(meaning)
        blocks += [f"## `[{section}]`", f"{heading.setting.help}."]
        if rows:
            blocks.append("\n".join(["| Key | Sets |", "|---|---|", *rows]))
        if again:
            blocks.append(f"As above: {', '.join(again)}.")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
