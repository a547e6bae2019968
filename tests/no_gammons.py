"""One more backgammon option, added as docs/architecture.md says: its declaration and its rule.

`python -m tests.no_gammons` is its Jumpbar. Both edits are made to the source as it is imported.
"""

import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

EDITS = {
    "terms.py": (
        "    match_length: ",
        """    gammons: Annotated[
        bool, SittingOption("Gammons", "Off, every win is a single", money_only=True)
    ] = True
    match_length: """,
    ),
    "stakes.py": (
        "times = multiplier(level, cube, terms.options.jacoby)",
        "times = multiplier(level, cube, terms.options.jacoby) if terms.options.gammons else 1",
    ),
}


def get_code(loader, name, unedited=SourceFileLoader.get_code):
    path = Path(loader.path)
    if not name.startswith("controller.games.backgammon.") or path.name not in EDITS:
        return unedited(loader, name)
    source, (old, new) = path.read_text("utf-8"), EDITS[path.name]
    if source.count(old) != 1:
        sys.exit(f"{path} no longer has the line {old!r}")
    return compile(source.replace(old, new), path, "exec")


if __name__ == "__main__":
    SourceFileLoader.get_code = get_code
    from jumpbar.cli import main

    main()
