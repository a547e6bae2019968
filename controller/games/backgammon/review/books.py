"""What was tapped at a silent sitting's table, as the first things said of its recording."""

from collections.abc import Iterable, Iterator

import msgspec

from controller.devices.scenes import BoardScene
from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.camera.said import Said, SaidCube, SaidResult
from controller.games.backgammon.camera.sitting import SittingBooks
from controller.games.backgammon.review.sheet import (
    Corrections,
    MatchDetails,
    ReviewRow,
    ReviewSheet,
)
from controller.games.backgammon.state import Cube
from controller.refusal import Refused

Dated = tuple[float, SittingBooks]


def as_tapped(film: FollowedFilm, scenes: Iterable[BoardScene]) -> Corrections:
    """People tap early and late, so each tap goes to the nearest turn that it can belong to."""
    games: dict[int, list[Dated]] = {}
    for scene in (it for it in scenes if it.books):
        try:
            books = msgspec.json.decode(scene.books, type=SittingBooks)
        except msgspec.DecodeError:
            raise Refused(f"The recording is damaged at {scene.at_s:.0f} s.") from None
        games.setdefault(books.game, []).append((scene.at_s, books))
    if not games:
        return Corrections()
    turns = [it for it in ReviewSheet(film, Corrections()).rows if it.kind == "turn"]
    said = (it for game in games.values() for it in (*_doubles(game, turns), *_end(game, turns)))
    return Corrections(MatchDetails(books.names, books.match_length), tuple(said))


def _doubles(game: list[Dated], turns: list[ReviewRow]) -> Iterator[Said]:
    standing: list[tuple[float, Cube]] = []  # each that was not taken back, as it first stood
    for at_s, books in game:
        standing = [it for it in standing if it[1].value < books.cube.value or it[1] == books.cube]
        if not standing or standing[-1][1] != books.cube:
            standing.append((at_s, books.cube))
    values = [1, *(cube.value for _, cube in standing)]
    for value, (at_s, cube) in zip(values, standing, strict=False):
        doublers = (it for it in turns if cube.owner not in (None, it.player))
        if turn := min(doublers, key=lambda it: abs(it.at_s - at_s), default=None):
            yield SaidCube(turn.at_s, "beaver" if cube.value > 2 * value else "take", turn.nth)


def _end(game: list[Dated], turns: list[ReviewRow]) -> Iterator[Said]:
    result, lasts = game[-1][1].result, {it.game: it for it in turns}.values()
    if result and result.ending != "settlement" and lasts:
        at_s = next(at_s for at_s, books in game if books.result)
        last = min(lasts, key=lambda it: abs(it.to_s - at_s))
        ending = "declared" if result.ending in ("ruling", "time") else result.ending
        yield SaidResult(last.to_s, result.winner, ending, result.level)
