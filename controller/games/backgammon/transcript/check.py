"""Referees a transcript: replays each game, lists what was illegal, and works out the result."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from controller.dice import Roll
from controller.games.backgammon.board import NACKGAMMON, START, Board, all_off, facing, level_lost
from controller.games.backgammon.notation import Move, as_written, readings, why_illegal
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.stakes import is_dead, multiplier
from controller.games.backgammon.state import Cube
from controller.games.backgammon.terms import MAX_CUBE
from controller.games.backgammon.transcript.cells import (
    Cell,
    CubeAction,
    SetUp,
    StatedResult,
    Unread,
    WrittenTurn,
)
from controller.games.backgammon.transcript.claims import claimed_result, disagreement, settlement
from controller.games.backgammon.transcript.course import Course, CourseAct, Kind, joined_up
from controller.games.backgammon.transcript.read import GameRecord
from controller.refusal import Refused

# A play such as 24/13 may not say which of two blots it hit. Later plays tell.
MAX_READINGS = 8

# "record" is the file's word, for a game that stops early or whose position was lost.
Ending = Literal["bear_off", "drop", "record", "settlement", "unfinished"]


class Illegal(Struct, frozen=True):
    move: int
    line: int
    player: int | None
    play: str
    reason: str


class CheckedGame(Struct, frozen=True, kw_only=True):
    game: int
    winner: int | None
    points: int | None
    illegal: list[Illegal]
    ending: Ending
    cube: int
    notes: list[str]
    gaps: list[int]  # the moves after which turns are missing; 0 is before the first


def referee(records: list[GameRecord], jacoby: bool = False) -> list[CheckedGame]:
    """`jacoby` serves money games whose file does not say."""
    replays = zip_longest(_replays(records, jacoby), records[1:])
    return [replay.verdict(following) for replay, following in replays]


def courses(records: list[GameRecord], jacoby: bool = False) -> Iterator[Course]:
    """What was done in each game, for analysis and replay."""
    return (replay.course() for replay in _replays(records, jacoby))


def _replays(records: list[GameRecord], jacoby: bool) -> Iterator["_Replay"]:
    for before, record in zip([None, *records], records, strict=False):
        rules = record.rules
        jacoby_applies = not rules.match_length and (
            jacoby if rules.jacoby is None else rules.jacoby
        )
        yield _Replay(record, jacoby_applies, _is_crawford(before, record))


def _is_crawford(before: GameRecord | None, record: GameRecord) -> bool:
    rules, score = record.rules, record.score
    if (
        rules.crawford is False
        or not score
        or not min(score) < max(score) == rules.match_length - 1
    ):
        return False
    if before and before.score:
        return max(before.score) < max(score)
    # The file starts here. Afterwards the trailer has a point, and nothing to lose by doubling.
    doubled = any(isinstance(cell.action, CubeAction) for cell in record.cells)
    return not (rules.post_crawford or (min(score) and doubled))


class _Replay:
    def __init__(self, record: GameRecord, jacoby: bool, crawford: bool) -> None:
        self.record = record
        self.jacoby = jacoby
        self.crawford = crawford
        self.boards: list[Board] = [record.rules.start]  # empty once the position is unknown
        self.turn: int | None = None
        self.cube = Cube()
        self.offer: tuple[int, int] | None = None  # who made it, and the value
        self.redoubled = self.resigning = False
        self.result: tuple[int, int] | None = None
        self.ending: Literal["bear_off", "drop"] = "bear_off"
        self.illegal: list[Illegal] = []
        self.notes = [f"Passed over {problem}" for problem in record.unread]
        self.acts: list[list[CourseAct]] = []  # each in all its readings
        self.left_out = False  # of the course
        self.gaps: list[int] = []
        self.row = 0  # of the last thing that was done
        self.due: int | None = None  # whose turn it was, before a set-up that changed nothing
        plays = [cell for cell in record.cells if not isinstance(cell.action, StatedResult)]
        cells = record.cells
        if (
            record.timed_out
            and record.rules.match_length
            and plays
            and isinstance(plays[-1].action, SetUp)
        ):
            # That line only makes GNU Backgammon score the match as won.
            *plays, for_gnubg = plays
            cells = [cell for cell in cells if cell is not for_gnubg]
        for cell in cells:
            self._follow(cell, last=bool(plays) and cell is plays[-1])
        if record.cut_short:
            self._note_gap()

    def course(self) -> Course:
        acts = joined_up(self.acts)
        crawford = self.crawford and not any(act.kind == "double" for act in acts)
        return Course(self.record, acts, self.jacoby, crawford, self.left_out, self.gaps)

    def verdict(self, following: GameRecord | None) -> CheckedGame:
        ending: Ending = self.ending
        if result := self.result:
            notes = disagreement(self.record, *result)
        elif settled := settlement(self.record):
            (result, notes), ending = settled, "settlement"
        else:
            if self.redoubled:
                self._take()  # a beaver stands unless it is dropped
            result, notes = claimed_result(self.record, following, self.cube.value)
            ending = "record" if result else "unfinished"
        winner, points = result or (None, None)
        return CheckedGame(
            game=self.record.number,
            winner=winner,
            points=points,
            illegal=self.illegal,
            ending=ending,
            cube=self.cube.value,
            notes=self.notes + notes,
            gaps=self.gaps,
        )

    def _follow(self, cell: Cell, last: bool) -> None:
        match cell.action:
            case StatedResult(won=won):
                self.resigning = not won
            case SetUp(board, cube):
                self._set_up(board, cube)
            case Unread():
                if self.boards and not self.result:
                    self.notes.append(f"The plays after line {cell.line} could not be checked.")
                self.boards, self.turn = [], None
            case WrittenTurn(left_behind=board) if board == NACKGAMMON and self.turn is None:
                self.boards = [NACKGAMMON]  # DailyGammon sets it up with a mock illegal play
            case WrittenTurn(moves=None | []) if self.result:
                pass  # some programs throw for the loser once more
            case _ if self.result:
                self._list(cell, cell.column, "The game was already over.")
            case WrittenTurn() as turn:
                self._play_on(cell)
                player = self._actor(cell)
                self._play(cell, player, turn, last)
                self.turn = 1 - player
            case CubeAction() as action:
                self._cube_action(cell, action)

    def _set_up(self, board: Board, cube: Cube) -> None:
        """A game may be set up as it stands, to turn the cube or to pass a closed-out player."""
        if not (board in self.boards or (not self.row and board in (START, NACKGAMMON))):
            self._note_gap()
        self.due = self.turn if board in self.boards else None
        self.boards, self.cube, self.turn = [board], cube, None
        self.offer = self.result = None

    def _note_gap(self) -> None:
        if self.row not in self.gaps:
            self.gaps.append(self.row)

    def _play_on(self, cell: Cell) -> None:
        """Playing on accepts a beaver."""
        if self.offer:
            self._cube_action(cell, CubeAction("take"))

    def _actor(self, cell: Cell) -> int:
        if cell.column is None:
            # A row with one cell is only ever the first because the right column began.
            return 1 if self.turn is None else self.turn
        due, self.due = self.due, None
        if due == 1 - cell.column and self._could_move(1 - cell.column):
            self._note_gap()
        if self.turn not in (None, cell.column) and self._could_move(1 - cell.column):
            self._list(cell, cell.column, "It was the other player's turn.")
        return cell.column

    def _could_move(self, player: int) -> bool:
        """A closed-out player's turns are often left blank."""
        rolls = [(die, die) for die in range(1, 7)]
        return any(legal_plays(facing(b, player), roll) for b in self.boards for roll in rolls)

    def _play(self, cell: Cell, player: int, turn: WrittenTurn, last: bool) -> None:
        acts, self.row = self._readings(cell, player, turn), cell.row
        if turn.moves is None and not last:
            self._note_gap()
        after = [facing(way.after, player) for way in acts]
        if turn.marked_illegal:
            self._list(cell, player, "The file marks this play as illegal.")
            after = [turn.left_behind] if turn.left_behind else []
        elif turn.moves is None or (last and not turn.moves and not acts):
            # It was not recorded, or he resigned on seeing his roll.
            acts = self._ways("roll", cell, player, turn.dice) if last else []
        elif self.boards and not acts:
            after = self._let_stand(cell, player, turn.dice, turn.moves)
        self.acts.append(acts)
        self.left_out |= not acts
        self.boards = [facing(position, player) for position in after[:MAX_READINGS]]
        if after and all_off(after[0][0]):
            level = level_lost(after[0][1])
            self.result = player, self.cube.value * multiplier(level, self.cube, self.jacoby)

    def _readings(self, cell: Cell, player: int, turn: WrittenTurn) -> list[CourseAct]:
        if turn.moves is None:
            return []
        return [
            way._replace(after=facing(after, player), steps=steps)
            for way in self._ways("play", cell, player, turn.dice)
            for after, steps in readings(facing(way.board, player), turn.dice, turn.moves).items()
        ]

    def _ways(
        self, kind: Kind, cell: Cell, player: int, dice: Roll | None = None
    ) -> list[CourseAct]:
        return [
            CourseAct(kind, cell.row, player, board, board, self.cube, dice)
            for board in self.boards
        ]

    def _let_stand(self, cell: Cell, player: int, dice: Roll, moves: list[Move]) -> list[Board]:
        position = facing(self.boards[0], player)
        after = as_written(position, moves)
        # An impossible play after an illegal one shows that the first was a slip of the pen.
        if after or not self.illegal:
            self._list(cell, player, why_illegal(position, dice, moves))
        return [after] if after else []

    def _cube_action(self, cell: Cell, action: CubeAction) -> None:
        if self.offer:
            kind = "redouble" if action.kind == "double" else action.kind
            self.acts.append(self._ways(kind, cell, 1 - self.offer[0]))
        if self.offer is None and action.kind == "double":
            self._double(cell, action.value or 2 * self.cube.value)
        elif self.offer is None:
            # It may answer a resignation, or a double that could not be read.
            if not (self.resigning or self.record.unread):
                self._list(cell, cell.column, "The cube had not been offered.")
        elif action.kind == "drop":
            self.result, self.ending = (self.offer[0], self.cube.value), "drop"
        else:
            player, value = self.offer
            self._take()
            if action.kind != "take":
                self.offer, self.redoubled = (1 - player, 2 * value), True
        if self.offer and self.offer[1] > MAX_CUBE:
            raise Refused(f"line {cell.line}: the cube passes {MAX_CUBE}, which is its limit.")

    def _double(self, cell: Cell, value: int) -> None:
        player = self.turn = self._actor(cell)
        score, length = self.record.score, self.record.rules.match_length
        if self.crawford and self.record.rules.crawford:
            self._list(cell, player, "Nobody may double in the Crawford game.")
        elif self.crawford:
            self.notes.append(
                f"Move {cell.row} (line {cell.line}) doubles in the Crawford game, "
                "which is illegal unless the match was played without that rule."
            )
        elif self.cube.owner == 1 - player:
            self._list(cell, player, "The cube was the other player's.")
        elif score and length > 1 and is_dead(self.cube, score[player], length):
            # In a match to 1 no cube can change the result, so a double there is let pass.
            self._list(cell, player, "The cube was dead: its value already gave him the match.")
        # Automatic doubles are not written; the first double's value gives them away.
        if self.cube.owner is None and value > 2 * self.cube.value and value.bit_count() == 1:
            self.cube = Cube(value // 2)
        self.offer, self.redoubled = (player, 2 * self.cube.value), False
        self.acts.append(self._ways("double", cell, player))

    def _take(self) -> None:
        if self.offer and self.turn is not None:
            self.cube, self.offer = Cube(self.offer[1], 1 - self.turn), None

    def _list(self, cell: Cell, player: int | None, reason: str) -> None:
        play = cell.text.partition(" (")[0] if ";" in cell.text else cell.text
        self.illegal.append(Illegal(cell.row, cell.line, player, play, reason))
