"""Follows a recorded game or match from scene to scene, and keeps it as a sitting's events."""

from collections.abc import Iterator
from typing import NamedTuple

from controller.devices.scenes import BoardScene
from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, Board, Level, all_off, facing, level_lost
from controller.games.backgammon.camera.calls import Restart, Standing, Turn
from controller.games.backgammon.camera.cube import CubeWatch, Glimpse
from controller.games.backgammon.camera.follower import Follower
from controller.games.backgammon.camera.habits import (
    opening_in,
    rough_opening_in,
    variant_opening_in,
)
from controller.games.backgammon.camera.seating import Seating
from controller.games.backgammon.camera.throws import Look
from controller.games.backgammon.evolve import advance
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Cube, Ending, Game, Sitting
from controller.games.backgammon.terms import HouseRules, Options, agree_terms
from controller.money.currency import Currency


class Followed(NamedTuple):
    game: int
    player: int
    dice: Roll
    play: str
    position: str  # after it, with the turn passed
    at_s: float


class Unsure(NamedTuple):
    at_s: float
    reason: str


Line = Followed | Unsure


class Recording:
    """Give it each scene in order, and then `finish`. `events` are what `write_mat` takes."""

    def __init__(self, names: tuple[str, str], match_length: int = 0) -> None:
        house = HouseRules()
        terms = agree_terms(
            house.min_stake_cents, Options(match_length=match_length), house, Currency()
        )
        self.events: list[e.Event] = [e.SittingOpened(names, terms, "moves")]
        self.games = 0  # in which a turn was followed
        self._sitting = Sitting(names=names, terms=terms)
        self._follower = Follower(patient=True)
        self._standing: Standing | None = None
        self._start, self._begun, self._ever_laid_out = START, False, False
        self._cube: CubeWatch | None = None
        self._at_s, self._past_the_end = 0.0, False

    def see(self, scene: BoardScene) -> Iterator[Line]:
        if self._past_the_end:
            return
        look, standing = Look(scene), self._standing
        opening = opening_in(look) or (None if self._ever_laid_out else variant_opening_in(look))
        opening = opening or (rough_opening_in(look) if standing is None else None)
        # A game that is dropped in its first turns may end before any of them has been called.
        offered = self._cube and self._cube.offered and self._follower.waiting
        if opening and (standing is None or standing.board != self._start or offered):
            yield from self._end_game(stopped=False)
            if self._sitting.match_won:
                self._past_the_end = True
                yield Unsure(scene.at_s, "The match is over, so what follows is left out.")
                return
            self._lay_out(*opening)
        elif opening and opening[0] != self._follower.seating:
            self._lay_out(*opening)
        self._at_s = scene.at_s
        if self._cube and self._standing:
            self._cube.see(Glimpse(scene.cube, scene.at_s, self._follower.thrown_s))
        self._follower.see(scene)
        yield from self._follow(ended=False)

    def finish(self) -> Iterator[Line]:
        yield from self._end_game(stopped=True)
        if not self._ever_laid_out:
            yield Unsure(0.0, "The opening position is never in view, so play cannot be followed.")

    def _lay_out(self, seating: Seating, board: Board) -> None:
        self._follower.call(None)
        self._follower.begin(seating)
        self._standing, self._start = Standing(board), board
        self._cube = CubeWatch(seating)
        self._begun, self._ever_laid_out = False, True

    def _follow(self, *, ended: bool) -> Iterator[Line]:
        while call := self._follower.call(self._standing, ended=ended):
            if isinstance(call, Turn):
                yield from self._turn(call)
            elif isinstance(call, Restart):
                self._standing = Standing(call.board, call.turn)
                if not call.routine:
                    yield Unsure(call.look.scene.at_s, call.reason)
            self._follower.entered(call, self._standing)

    def _turn(self, turn: Turn) -> Iterator[Line]:
        player, at_s = turn.player, turn.throw.first.scene.at_s
        self._bring_up_to(player)
        yield from self._follow_cube(player, at_s, turn.throw.last.scene.at_s)
        self._enter(e.Rolled(player, turn.faces), e.Played(player, turn.steps))
        dice = max(turn.faces), min(turn.faces)
        position = position_id(facing(turn.board, 1 - player))
        yield Followed(self.games, player, dice, write_steps(turn.steps), position, at_s)
        self._standing = Standing(turn.board, 1 - player)
        if all_off(turn.board[player]):
            self._score(player, "bear_off", level_lost(turn.board[1 - player]))

    def _bring_up_to(self, player: int) -> None:
        """Games and set positions enter the record only once a turn has borne them out."""
        if not self._begun:
            self.games, self._begun = self.games + 1, True
            self._enter(e.GameStarted(self.games, self._sitting.crawford_is_next))
        if self._standing and self._standing.board != self._game.board:
            board, cube = self._standing.board, self._game.cube
            self._enter(e.PositionSet(board, player, cube, None, "The camera lost the play"))

    def _follow_cube(self, player: int, thrown_s: float, played_s: float) -> Iterator[Line]:
        """A cube that has crossed to the opponent by the time he throws is his double, taken."""
        if self._cube and self._cube.was_lost_before(thrown_s):
            yield Unsure(thrown_s, "The cube is out of sight, so a double may be missed.")
        for taker in self._cube.takers(player, thrown_s, played_s) if self._cube else ():
            game = self._game
            if taker == game.cube.owner:
                continue
            if game.crawford or game.turn is None:
                yield Unsure(thrown_s, "The cube has moved, though nobody may double.")
                continue
            cube = Cube(2 * game.cube.value, taker)
            if taker == player:
                yield Unsure(thrown_s, "The cube changed hands at a moment that was not seen.")
                self._enter(e.PositionSet(game.board or START, player, cube, None, "The cube"))
            else:
                self._enter(e.CubeOffered(player, "double", cube.value), e.CubeTaken(taker, cube))

    def _end_game(self, *, stopped: bool) -> Iterator[Line]:
        yield from self._follow(ended=True)
        standing, question = self._standing, self._follower.question
        if standing is None or (not self._begun and not self._follower.waiting):
            return
        if not stopped and self._was_dropped(standing):
            return
        if stopped and self._cube and self._cube.offered:
            yield Unsure(self._at_s, "The video stops with the cube on offer, and no answer.")
        just_thrown = self._follower.waiting == 1 and self._follower.last_saw(standing.board)
        if stopped and self._follower.waiting and not just_thrown:
            yield Unsure(self._at_s, question.words if question else "The last play is not final.")
        elif not stopped and self._begun:
            yield Unsure(
                self._at_s, f"Game {self.games} was given up, and its result is not known."
            )
        self._standing = None

    def _was_dropped(self, standing: Standing) -> bool:
        """The cube was put on the field, and the checkers were then laid out again."""
        if not (self._cube and self._begun and standing.turn is not None):
            return False
        player, game = standing.turn, self._game
        may_double = not game.crawford and game.cube.owner in (None, player)
        if not (self._cube.offered and may_double):
            return False
        self._enter(e.CubeOffered(player, "double", 2 * game.cube.value), e.CubeDropped(1 - player))
        self._score(player, "drop", "single")
        return True

    def _score(self, winner: int, ending: Ending, level: Level) -> None:
        result = score_game(self._sitting, winner, ending, level, self._game.cube)
        self._enter(e.GameEnded(self.games, result), e.GamePaid(self.games, result))
        self._standing = None

    def _enter(self, *events: e.Event) -> None:
        for event in events:
            self._sitting = advance(self._sitting, event)
        self.events += events

    @property
    def _game(self) -> Game:
        if self._sitting.game is None:
            raise ValueError("no game is being followed")
        return self._sitting.game
