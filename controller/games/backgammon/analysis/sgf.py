"""One game as an .sgf file, which gnubg reads whatever dialect the transcript was in."""

from collections.abc import Iterator

from controller.games.backgammon.board import BAR, NACKGAMMON, OFF, START, Board
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.course import Course, CourseAct

_COLOURS = "WB"


def decisions(course: Course) -> list[CourseAct]:
    """What gnubg can judge. It would take the drop of a beaver for the drop of the double."""
    acts = [act for act in course.acts if act.kind != "roll"]
    return acts[:-1] if [act.kind for act in acts[-2:]] == ["redouble", "drop"] else acts


def write_sgf(course: Course) -> str:
    """It holds no names, and nothing else that a person typed."""
    length = course.record.rules.match_length
    white, black = course.record.score if length and course.record.score else (0, 0)
    start = NACKGAMMON if course.acts[0].board == NACKGAMMON else START
    rules = {
        "Crawford": length and course.record.rules.crawford is not False,
        "CrawfordGame": course.crawford,
        "Jacoby": course.jacoby,
        "Nackgammon": start == NACKGAMMON,
    }
    root = (
        f"FF[4]GM[6]MI[length:{length}][game:0][ws:{white}][bs:{black}]PW[W]PB[B]"
        f"RU[{':'.join(rule for rule, applies in rules.items() if applies)}]"
    )
    return "(;" + "\n;".join([root, *_nodes(decisions(course), start)]) + ")\n"


def _nodes(acts: list[CourseAct], board: Board) -> Iterator[str]:
    cube = Cube()
    for act in acts:
        colour = _COLOURS[act.player]
        if act.board != board:
            yield f"PL[{colour}]AE[a:y]{_checkers(act.board)}"
        if act.cube != cube and act.kind in ("play", "double"):
            cube = act.cube
            yield f"CV[{cube.value}]"
            yield f"CP[{'c' if cube.owner is None else _COLOURS[cube.owner].lower()}]"
        board = act.after
        if act.dice:
            dice = "".join(map(str, act.dice))
            points = (_letter(act.player, point) for step in act.steps for point in step[:2])
            yield f"{colour}[{dice}{''.join(points)}]"
        else:
            yield f"{colour}[{act.kind.removeprefix('re')}]"


def _checkers(board: Board) -> str:
    return "".join(
        f"A{_COLOURS[player]}"
        + "".join(f"[{_letter(player, point)}]" * side[point] for point in range(1, BAR + 1))
        for player, side in enumerate(board)
    )


def _letter(player: int, point: int) -> str:
    if point in (BAR, OFF):
        return "y" if point == BAR else "z"
    return chr(ord("a") + (BAR - point if player else point) - 1)
