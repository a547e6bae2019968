"""The turns that a few typed characters could mean, those that best fit the film first."""

import re
from contextlib import suppress
from itertools import combinations_with_replacement

from msgspec import Struct

from controller.dice import FACES, Roll, is_double
from controller.games.backgammon.board import BAR, Board, Step, facing, moved
from controller.games.backgammon.notation import read_play, write_play, write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.review.sheet import ReviewRow
from controller.refusal import Refused

MAX_GUESSES = 40
MAX_TYPED_CHARS = 80
_BACKWARD = 3  # a checker that would have to go back counts as this many out of place
_ROLL = re.compile(r"\s*([1-6])[-, ]?([1-6])(?::|\s|$)\s*(.*)", re.DOTALL)
_ROLLS = [(high, low) for low, high in combinations_with_replacement(FACES, 2)]


class GuessedTurn(Struct):
    dice: Roll
    words: str
    steps: tuple[Step, ...]
    after: Board
    fits: bool  # his checkers then stand as the film next shows them


class GuessedTurns(Struct):
    dice: Roll | None  # if the roll is known
    turns: list[GuessedTurn]


def guess(row: ReviewRow, player: int, typed: str) -> GuessedTurns:
    """`typed` is a roll, a play or both, as in `31 8/5 6/5`. The play may be unfinished."""
    if len(typed) > MAX_TYPED_CHARS:
        raise Refused(f"Keep a turn to {MAX_TYPED_CHARS} characters.")
    dice, play = row.dice, typed.strip()
    if match := _ROLL.fullmatch(typed):
        faces = int(match[1]), int(match[2])
        dice, play = (max(faces), min(faces)), match[3].strip()
    if dice and row.opening and is_double(dice):
        raise Refused("A game cannot open with a double.")
    rolls = [dice] if dice else [it for it in _ROLLS if not (row.opening and is_double(it))]
    if re.fullmatch(r"[1-6][-, ]?", play) and not match:  # half a roll
        dice, rolls, play = None, [it for it in _ROLLS if int(play[0]) in it], ""
    position = facing(row.before, player)
    found = [(roll, steps) for roll in rolls for steps in _plays(position, roll, play)]
    if not found and dice:
        read_play(position, dice, play)  # says why
    if not found:
        raise Refused("No roll allows that. Give the roll and then the play, as in 31 8/5 6/5.")
    turns = [_guessed(row, player, *it) for it in found]
    if row.after:
        turns.sort(key=lambda it: _distance(it.after, row.after or it.after, player))
    return GuessedTurns(
        dice, turns[:MAX_GUESSES] if dice or play else [it for it in turns if it.fits]
    )


def _plays(position: Board, roll: Roll, typed: str) -> list[tuple[Step, ...]]:
    with suppress(Refused):
        return [read_play(position, roll, typed)]
    return [it for it in legal_plays(position, roll).values() if _begins(it, typed)]


def _begins(steps: tuple[Step, ...], typed: str) -> bool:
    moves = f"{write_play(steps)} {write_steps(steps)}".split()
    return all(any(it.startswith(word) for it in moves) for word in typed.lower().split())


def _guessed(row: ReviewRow, player: int, roll: Roll, steps: tuple[Step, ...]) -> GuessedTurn:
    after = facing(moved(facing(row.before, player), *steps), player)
    fits = row.after is not None and after[player] == row.after[player]
    return GuessedTurn(roll, write_play(steps) or "no move", steps, after, fits)


def _distance(board: Board, goal: Board, player: int) -> int:
    """How many checkers are out of place. His own can go back only by being hit."""
    astray = sum(abs(a - b) for it in (0, 1) for a, b in zip(board[it], goal[it], strict=True))
    behind = (sum(goal[player][it:]) - sum(board[player][it:]) for it in range(1, BAR + 1))
    return astray + 2 * _BACKWARD * max(0, *behind)
