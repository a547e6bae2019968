"""GNU Backgammon's own totals for a file, as its user gets them: import, analyse, show."""

import re
import subprocess
import tempfile

from tests.needs import program

TEN_MATCHES = (
    "galaxy-03.txt",
    "dueller-01.mat",
    "kifu-editor-01.txt",
    "galaxy-06.txt",
    "studio-02.txt",
    "sampleserver-01.mat",
    "galaxy-01.txt",
    "gnubg-01.mat",
    "xg-text-04.txt",
    "generated-raccoon.mat",
)

_ROWS = {
    "Unforced moves": ["unforced_moves"],
    "Close or actual cube decisions": ["cube_decisions"],
    "Error total EMG": ["checker_loss", "cube_loss", "loss"],
    "Luck total EMG": ["luck"],
}


def own_totals(path, plies):
    commands = [
        "set jacoby off",
        f"set analysis chequerplay evaluation plies {plies}",
        f"set analysis cubedecision evaluation plies {plies}",
        f'import mat "{path}"',
        "analyse match",
        "show statistics match",
    ]
    with tempfile.TemporaryDirectory() as home:
        said = subprocess.run(
            [program("gnubg"), "-t", "-q", "-r"],
            input="".join(f"{command}\n" for command in commands),
            env={"HOME": home},
            capture_output=True,
            text=True,
            errors="replace",
            check=True,
        ).stdout
    players = [{}, {}]
    for label, keys in _ROWS.items():
        for key, row in zip(keys, re.findall(rf"^{label}(.*)", said, re.MULTILINE), strict=True):
            figures = map(float, re.sub(r"\(.*?\)", "", row).split())
            for player, figure in zip(players, figures, strict=True):
                player[key] = -figure if key.endswith("loss") else figure
    return players


def largest_gap(ours, own):
    """gnubg prints three decimals, so equal totals are up to 0.0006 apart."""
    return max(
        abs(us[key] - figure)
        for us, them in zip(ours, own, strict=True)
        for key, figure in them.items()
    )
