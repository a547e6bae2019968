"""Writes a sitting's events as a Jellyfish .mat file, laid out as GNU Backgammon writes one."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, Board, Step
from controller.games.backgammon.evolve import evolve
from controller.games.backgammon.ids import xgid_points
from controller.games.backgammon.state import Cube, Game, Result, Sitting
from controller.money.amounts import as_money
from controller.refusal import Refused

_COLUMN_WIDTH = 28
_UNRECORDED = "???"
_TAKES = " Takes"

# A cell in a player's column, or with no player a line of its own.
_Entry = tuple[int | None, str]


@dataclass
class _Game:
    number: int
    entries: list[_Entry] = field(default_factory=list)
    marks: list[int] = field(default_factory=list)  # how many entries stood before each roll
    in_turn: bool = True  # False once the cube is turned with no roll to show whose turn it was
    result: Result | None = None
    void: bool = False


def write_mat(
    events: Iterable[e.Event], game: int | None = None, date: str = "", *, as_played: bool = False
) -> str:
    """The whole sitting or one game of it, with its corrections. `date` is like 2026.01.31.

    `as_played` keeps the moves of a game whose result was ruled, though they give another.
    """
    sitting, games = _gather(events)
    if game is not None and not 1 <= game <= len(games):
        raise Refused(f"There is no game {game}; the sitting has {len(games)}.")
    if not games:
        raise Refused("No game has been played in the sitting.")
    chosen = [each for each in games if game in (None, each.number)]
    # Remarks go at the top, where every reader passes over them.
    lines = [*_tags(sitting, date), *filter(None, (_remark(each, sitting) for each in chosen))]
    lines += ["", f" {sitting.terms.options.match_length} point match"]
    score = [0, 0]
    for each in games:
        if game in (None, each.number) and not each.void:
            lines += ["", *_game_lines(each, sitting, score, as_played)]
        if each.result:
            score[each.result.winner] += each.result.points
    return "\n".join(line.rstrip() for line in lines) + "\n"


def write_games(sittings: Iterable[Iterable[e.Event]], date: str, *, as_played: bool) -> str:
    """Money games whose players change from one to the next, each given as a sitting of its own."""
    games = [(sitting, game) for sitting, each in map(_gather, sittings) for game in each]
    if not games:
        raise Refused("No game has been played.")
    lines = [tag for tag in _tags(games[0][0], date) if not tag.startswith("; [Player")]
    lines += [*filter(None, (_remark(game, sitting) for sitting, game in games))]
    lines += ["", " 0 point match"]
    for sitting, game in games:
        lines += ["", *_game_lines(game, sitting, [0, 0], as_played)]
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _gather(events: Iterable[e.Event]) -> tuple[Sitting, list[_Game]]:
    sitting: Sitting | None = None
    games: list[_Game] = []
    for event in events:
        before = sitting
        if not isinstance(event, e.SittingClosed):
            sitting = evolve(sitting, event)
        if isinstance(event, e.GameStarted):
            games.append(_Game(event.game))
        elif games and before and sitting:
            _mark(games[-1], event, before, sitting)
            _enter(games, event, sitting)
    if sitting is None:
        raise Refused("There is no such sitting.")
    return sitting, games


def _enter(games: list[_Game], event: e.Event, after: Sitting) -> None:
    match event:
        case e.GameVoided(number):
            games[number - 1].result, games[number - 1].void = None, True
        case e.ResultCorrected(game=number, now=result):
            games[number - 1].result, games[number - 1].void = result, result is None
        case _ if after.game:
            games[-1].result = after.game.result
            _note(games[-1], event, after.game)


def _mark(game: _Game, event: e.Event, before: Sitting, after: Sitting) -> None:
    """Follow the points that the rules can take the game back to."""
    if isinstance(event, e.TakenBack):
        if event.to == "play":
            game.marks.pop()
        del game.entries[game.marks.pop() :]
    elif after.last_roll not in (None, before.last_roll) and not isinstance(event, e.ModeChosen):
        game.marks.append(len(game.entries))
    if isinstance(event, e.CubeOffered) and event.kind == "double" and before.game:
        game.in_turn &= before.game.turn == event.player


def _note(game: _Game, event: e.Event, after: Game) -> None:
    entries = game.entries
    match event:
        case e.OpeningTied() | e.Rolled():
            entries += _roll_entries(event, after, opening=not entries)
        case e.Played(player, steps):
            entries[-1] = player, entries[-1][1].replace(_UNRECORDED, _moves(steps))
        case e.CubeOffered(player, kind, value):
            if kind != "double":
                entries.pop()  # the take that it implies
            entries.append((player, f" {kind.title()}s => {value}"))
        case e.CubeTaken(player) | e.CubeDropped(player):
            entries.append((player, _TAKES if isinstance(event, e.CubeTaken) else " Drops"))
        case e.PositionSet(board, turn, cube, dice):
            if entries and entries[-1][1].endswith(_UNRECORDED) and dice:
                entries.pop()
            entries.append(_set_up(board, cube))
            game.marks = [len(entries)] if dice else []
            entries += [_unplayed(turn, dice)] if dice else []


def _roll_entries(event: e.OpeningTied | e.Rolled, game: Game, opening: bool) -> list[_Entry]:
    if isinstance(event, e.OpeningTied):
        return []
    # The format has no automatic doubles, but a set-up line can turn the cube.
    automatic = [_set_up(START, game.cube)] if opening and game.cube.value > 1 else []
    return [*automatic, _unplayed(event.player, event.faces)]


def _unplayed(player: int, faces: Roll) -> _Entry:
    return player, f"{max(faces)}{min(faces)}: {_UNRECORDED}"


def _moves(steps: Iterable[Step]) -> str:
    return " ".join(f"{start}/{end}{'*' * hit}" for start, end, hit in steps)


def _set_up(board: Board, cube: Cube) -> _Entry:
    doublings = (cube.value.bit_length() - 1) * (-1 if cube.owner == 0 else 1)
    centred = " centred" if doublings and cube.owner is None else ""
    return None, f"; Set Pos={xgid_points(board)}/{doublings}{centred}"


def _tags(sitting: Sitting, date: str) -> list[str]:
    options = sitting.terms.options
    on_off = {True: "On", False: "Off"}
    tags = {"Site": "Jumpbar", "Player 1": _name(sitting, 0), "Player 2": _name(sitting, 1)}
    if date:
        tags["EventDate"] = date
    tags["Variation"] = "Backgammon"
    if options.match_length:
        tags["Crawford"] = "On"
    else:
        tags |= {"Jacoby": on_off[options.jacoby], "Beaver": on_off[options.beavers]}
    tags["CubeLimit"] = str(options.cube_cap)
    return [f'; [{name} "{value}"]' for name, value in tags.items()]


def _remark(game: _Game, sitting: Sitting) -> str | None:
    result = game.result
    if game.void:
        return f"; In game {game.number} nothing counts: it was voided, and is left out."
    if result and result.ending == "settlement":
        amount, winner = as_money(result.debit_cents), _name(sitting, result.winner)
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


def _game_lines(game: _Game, sitting: Sitting, score: list[int], as_played: bool) -> list[str]:
    left, right = (f"{_name(sitting, player)} : {score[player]}" for player in (0, 1))
    lines = [f" Game {game.number}", f" {left:<{_COLUMN_WIDTH + 3}} {right}"]
    result, entries = game.result, _spell_beavers(game.entries)
    if result is None or result.ending == "settlement" or as_played:
        return lines + _rows(entries)
    # Readers score a finished game by its play whatever its last line says, and need its rolls.
    if result.ending == "ruling" or not (game.in_turn and entries):
        doubled = result.cube > 1 and not result.automatic
        entries = [_set_up(START, Cube(result.cube, result.winner if doubled else None))]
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
        player, text = entries[at]
        answer, after = (text for _, text in [*entries[at + 1 :], (None, ""), (None, "")][:2])
        if not text.startswith(" Beavers") or answer.startswith(" Raccoons"):
            continue
        if answer == _TAKES and after[:1].isdigit():
            del entries[at + 1]
        else:
            entries[at] = player, text.replace("Beavers", "Doubles")
    return entries


def _rows(entries: list[_Entry]) -> list[str]:
    rows: list[str] = []
    number, right_is_free = 0, False
    for player, text in entries:
        if player is None:
            rows.append(text)
        elif player == 1 and right_is_free:
            rows[-1] = f"{rows[-1]:<{_COLUMN_WIDTH + 4}} {text}"
        else:
            number += 1
            rows.append(f"{number:3}) {' ' * _COLUMN_WIDTH * player}{text}")
        right_is_free = player == 0
    return rows
