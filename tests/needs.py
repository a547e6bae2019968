"""Outside programs and data that a test may need. CI fails where a program is missing."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def missing(what):
    if os.environ.get("JUMPBAR_NO_SKIPS"):
        pytest.fail(f"{what} is not installed, and JUMPBAR_NO_SKIPS is set")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [ROOT / ".tools" / "bin", *postgres, os.environ["PATH"], "/usr/games"]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return found
    return missing(names[0])


def shared(name):
    """Other people's photographs and matches, which are kept beside the checkout."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the reference data {name} is not beside the checkout")
    return path
