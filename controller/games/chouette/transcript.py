"""A chouette as a .mat file, which knows only two players and one cube.

Each game is written between the box and the member who moved, with that member's cube. If he went
out and another took over, that part follows as a game of its own.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from controller.games.backgammon import events as backgammon
from controller.games.backgammon.state import Cube, Result
from controller.games.backgammon.transcript.write import Stint, dated, write_stints
from controller.games.chouette import events as e
from controller.games.chouette.evolve import evolve
from controller.games.chouette.state import Chouette, ChouetteLine
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import Currency
from controller.refusal import Refused

_Dated = tuple[int, backgammon.Event]  # with the number of rolls that came before it


class _Said(NamedTuple):
    rolls: int
    event: e.Event
    mover: str  # after it


@dataclass
class _Course:
    """What stands of one game. Backgammon's writer follows the board's own take-backs."""

    captain: str
    on_board: list[_Dated] = field(default_factory=list)
    said: list[_Said] = field(default_factory=list)
    rolls: int = 0
    recorded: dict[str, Result] = field(default_factory=dict)

    def enter(self, event: e.Event, before: Chouette, after: Chouette) -> None:
        match event:
            case e.OnBoard(happened):
                self.on_board.append((self.rolls, happened))
            case e.TakenBack():
                self.said.pop()
            case e.OnCubes() | e.ResultDeclared() | e.CubeSet() | e.ResultsRuled():
                # An answer that is given again, turns later, belongs beside its double.
                answers = before.cubes and before.cubes.offered
                mover = after.mover if after.cubes and after.cubes.in_play else before.mover
                self.said.append(
                    _Said(self.said[-1].rolls if answers else self.rolls, event, mover)
                )
            case e.GameRecorded(line):
                self.recorded = line.results
        if after.board.game:
            self.rolls = after.board.game.rolls

    def movers(self) -> list[tuple[str, int, int | None]]:
        """Each with the rolls made before he took over, and before he handed over."""
        changes = [(self.captain, 0)]
        for rolls, _, mover in self.said:
            if mover != changes[-1][0]:
                changes.append((mover, rolls))
        ends = [*(rolls for _, rolls in changes[1:]), None]
        stints = [(*change, end) for change, end in zip(changes, ends, strict=True)]
        moved = any(isinstance(event, backgammon.Played) for _, event in self.on_board)
        return [it for it in stints if it[2] is None or (moved and it[1] < it[2])]

    def cube_acts(self, mover: str) -> list[_Dated] | None:
        """None if a ruling or a custom did what no transcript can tell."""
        acts: list[_Dated] = []
        for rolls, event, _ in self.said:
            if isinstance(event, e.CubeSet) and event.member == mover:
                return None
            for act in event.acts if isinstance(event, e.OnCubes) else ():
                if act.member == mover:
                    acts.append((rolls, act.event))
        if any(isinstance(it, backgammon.GameEnded) and it.reason for _, it in acts):
            return None
        return [(rolls, it) for rolls, it in acts if not isinstance(it, backgammon.GameEnded)]

    def was_ruled(self, member: str, result: Result) -> bool:
        rulings = (it.event for it in self.said if isinstance(it.event, e.ResultsRuled))
        recorded = self.recorded.get(member)
        changed = not recorded or _play_of(recorded) != _play_of(result)
        return changed or any(member in it.results for it in rulings)


def _play_of(result: Result) -> tuple[object, ...]:
    return result.winner, result.ending, result.points


def export_mat(rows: Iterable[Recorded], money: Currency, game: int | None = None) -> str:
    date, events = dated(rows)
    chouette, courses = _follow(None, events)
    lines = (line for line in chouette.sheet if game in (None, line.game))
    stints = (it for line in lines for it in _stints(chouette, line, courses[line.game]))
    return write_stints(stints, date, money, as_played=False)


def as_played(
    before: Chouette, rows: Iterable[Recorded], line: ChouetteLine, money: Currency
) -> str:
    """One game from its own rows, with its moves even if its result was ruled."""
    date, events = dated(rows)
    chouette, courses = _follow(before, events)
    return write_stints(_stints(chouette, line, courses[line.game]), date, money, as_played=True)


def _stints(chouette: Chouette, line: ChouetteLine, course: _Course) -> list[Stint]:
    return [
        Stint(_as_sitting(chouette, line, course, mover), since_roll, until_roll)
        for mover, since_roll, until_roll in (course.movers() if line.results else ())
    ]


def _follow(
    chouette: Chouette | None, events: Iterable[Message]
) -> tuple[Chouette, dict[int, _Course]]:
    courses: dict[int, _Course] = {}
    for event in (each for each in events if isinstance(each, e.Event)):
        before, chouette = chouette, evolve(chouette, event)
        if isinstance(event, e.GameStarted):
            courses[event.game] = _Course(chouette.mover)
        elif before and before.cubes:
            courses[before.game].enter(event, before, chouette)
    if chouette is None:
        raise Refused("There is no such chouette.")
    return chouette, courses


def _as_sitting(
    chouette: Chouette, line: ChouetteLine, course: _Course, mover: str
) -> list[backgammon.Event]:
    result, acts = line.results[mover], course.cube_acts(mover)
    played: list[backgammon.Event] = []
    if any(isinstance(event, backgammon.Played) for _, event in course.on_board):
        played = list(_with_cube(_interleaved(course, acts or [])))
        stops = [at for at, it in enumerate(played) if isinstance(it, backgammon.ModeChosen)]
        if stops or acts is None or course.was_ruled(mover, result):
            played = played[: stops[0] if stops else None]
            result = result if result.ending == "settlement" else replace(result, ending="ruling")
    return [
        backgammon.SittingOpened((line.lineup.box, mover), chouette.terms, "moves"),
        backgammon.GameStarted(line.game, crawford=False),
        *played,
        backgammon.GameEnded(line.game, result, "ruled" * course.was_ruled(mover, result)),
    ]


def _interleaved(course: _Course, acts: list[_Dated]) -> Iterator[backgammon.Event]:
    """A cube action goes before the last try at the roll that followed it."""
    begins = backgammon.Rolled | backgammon.PositionSet
    turns = {rolls: at for at, (rolls, it) in enumerate(course.on_board) if isinstance(it, begins)}
    for at, (_, event) in enumerate(course.on_board):
        yield from (act for rolls, act in acts if turns.get(rolls) == at)
        if not isinstance(event, backgammon.GameEnded):
            yield event
    yield from (act for rolls, act in acts if rolls not in turns)


def _with_cube(events: Iterable[backgammon.Event]) -> Iterator[backgammon.Event]:
    """A position that is set in a chouette leaves the member's cube where it is."""
    cube: Cube | None = None
    for event in events:
        cube = event.cube if isinstance(event, backgammon.CubeTaken) else cube
        is_set = isinstance(event, backgammon.PositionSet)
        yield replace(event, cube=cube) if is_set and cube else event
