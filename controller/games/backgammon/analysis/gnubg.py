"""Has GNU Backgammon judge one game, in a process of its own that gives way to play."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec
from msgspec import Struct

from controller.games.backgammon.analysis.sgf import decisions, write_sgf
from controller.games.backgammon.terms import MAX_MATCH_LENGTH
from controller.games.backgammon.transcript.course import Course
from controller.refusal import Refused

PLIES = 2  # gnubg's own default
GAME_LIMIT_S = 300
HOW_TO_GET_IT = (
    "Analysis needs GNU Backgammon, which is not installed. "
    "On Raspberry Pi OS, Debian or Ubuntu: sudo apt install gnubg"
)

_SCRIPT = Path(__file__).with_name("inside_gnubg.py")
_TETHER = Path(__file__).with_name("tether.py")
_GAMES_FOLDER = "/usr/games"  # Debian's place for it, which is not on a service's PATH


class SideTotals(Struct, frozen=True):
    """One player's. Losses and luck are in equity, with the cube counted as 1."""

    rolls: int = 0
    unforced_moves: int = 0
    cube_decisions: int = 0  # the close ones, and every double, take and drop
    checker_loss: float = 0.0
    cube_loss: float = 0.0
    luck: float = 0.0


class Judged(Struct, frozen=True):
    best: tuple[tuple[int, int], ...] = ()
    loss: float = 0.0  # by the checkers
    cube: tuple[float, float] | None = None  # the equity with no double, and with one taken


class GnubgAnswer(Struct, frozen=True):
    totals: tuple[SideTotals, SideTotals]
    judged: list[Judged]  # one for each of the game's `decisions`


class Gnubg:
    """It looks `plies` rolls ahead. `idle` runs it only when nothing else wants the processor."""

    def __init__(
        self,
        *,
        plies: int = PLIES,
        limit_s: float = GAME_LIMIT_S,
        threads: int = 1,
        idle: bool = False,
    ) -> None:
        program = shutil.which("gnubg") or shutil.which("gnubg", path=_GAMES_FOLDER)
        if program is None:
            raise Refused(HOW_TO_GET_IT)
        tether = sys.executable, "-I", "-S", str(_TETHER), "idle" if idle else "low"
        gnubg = str(Path(program).absolute()), "-t", "-q", "-r", "-p", _SCRIPT.name
        self._command, self._limit_s = [*tether, *gnubg], limit_s
        self._settings = [f"set threads {threads}"] + [
            f"set analysis {part} evaluation plies {plies}"
            for part in ("chequerplay", "cubedecision")
        ]

    def judge(self, course: Course) -> GnubgAnswer:
        """Raises Refused, with why this game could not be judged."""
        _check_judgeable(course)
        try:
            with tempfile.TemporaryDirectory(prefix="jumpbar-gnubg-") as name:
                folder = Path(name)
                shutil.copy(_SCRIPT, folder)
                (folder / "game.sgf").write_bytes(write_sgf(course).encode())
                (folder / "question.json").write_bytes(self._question(course))
                return self._run(folder)
        except OSError as error:
            raise Refused(f"GNU Backgammon could not be run: {error.strerror}.") from error

    def _question(self, course: Course) -> bytes:
        rules, score = course.record.rules, course.record.score or (0, 0)
        match = rules.match_length, score, int(course.crawford)
        cubes = [
            (act.cube.value, -1 if act.cube.owner is None else act.cube.owner, act.player, *match)
            for act in decisions(course)
        ]
        settings = self._settings if rules.beavers else [*self._settings, "set beavers 0"]
        return msgspec.json.encode({"settings": settings, "cubes": cubes})

    def _run(self, folder: Path) -> GnubgAnswer:
        with (
            (folder / "said.txt").open("wb") as errors,
            subprocess.Popen(
                self._command,
                cwd=folder,
                stdin=subprocess.PIPE,  # leaving this block closes it, which ends gnubg
                stdout=subprocess.DEVNULL,
                stderr=errors,
            ) as process,
        ):
            try:
                process.wait(self._limit_s)
            except subprocess.TimeoutExpired:
                raise Refused(f"It passed the time limit of {self._limit_s:g} s.") from None
        try:
            return msgspec.json.decode((folder / "answer.json").read_bytes(), type=GnubgAnswer)
        except (FileNotFoundError, msgspec.DecodeError):
            said = (folder / "said.txt").read_text("utf-8", "replace")
            last = said.strip().rpartition("\n")[2][:200] or f"exit status {process.returncode}"
            raise Refused(f"GNU Backgammon gave no answer ({last}).") from None


def _check_judgeable(course: Course) -> None:
    length = course.record.rules.match_length
    if not course.has_plays:
        raise Refused("Its moves were not recorded.")
    if length > MAX_MATCH_LENGTH + 1:
        raise Refused(f"GNU Backgammon knows matches of up to {MAX_MATCH_LENGTH + 1} points.")
    if 0 < length <= max(course.record.score or (0, 0)):
        raise Refused("Its score says that the match was already over.")
