"""What gnubg's answers come to: each player's error rate and luck, and the errors, worst first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from controller.dice import Roll
from controller.games.backgammon.analysis.gnubg import Gnubg, GnubgAnswer, Judged, SideTotals
from controller.games.backgammon.analysis.sgf import decisions
from controller.games.backgammon.board import OFF, Board, Step, facing
from controller.games.backgammon.notation import readings, write_play
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.course import Course, CourseAct, describe_gaps
from controller.refusal import Refused

SMALLEST_LOSS = 0.0005
DROPPED = 1.0  # the doubler's equity

# gnubg's names for an error rate of up to so many thousandths.
_RATINGS = {
    2: "Supernatural",
    5: "World class",
    8: "Expert",
    12: "Advanced",
    18: "Intermediate",
    26: "Casual player",
    35: "Beginner",
}


class Mistake(Struct, frozen=True, kw_only=True):
    """`side` is the player's column in this game, and `board` is as he found it."""

    game: int
    move: int
    player: int
    played: str
    best: str
    loss: float
    dice: Roll | None = None  # None for a cube decision
    side: int
    board: Board
    cube: Cube
    played_steps: tuple[Step, ...] = ()
    best_steps: tuple[Step, ...] = ()


class RatedPlayer(SideTotals, frozen=True, kw_only=True):
    name: str
    loss: float
    error_rate: float | None  # thousandths lost for each decision
    rating: str | None


class Findings(NamedTuple):
    """Of one game, by column. `problem` says why there are none."""

    totals: tuple[SideTotals, SideTotals] = (SideTotals(), SideTotals())
    errors: Sequence[Mistake] = ()
    problem: str | None = None


class Analysis(Struct):
    players: list[RatedPlayer]
    errors: list[Mistake]
    games: int  # that were analysed
    notes: list[str]


def analyse(course: Course, gnubg: Gnubg) -> Findings:
    try:
        answer = gnubg.judge(course)
        return Findings(answer.totals, list(_errors(course, answer)))
    except Refused as refusal:
        return Findings(problem=str(refusal))


def summarise(games: Sequence[tuple[Course, Findings]]) -> Analysis:
    names, seats = _players([course for course, _ in games])
    totals: list[list[SideTotals]] = [[] for _ in names]
    errors, notes = [], []
    for (course, found), seat in zip(games, seats, strict=True):
        for side in (0, 1):
            totals[seat[side]].append(found.totals[side])
        errors += [replace(error, player=seat[error.side]) for error in found.errors]
        if found.problem:
            notes.append(f"Game {course.record.number} was not analysed. {found.problem}")
        elif course.gaps:
            notes.append(describe_gaps(course.record.number, course.gaps))
        if course.left_out and not found.problem:
            notes.append(f"Game {course.record.number}: illegal or missing plays are left out.")
    return Analysis(
        players=[_player(name, each) for name, each in zip(names, totals, strict=True)],
        errors=sorted(errors, key=lambda error: -error.loss),
        games=sum(found.problem is None for _, found in games),
        notes=notes,
    )


def _players(courses: Sequence[Course]) -> tuple[list[str], list[tuple[int, ...]]]:
    """Players are told apart by name, since in a chouette they change columns."""
    pairs = [course.record.names for course in courses]
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    if len(names) < 2 or "" in names:
        return list(pairs[0]) if pairs else [], [(0, 1)] * len(pairs)
    return names, [tuple(map(names.index, pair)) for pair in pairs]


def _player(name: str, games: Iterable[SideTotals]) -> RatedPlayer:
    sums = [sum(column) for column in zip(*map(astuple, games), strict=True)]
    total = SideTotals(*sums)
    loss, faced = total.checker_loss + total.cube_loss, total.unforced_moves + total.cube_decisions
    rate = 1000 * loss / faced if faced else None
    return RatedPlayer(
        *(round(each, 4) for each in sums),
        name=name,
        loss=round(loss, 4),
        error_rate=None if rate is None else round(rate, 2),
        rating=None if rate is None else _rating(rate),
    )


def _rating(rate: float) -> str:
    return next((words for most, words in _RATINGS.items() if rate < most), "Awful!")


def _errors(course: Course, answer: GnubgAnswer) -> Iterator[Mistake]:
    before = Judged()
    for act, judged in zip(decisions(course), answer.judged, strict=True):
        equities = before.cube if act.kind in ("take", "drop") else judged.cube
        if equities and act.kind != "redouble":
            played, best, loss = _cube_decision(act, *equities)
            if loss >= SMALLEST_LOSS:
                yield _error(course, act, played, best, loss)
        steps = _best_play(act, judged)
        if judged.loss >= SMALLEST_LOSS:
            error = _error(course, act, write_play(act.steps), write_play(steps), judged.loss)
            yield replace(error, dice=act.dice, played_steps=act.steps, best_steps=steps)
        before = judged if act.kind == "double" else Judged()


def _cube_decision(act: CourseAct, no_double: float, taken: float) -> tuple[str, str, float]:
    """What was done, the other choice, and how much better that was."""
    doubled = min(taken, DROPPED)
    return {
        "play": ("No double", "Double", doubled - no_double),
        "double": ("Double", "No double", no_double - doubled),
        "take": ("Take", "Drop", taken - DROPPED),
        "drop": ("Drop", "Take", DROPPED - taken),
    }[act.kind]


def _error(course: Course, act: CourseAct, played: str, best: str, loss: float) -> Mistake:
    return Mistake(
        game=course.record.number,
        move=act.move,
        player=act.player,
        played=played,
        best=best,
        loss=round(loss, 4),
        side=act.player,
        board=act.board,
        cube=act.cube,
    )


def _best_play(act: CourseAct, judged: Judged) -> tuple[Step, ...]:
    """A best play that is not legal would show that gnubg was looking at another position."""
    if not (act.dice and judged.best):
        return ()
    moves = [(start, max(end, OFF)) for start, end in judged.best]
    for steps in readings(facing(act.board, act.player), act.dice, moves).values():
        return steps
    raise Refused(f"GNU Backgammon lost the position at move {act.move}.")
