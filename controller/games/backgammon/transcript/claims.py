"""The file's own word on how a game ended, and how far it can be believed."""

from controller.games.backgammon.board import MULTIPLIER
from controller.games.backgammon.transcript.cells import Cell, StatedResult, WrittenTurn
from controller.games.backgammon.transcript.read import GameRecord
from controller.refusal import Refused

_COLUMNS = ("left", "right")


def claimed_result(
    record: GameRecord, following: GameRecord | None, cube: int
) -> tuple[tuple[int, int] | None, list[str]]:
    """The winner and points of a game that was not played out, with any doubts about them."""
    winner, points = _stated(record)
    if gain := _score_gain(record, following):
        winner, points = (gain[0] if winner is None else winner), points or gain[1]
    outcomes = [cell for cell in record.cells if isinstance(cell.action, StatedResult)]
    if winner is None and points is None:
        return None, []
    if winner is None:
        winner = _likely_winner(record, outcomes[-1], points or 0)
    if points is None:
        return None, [f"The {_COLUMNS[1 - winner]} column resigns, but no points are given."]
    if record.timed_out:  # it loses the match, whatever the cube
        return (winner, points), [f"The {_COLUMNS[1 - winner]} column ran out of time."]
    possible = [cube * times for times in MULTIPLIER.values()]
    if points in possible or record.unread or len(outcomes) == len(record.cells):
        return (winner, points), []
    believed = points if gain == (winner, points) else _believable(record, winner, points, possible)
    return (winner, believed), [f"The file says {points}, which a cube at {cube} cannot give."]


def settlement(record: GameRecord) -> tuple[tuple[int, int], list[str]] | None:
    """A game that was ended for an amount has a winner, and no points."""
    if record.settled is None or record.settled[1] not in record.names:
        return None
    amount, name = record.settled
    return (record.names.index(name), 0), [f"The players settled for {amount}."]


def _believable(record: GameRecord, winner: int, points: int, possible: list[int]) -> int:
    """The last game of a match often shows the points still needed, or the match's length."""
    length = record.rules.match_length
    needed = length - (record.score or (0, 0))[winner]
    enough = [value for value in possible if value >= needed]
    if length and enough and points >= needed:
        return enough[0]
    # A game can be settled, and a match given up.
    return points if points <= max(possible[-1], length) else possible[0]


def disagreement(record: GameRecord, winner: int, points: int) -> list[str]:
    stated_winner, stated_points = _stated(record)
    notes = []
    if stated_winner not in (None, winner):
        notes.append(f"The file gives the game to the {_COLUMNS[1 - winner]} column.")
    if stated_points not in (None, points):
        notes.append(f"The file says {stated_points} points; the play gives {points}.")
    return notes


def _stated(record: GameRecord) -> tuple[int | None, int | None]:
    """A `Wins` counts for more than a `Losses` or a `Resigns`."""
    winner = points = None
    outcomes = [(c.action, c.column) for c in record.cells if isinstance(c.action, StatedResult)]
    if not isinstance(record.cells[-1].action if record.cells else None, StatedResult):
        outcomes = [(outcome, column) for outcome, column in outcomes if outcome.points]
    for outcome, column in sorted(outcomes, key=lambda pair: pair[0].won):
        if column is not None:
            winner = column if outcome.won else 1 - column
        points = outcome.points or points
    return winner, points


def _score_gain(record: GameRecord, following: GameRecord | None) -> tuple[int, int] | None:
    if not (following and following.score and record.score):
        return None
    gains = [after - before for before, after in zip(record.score, following.score, strict=True)]
    if following.number != record.number + 1 or min(gains) != 0 or max(gains) == 0:
        return None
    return gains.index(max(gains)), max(gains)


def _likely_winner(record: GameRecord, outcome: Cell, points: int) -> int:
    turns = [(c.action, c.column) for c in record.cells if isinstance(c.action, WrittenTurn)]
    # `???` stands for the play of one who resigned on seeing his roll.
    if turns and turns[-1][0].moves is None and turns[-1][1] is not None:
        return 1 - turns[-1][1]
    if "match" in outcome.text.lower() and record.score:
        home = [p for p in (0, 1) if record.score[p] + points >= record.rules.match_length]
        if len(home) == 1:
            return home[0]
    raise Refused(
        f"line {outcome.line}: game {record.number} stops early, and its result stands in "
        "neither column. Indent it under the winner's name."
    )
