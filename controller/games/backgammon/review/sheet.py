"""A recording as a person has corrected it: the rows that he is shown, and its match file."""

import datetime
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, Board, Step, facing
from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.camera.history import FollowedTurn
from controller.games.backgammon.camera.recording import (
    SAME_TIME_S,
    DoubtLine,
    LikelyAnswer,
    Recording,
    TurnLine,
    on_a_clock,
)
from controller.games.backgammon.camera.said import Said, SaidPosition, SaidTurn
from controller.games.backgammon.camera.turns import name_roll
from controller.games.backgammon.commands import COLOURS
from controller.games.backgammon.notation import write_play
from controller.games.backgammon.plays import is_closed_out
from controller.games.backgammon.state import Cube, Result
from controller.games.backgammon.terms import MAX_MATCH_LENGTH
from controller.games.backgammon.transcript.write import write_mat

_ENDINGS = {"drop": ", by a drop", "resignation": ", by resignation", "ruling": ", as you say"}
_STILL_MISSING = "The board after this is not reached yet, so turns are missing."


class MatchDetails(Struct, frozen=True):
    names: tuple[str, str] = COLOURS
    length: Annotated[int, Meta(ge=0, le=MAX_MATCH_LENGTH)] = 0
    event: str = ""
    round: str = ""
    date: datetime.date | None = None


class Corrections(Struct, frozen=True):
    """All that a person has told of one recording."""

    details: MatchDetails = MatchDetails()
    said: tuple[Said, ...] = ()
    left: tuple[tuple[str, float], ...] = ()  # the doubts that he cannot settle, by words and time


class ReviewRow(Struct, kw_only=True):
    """A turn's `before` and `after` are round its play, and a doubt's round what is missing."""

    kind: Literal["game", "turn", "cube", "result", "doubt"]
    game: int
    at_s: float
    to_s: float
    words: str
    before: Board = START
    after: Board | None = None
    player: int | None = None  # who is to throw from `before`
    cube: Cube = Cube()
    dice: Roll | None = None
    steps: tuple[Step, ...] = ()
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    opening: bool = False
    may_double: bool = False
    nth: int = 0  # of the turns at this time
    said: int | None = None  # the place in `Corrections.said` of the turn that it came from
    unseen: bool = False  # a turn that was only worked out from the boards round it
    doubt: str | None = None  # its kind
    noticed_s: float | None = None  # when the search lost its way
    left: bool = False
    missing: bool = False  # a turn is left out of the file here
    answers: tuple[LikelyAnswer, ...] = ()


class ReviewSheet:
    def __init__(self, film: FollowedFilm, corrections: Corrections) -> None:
        self.film = film = copy(film)  # so that a change which is only tried leaves no trace
        self.corrections, self.rows = corrections, list[ReviewRow]()
        details, settled = corrections.details, film.follow(corrections.said)
        self.seating = next((it.seating for it in settled if isinstance(it, FollowedTurn)), None)
        self._recording = recording = Recording(details.names, details.length, corrections.said)
        self._unused = {
            at: it for at, it in enumerate(corrections.said) if isinstance(it, SaidTurn)
        }
        self._last: TurnLine | None = None  # of this game
        self._read = self._nth = 0  # events, and turns at one time
        self._cube, self._crawford, self._in_gap = Cube(), False, False
        for line in recording.take(settled):
            self.rows += self._rows_to(line)
        self.rows += self._rows_to(recording.unfinished)

    def mat(self) -> str | None:
        """None while there is no game. Each doubt is a remark at the top."""
        recording, details = self._recording, self.corrections.details
        if not recording.games:
            return None
        doubts = (it for it in self.rows if it.missing or (it.doubt and not it.left))
        remarks = (f"; {on_a_clock(it.at_s)} Unsure. {it.words}\n" for it in doubts)
        return "".join(remarks) + write_mat(
            recording.events,
            date=f"{details.date:%Y.%m.%d}" if details.date else "",
            tags={"Event": details.event, "Round": details.round},
            scores=recording.scores,
            cut_short=recording.cut_short,
        )

    def _rows_to(self, line: TurnLine | DoubtLine | None) -> list[ReviewRow]:
        events, self._read = self._recording.events[self._read :], len(self._recording.events)
        cube, rows = self._cube, [*self._rows_of_games(events)]
        cube = Cube() if rows else cube
        if isinstance(line, DoubtLine):
            self._in_gap |= line.to_s is not None
            return [*rows, self._doubt_row(line)]
        if line:
            rows += self._rows_of_turn(line, events, cube)
        return rows

    def _rows_of_games(self, events: Iterable[e.Event]) -> Iterator[ReviewRow]:
        for event in events:
            match event:
                case e.GameStarted(game, crawford):
                    at_s = self._last.to_s + 2 * SAME_TIME_S if self._last else 0.0
                    self._last, self._cube, self._crawford = None, Cube(), crawford
                    row = self._row("game", game, at_s, f"Game {game}")
                    row.score = self._recording.scores[game]
                    yield row
                case e.CubeTaken(cube=cube) | e.PositionSet(cube=cube):
                    self._cube = cube
                case e.GameEnded(game, result) if last := self._last:
                    row = self._row("result", game, last.to_s, self._result_words(result))
                    row.before, row.player = last.after, 1 - last.player
                    yield row

    def _rows_of_turn(self, line: TurnLine, events: list[e.Event], cube: Cube) -> list[ReviewRow]:
        rows = [self._doubt_row(gap)] if (gap := self._gap_before(line)) else []
        row = self._row("turn", line.game, line.at_s, write_play(line.steps) or "no move")
        row.to_s, row.before, row.after, row.player = (
            line.to_s,
            line.before,
            line.after,
            line.player,
        )
        row.dice, row.steps, row.said = line.dice, line.steps, self._origin(line)
        row.unseen = not (line.seen or line.said)
        row.opening = self._last is None and line.before == START
        row.may_double = bool(self._last) and not row.crawford and cube.owner in (None, line.player)
        row.nth = self._nth = self._nth + 1 if self._last and self._last.at_s == line.at_s else 0
        offers = [it for it in events if isinstance(it, e.CubeOffered)]
        if offers and self._last:
            answer = "beavered" if offers[-1].kind == "beaver" else "taken"
            words = f"Doubles to {2 * cube.value}, {answer}"
            rows.append(replace(row, kind="cube", words=words, after=None, steps=(), said=None))
        self._last, self._in_gap = line, False
        return [*rows, row]

    def _gap_before(self, line: TurnLine) -> DoubtLine | None:
        """A position that a person vouched for is no doubt of the camera's, but still a gap."""
        last = self._last
        board, turn = (last.after, 1 - last.player) if last else (START, None)
        in_turn = turn in (None, line.player) or is_closed_out(facing(board, 1 - line.player))
        if self._in_gap or (board == line.before and in_turn):
            return None
        positions = (it for it in self.corrections.said if isinstance(it, SaidPosition))
        times_s = [it.at_s for it in positions if it.board == line.before]
        to_s = max((it for it in times_s if it <= line.to_s + SAME_TIME_S), default=line.at_s)
        since_s = min(last.to_s, to_s) if last else to_s
        return DoubtLine(
            "gap", line.game, since_s, _STILL_MISSING, to_s, (), board, line.before, turn
        )

    def _doubt_row(self, line: DoubtLine) -> ReviewRow:
        row, last = self._row("doubt", line.game, line.at_s, line.reason), self._last
        row.to_s, row.before, row.after = line.to_s or line.at_s, line.before or START, line.after
        row.player, row.doubt, row.answers = line.turn, line.kind, line.answers
        row.opening = last is None and row.before == START
        row.noticed_s, row.missing = line.at_s, line.to_s is not None or line.kind == "dice"
        if line.kind == "gap" and last:  # what was missed may have come before it was noticed
            row.at_s = min(row.at_s, last.to_s)
        row.left = (row.words, row.at_s) in self.corrections.left
        if line.kind == "dice" and last:
            row.before, row.after, row.to_s = last.before, last.after, last.to_s
            row.steps = last.steps
        return row

    def _row(
        self,
        kind: Literal["game", "turn", "cube", "result", "doubt"],
        game: int,
        at_s: float,
        words: str,
    ) -> ReviewRow:
        return ReviewRow(
            kind=kind,
            game=game,
            at_s=at_s,
            to_s=at_s,
            words=words,
            cube=self._cube,
            crawford=self._crawford,
        )

    def _origin(self, line: TurnLine) -> int | None:
        for at, said in self._unused.items() if line.said else ():
            then = line.at_s - SAME_TIME_S <= said.at_s <= line.to_s + SAME_TIME_S
            rolled = not said.dice or name_roll(said.dice) == name_roll(line.dice)
            if then and rolled and said.player == line.player:
                del self._unused[at]
                return at
        return None

    def _result_words(self, result: Result) -> str:
        name, points = self.corrections.details.names[result.winner], result.points
        level = "" if result.level == "single" else f" with a {result.level}"
        ending = _ENDINGS.get(result.ending, "")
        return f"{name} wins {points} point{'s' * (points > 1)}{level}{ending}"
