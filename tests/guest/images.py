"""The guest's disks: its system, and one that carries both checkouts and their wheels."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.needs import ROOT
from tests.vision.scenes import rest, stage

RELEASE = "a6e7780"
WORK = Path(os.environ.get("JUMPBAR_GUEST", ROOT / ".tools/guest"))


def run(*command):
    subprocess.run(command, cwd=ROOT, check=True)


def disk(name, megabytes, *options):
    (WORK / name).unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", *options, WORK / name, f"{megabytes}M")


def make_system():
    run(ROOT / "tests/guest/inside/like-a-pi.sh", WORK / "root")
    disk("system.img", 5000, "-d", WORK / "root")


def copy(source, target):
    run("cp", "--sparse=always", WORK / source, WORK / target)


def make_sources():
    src = WORK / "src"
    for name in "new", "released":
        shutil.rmtree(src / name, ignore_errors=True)
        (src / name).mkdir(parents=True)
    tracked = "git ls-files -zco --exclude-standard | tar -c --null -T - --ignore-failed-read"
    run("sh", "-c", f'{tracked} | tar -xC "$0"', src / "new")
    run("sh", "-c", f'git archive {RELEASE} | tar -xC "$0"', src / "released")
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    run(
        *(sys.executable, "-m", "pip", "download", "-q", "--only-binary", ":all:"),
        *("--python-version", "3.11", "-d", src / "wheels"),
        *(*needs, "numpy==1.24.2", "hatchling", "mpremote"),
    )
    (src / "empty.bgr").write_bytes(stage().draw([]).tobytes())
    (src / "3-5.bgr").write_bytes(rest((3, 5)).frame.tobytes())
    disk("src.img", 500, "-d", src)
    disk("ssd.img", 400)
    with (WORK / "stick.img").open("wb") as stick:
        stick.truncate(16 * 2**20)
