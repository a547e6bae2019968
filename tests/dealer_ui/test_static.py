"""The screens have no build step, so these tests catch what one would."""

import re
from pathlib import Path

import dealer_ui

STATIC = Path(dealer_ui.__file__).with_name("static")
SOURCES = sorted([*STATIC.rglob("*.js"), *STATIC.rglob("*.css")])


def test_every_import_names_a_file_that_exists():
    imports = [
        (source, name)
        for source in SOURCES
        for name in re.findall(
            r'(?:from |import |@import url\()"([^"]+\.(?:js|css))"', source.read_text()
        )
    ]
    assert imports
    assert [(s.name, name) for s, name in imports if not (s.parent / name).is_file()] == []


def layer_of(path):
    """A game may use any layer, and another game's screens; no layer may use a game's."""
    layers = ["lib", "shell", "display", "floor", "calibration", "bets", "games"]
    folder = path.relative_to(STATIC).parts[0]
    return layers.index(folder) if folder in layers else len(layers)


def test_imports_run_only_downward():
    upward = [
        (str(source.relative_to(STATIC)), name)
        for source in STATIC.rglob("*.js")
        for name in re.findall(r'(?:from |import )"(\.[^"]+)"', source.read_text())
        if layer_of((source.parent / name).resolve()) > layer_of(source)
    ]
    assert upward == []


def test_no_text_is_ever_parsed_as_markup():
    parsing = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write")
    assert [source.name for source in SOURCES if parsing.search(source.read_text())] == []


def test_only_the_older_modules_go_unchecked():
    """The list may shrink, and never grows."""
    older = Path(__file__).with_name("untyped_modules.txt").read_text().split()
    root = STATIC.parent.parent
    modules = [*STATIC.rglob("*.js"), *(root / "simulators").rglob("*.js")]
    unchecked = {
        module.relative_to(root).as_posix()
        for module in modules
        if not module.read_text().startswith("// @ts-check\n")
    }
    assert unchecked == set(older)
