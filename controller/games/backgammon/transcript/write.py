"""Writes a sitting's events as a Jellyfish .mat file, laid out as GNU Backgammon writes one."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, Board, Step
from controller.games.backgammon.evolve import evolve
from controller.games.backgammon.ids import xgid_points
from controller.games.backgammon.state import MAX_GAMES, Cube, Result, Sitting, SittingGame
from controller.journal.recorded import Recorded, local_time
from controller.messages import Message
from controller.money.currency import Currency
from controller.refusal import Refused

_DOLLARS = Currency()
_COLUMN_WIDTH = 28
_UNRECORDED = "???"
_TAKES = " Takes"


class _Entry(NamedTuple):
    """A cell in a player's column, or with no player a line of its own."""

    player: int | None
    text: str
    before: SittingGame | None = None
    assumed: bool = False  # its roll


@dataclass
class _WrittenGame:
    begun: SittingGame
    entries: list[_Entry] = field(default_factory=list)
    marks: list[int] = field(default_factory=list)  # how many entries stood before each roll
    in_turn: bool = True  # False once the cube is turned with no roll to show whose turn it was
    result: Result | None = None
    ruled: bool = False  # so its play may give another result
    void: bool = False
    before_word: tuple[list[_Entry], list[int], bool] = ([], [], True)  # the first three, to undo

    @property
    def number(self) -> int:
        return self.begun.number


class Stint(NamedTuple):
    """The part of a game that one pair played, by the rolls made before it began and ended.

    `events` are the whole game's, as a sitting between the two.
    """

    events: Iterable[e.Event]
    since_roll: int = 0
    until_roll: int | None = None


def export_mat(
    rows: Iterable[Recorded],
    money: Currency,
    game: int | None = None,
    *,
    as_played: bool = False,
    before: Sitting | None = None,
) -> str:
    date, events = dated(rows)
    ours = (each for each in events if isinstance(each, e.Event))
    return write_mat(ours, game, date, money=money, as_played=as_played, before=before)


def dated(rows: Iterable[Recorded]) -> tuple[str, Iterator[Message]]:
    """The first row's date, as a .mat file gives it, and the events of them all."""
    rows = iter(rows)
    first = next(rows)
    events = (each for it in chain([first], rows) for each in it.events)
    return f"{local_time(first.row):%Y.%m.%d}", events


def write_mat(
    events: Iterable[e.Event],
    game: int | None = None,
    date: str = "",
    *,
    money: Currency = _DOLLARS,
    as_played: bool = False,
    before: Sitting | None = None,
    tags: Mapping[str, str] = {},
    scores: Mapping[int, tuple[int, int]] = {},
    cut_short: Container[int] = (),
) -> str:
    """The whole sitting or one game of it, with its corrections. `date` is like 2026.01.31.

    `as_played` keeps the moves of a game whose result was ruled, though they give another.
    `before` is the sitting that the events follow, if they do not open it.
    `scores` are those at which games began, where the events leave out earlier games.
    `cut_short` are the games whose last turns are missing, which no later position can show.
    """
    sitting, games = _gather(events, before)
    if game is not None and game not in games:
        raise Refused(f"There is no game {game}; the sitting has {len(games)}.")
    if not games:
        raise Refused("No game has been played in the sitting.")
    chosen = [games[game]] if game else [*games.values()]
    length, numbers = sitting.terms.options.match_length, [it.number for it in chosen]
    score = list(scores.get(chosen[0].number) or sitting.before_game(chosen[0].number).score)
    # Remarks go at the top, where every reader passes over them.
    lines = [
        *_tags(sitting, date, tags),
        *(remark for each in chosen for remark in _remarks(each, sitting, money)),
        *(f"; In game {it} the last turns are missing." for it in numbers if it in cut_short),
    ]
    if 0 < max(score) == length - 1 and not chosen[0].begun.crawford:
        lines.append(f"; In game {chosen[0].number} the cube is live: the Crawford game is past.")
    lines += ["", f" {length} point match"]
    for each in chosen:
        score = list(scores.get(each.number, score))
        if not each.void:
            lines += ["", f" Game {each.number}", *_game_lines(each, sitting, score, as_played)]
        if each.result:
            score[each.result.winner] += each.result.points
    return "\n".join(line.rstrip() for line in lines) + "\n"


def write_stints(stints: Iterable[Stint], date: str, money: Currency, *, as_played: bool) -> str:
    """Money games whose players change, from one to the next or within one."""
    games = [_cut_to(stint) for stint in stints]
    if not games:
        raise Refused("No game has been played.")
    lines = [tag for tag in _tags(games[0][0], date) if not tag.startswith("; [Player")]
    lines += [remark for sitting, game in games for remark in _remarks(game, sitting, money)]
    lines += ["", " 0 point match"]
    continued, number = 0, 0
    for sitting, game in games:
        heading = f" Game {game.number}"
        if game.number == number:
            # GNU Backgammon would take a second "Game 1" for a new session.
            continued += 1
            heading = f" Game {MAX_GAMES + continued} (game {number}, continued)"
        number = game.number
        lines += ["", heading, *_game_lines(game, sitting, [0, 0], as_played)]
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _cut_to(stint: Stint) -> tuple[Sitting, _WrittenGame]:
    sitting, games = _gather(stint.events)
    [game] = games.values()

    def is_within(entry: _Entry) -> bool:
        rolls = entry.before.rolls if entry.before else 0
        on_the_cube = entry.text.startswith(" ")  # he may go out by it, before the next roll
        ended = stint.until_roll is not None and rolls >= stint.until_roll + on_the_cube
        return rolls >= stint.since_roll and not ended

    game.entries = list(filter(is_within, game.entries))
    for player, _, before, _ in game.entries[:1]:
        if stint.since_roll and player is not None and before and before.board:
            game.entries.insert(0, _set_up(before.board, before.cube))
    return sitting, game


def _gather(
    events: Iterable[e.Event], sitting: Sitting | None = None
) -> tuple[Sitting, dict[int, _WrittenGame]]:
    games: dict[int, _WrittenGame] = {}
    for event in events:
        before = sitting
        if not isinstance(event, e.SittingClosed):
            sitting = evolve(sitting, event)
        if isinstance(event, e.GameStarted) and sitting and sitting.game:
            games[event.game] = _WrittenGame(sitting.game)
        elif isinstance(event, e.ResultCorrected | e.GameVoided) and event.game in games:
            game = games[event.game]
            game.result = event.now if isinstance(event, e.ResultCorrected) else None
            game.void, game.ruled = game.result is None, game.ruled or bool(event.reason)
        elif isinstance(event, e.Undone) and before and before.game and sitting:
            game = games.pop(before.game.number)
            if sitting.game:
                (game.entries, game.marks, game.in_turn), game.result = game.before_word, None
                games[game.number] = game
        elif before and before.game and sitting and sitting.game:
            game = games[sitting.game.number]
            _mark(game, event, before, sitting)
            _note(game, event, before.game, sitting.game)
    if sitting is None:
        raise Refused("There is no such sitting.")
    return sitting, games


def _mark(game: _WrittenGame, event: e.Event, before: Sitting, after: Sitting) -> None:
    """Follow the points that the rules can take the game back to."""
    if after.before_word and after.before_word is not before.before_word:
        game.before_word = [*game.entries], [*game.marks], game.in_turn
    if isinstance(event, e.TakenBack):
        if event.to == "play":
            game.marks.pop()
        del game.entries[game.marks.pop() :]
    elif after.last_roll not in (None, before.last_roll) and not isinstance(event, e.ModeChosen):
        game.marks.append(len(game.entries))
    if isinstance(event, e.CubeOffered) and event.kind == "double" and before.game:
        game.in_turn &= before.game.turn == event.player


def _note(game: _WrittenGame, event: e.Event, before: SittingGame, after: SittingGame) -> None:
    entries, game.result = game.entries, after.result
    match event:
        case e.GameEnded(reason=reason):
            game.ruled = bool(reason)
        case e.Rolled(player, faces, assumed):
            # The format has no automatic doubles, but a set-up line can turn the cube.
            if not entries and after.cube.value > 1:
                entries.append(_set_up(START, after.cube))
            entries.append(_unplayed(player, faces, before)._replace(assumed=assumed))
        case e.Played(steps=steps):
            played = entries[-1].text.replace(_UNRECORDED, _moves(steps))
            entries[-1] = entries[-1]._replace(text=played)
        case e.CubeOffered(player, kind, value):
            if kind != "double":
                entries.pop()  # the take that it implies
            entries.append(_Entry(player, f" {kind.title()}s => {value}", before))
        case e.CubeTaken(player) | e.CubeDropped(player):
            answer = _TAKES if isinstance(event, e.CubeTaken) else " Drops"
            entries.append(_Entry(player, answer, before))
        case e.PositionSet(board, turn, cube, dice):
            if entries and entries[-1].text.endswith(_UNRECORDED) and dice:
                entries.pop()
            entries.append(_set_up(board, cube)._replace(before=before))
            game.marks = [len(entries)] if dice else []
            entries += [_unplayed(turn, dice, before)] if dice else []


def _unplayed(player: int, faces: Roll, before: SittingGame) -> _Entry:
    return _Entry(player, f"{max(faces)}{min(faces)}: {_UNRECORDED}", before)


def _moves(steps: Iterable[Step]) -> str:
    return " ".join(f"{start}/{end}{'*' * hit}" for start, end, hit in steps)


def _set_up(board: Board, cube: Cube) -> _Entry:
    doublings = (cube.value.bit_length() - 1) * (-1 if cube.owner == 0 else 1)
    centred = " centred" if doublings and cube.owner is None else ""
    return _Entry(None, f"; Set Pos={xgid_points(board)}/{doublings}{centred}")


def _tags(sitting: Sitting, date: str, more: Mapping[str, str] = {}) -> list[str]:
    options = sitting.terms.options
    on_off = {True: "On", False: "Off"}
    tags = {"Site": "Jumpbar", "Player 1": _name(sitting, 0), "Player 2": _name(sitting, 1)}
    tags |= {name: it.translate(str.maketrans('"[]', "'()")) for name, it in more.items() if it}
    if date:
        tags["EventDate"] = date
    tags["Variation"] = "Backgammon"
    if options.match_length:
        tags["Crawford"] = "On"
    else:
        tags |= {"Jacoby": on_off[options.jacoby], "Beaver": on_off[options.beavers]}
    tags["CubeLimit"] = str(options.cube_cap)
    return [f'; [{name} "{value}"]' for name, value in tags.items()]


def _remarks(game: _WrittenGame, sitting: Sitting, money: Currency) -> Iterator[str]:
    for entry in game.entries:
        if entry.assumed:
            words = f"the roll was not seen, and is only one that makes the play: {entry.text}"
            yield f"; In game {game.number} {words}"
    if ending := _odd_ending(game, sitting, money):
        yield ending


def _odd_ending(game: _WrittenGame, sitting: Sitting, money: Currency) -> str | None:
    result = game.result
    if game.void:
        return f"; In game {game.number} nothing counts: it was voided, and is left out."
    if result and result.ending == "settlement":
        amount, winner = money.write(result.debit_cents), _name(sitting, result.winner)
        return f"; In game {game.number} the players settled: {amount} to {winner}."
    if result and result.ending == "time":
        return f"; In game {game.number} {_name(sitting, 1 - result.winner)} ran out of time."
    if result and result.ending == "ruling":
        return f"; In game {game.number} a supervisor's ruling stands in for the play."
    return None


def _name(sitting: Sitting, player: int) -> str:
    """Readers split the score line at colons, and take a comma to start a rating."""
    name = sitting.names[player].translate(str.maketrans(':,;"[]#', " " * 7))
    return " ".join(name.replace("Game ", "Game_").split()) or f"Player {player + 1}"


def _game_lines(
    game: _WrittenGame, sitting: Sitting, score: list[int], as_played: bool
) -> list[str]:
    left, right = (f"{_name(sitting, player)} : {score[player]}" for player in (0, 1))
    lines = [f" {left:<{_COLUMN_WIDTH + 3}} {right}"]
    result, entries = game.result, _spell_beavers(game.entries)
    if result is None or as_played:
        return lines + _rows(entries)
    if result.ending == "settlement":
        return lines + _rows([] if game.ruled else entries)
    # Readers score a finished game by its play whatever its last line says, and need its rolls.
    if result.ending == "ruling" or not (game.in_turn and entries):
        doubled = result.cube > 1 and not result.automatic
        entries = [_set_up(START, Cube(result.cube, result.winner if doubled else None))]
    if result.ending == "time" and not result.multiplier:
        # GNU Backgammon gives at most three times the cube, so the cube is set to win the match.
        entries.append(_set_up(START, Cube(1 << (result.points - 1).bit_length(), result.winner)))
    wins = f" Wins {result.points} point{'s' * (result.points > 1)}"
    if 0 < sitting.terms.options.match_length <= score[result.winner] + result.points:
        wins += " and the match"
    return [*lines, *_rows(entries), " " * (5 + _COLUMN_WIDTH * result.winner) + wins]


def _spell_beavers(entries: list[_Entry]) -> list[_Entry]:
    """GNU Backgammon takes a beaver by itself at the next roll, even one in the next game.

    So a beaver that is played on has no `Takes`, and one that is not is spelt as a double.
    """
    entries = list(entries)
    for at in reversed(range(len(entries))):
        text = entries[at].text
        answer, after, *_ = [*(entry.text for entry in entries[at + 1 : at + 3]), "", ""]
        if not text.startswith(" Beavers") or answer.startswith(" Raccoons"):
            continue
        if answer == _TAKES and after[:1].isdigit():
            del entries[at + 1]
        else:
            entries[at] = entries[at]._replace(text=text.replace("Beavers", "Doubles"))
    return entries


def _rows(entries: list[_Entry]) -> list[str]:
    rows: list[str] = []
    number, right_is_free = 0, False
    for player, text, *_ in entries:
        if player is None:
            rows.append(text)
        elif player == 1 and right_is_free:
            rows[-1] = f"{rows[-1]:<{_COLUMN_WIDTH + 4}} {text}"
        else:
            number += 1
            rows.append(f"{number:3}) {' ' * _COLUMN_WIDTH * player}{text}")
        right_is_free = player == 0
    return rows
