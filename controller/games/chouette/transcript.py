"""A chouette as a .mat file, which knows only two players and one cube.

Each game is written between the box and the member who moved last, with that member's cube.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from controller.games.backgammon import events as backgammon
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.write import write_games
from controller.games.chouette import events as e
from controller.games.chouette.evolve import evolve
from controller.games.chouette.state import Chouette, Line
from controller.journal.recorded import Recorded, local_time
from controller.refusal import Refused

_Dated = tuple[int, backgammon.Event]  # with the number of rolls that came before it


@dataclass
class _Course:
    """What stands of one game. Backgammon's writer follows the board's own take-backs."""

    mover: str
    on_board: list[_Dated] = field(default_factory=list)
    said: list[tuple[int, e.Event]] = field(default_factory=list)
    rolls: int = 0

    def enter(self, event: e.Event, before: Chouette, after: Chouette) -> None:
        match event:
            case e.OnBoard(happened):
                self.on_board.append((self.rolls, happened))
            case e.TakenBack():
                self.said.pop()
            case e.OnCubes() | e.ResultDeclared() | e.CubeSet() | e.ResultsRuled():
                # An answer that is given again, turns later, belongs beside its double.
                answers = before.cubes and before.cubes.offered
                self.said.append((self.said[-1][0] if answers else self.rolls, event))
        if after.cubes and after.cubes.in_play:
            self.mover = after.mover
        if after.board.game:
            self.rolls = after.board.game.rolls

    def cube_acts(self) -> list[_Dated] | None:
        """The mover's; or None if a ruling or a custom did what no transcript can tell."""
        acts: list[_Dated] = []
        for rolls, event in self.said:
            if isinstance(event, e.CubeSet) and event.member == self.mover:
                return None
            for act in event.acts if isinstance(event, e.OnCubes) else ():
                if act.member == self.mover:
                    acts.append((rolls, act.event))
        if any(isinstance(it, backgammon.GameEnded) and it.reason for _, it in acts):
            return None
        return [(rolls, it) for rolls, it in acts if not isinstance(it, backgammon.GameEnded)]


def export_mat(rows: Iterable[Recorded], *, as_played: bool = False) -> str:
    """`as_played` keeps the moves of a game whose result was ruled."""
    rows = iter(rows)
    first = next(rows)
    events = (each for it in chain([first], rows) for each in it.events)
    chouette, courses = _follow(each for each in events if isinstance(each, e.Event))
    games = [_as_sitting(chouette, it, courses[it.game]) for it in chouette.sheet if it.results]
    return write_games(games, f"{local_time(first.row):%Y.%m.%d}", as_played=as_played)


def _follow(events: Iterable[e.Event]) -> tuple[Chouette, dict[int, _Course]]:
    chouette: Chouette | None = None
    courses: dict[int, _Course] = {}
    for event in events:
        before, chouette = chouette, evolve(chouette, event)
        if isinstance(event, e.GameStarted):
            courses[event.game] = _Course(chouette.mover)
        elif before and before.cubes:
            courses[before.game].enter(event, before, chouette)
    if chouette is None:
        raise Refused("There is no such chouette.")
    return chouette, courses


def _as_sitting(chouette: Chouette, line: Line, course: _Course) -> list[backgammon.Event]:
    result, acts = line.results[course.mover], course.cube_acts()
    played: list[backgammon.Event] = []
    if any(isinstance(event, backgammon.Played) for _, event in course.on_board):
        played = list(_with_cube(_interleaved(course, acts or [])))
        stops = [at for at, it in enumerate(played) if isinstance(it, backgammon.ModeChosen)]
        if stops or acts is None:
            played = played[: stops[0] if stops else None]
            result = result if result.ending == "settlement" else replace(result, ending="ruling")
    return [
        backgammon.SittingOpened((line.lineup.box, course.mover), chouette.terms, "moves"),
        backgammon.GameStarted(line.game, crawford=False),
        *played,
        backgammon.GameEnded(line.game, result),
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
