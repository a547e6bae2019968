"""Writes down what was settled of a recording: its turns, its doubts, and a sitting's events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon import events as e
from controller.games.backgammon.board import (
    MULTIPLIER,
    START,
    Board,
    Level,
    Step,
    all_off,
    facing,
    level_lost,
    pips,
    worst_level,
)
from controller.games.backgammon.camera.film import FilmEnd, Settled
from controller.games.backgammon.camera.history import (
    BoardThrow,
    CubeMove,
    FollowedTurn,
    Gap,
    NewGame,
    SkippedThrow,
)
from controller.games.backgammon.camera.said import Said, SaidCube, SaidResult, SaidScore, SaidTurn
from controller.games.backgammon.camera.turns import SHORT_PILE, endings, name_roll
from controller.games.backgammon.evolve import advance
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import write_play, write_steps
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Cube, Ending, Sitting, SittingGame, SittingLine
from controller.games.backgammon.terms import HouseRules, Options, agree_terms
from controller.money.currency import Currency

SAME_TIME_S = 0.01

_MISSING = {
    "unclear": "A play could not be seen for certain, so turns are missing.",
    "pile": f"{SHORT_PILE} This turn is missing.",
    "missed": "The board changed unseen, so turns are missing.",
    "joined": "The game had begun, so its first turns are missing.",
}


class TurnLine(NamedTuple):
    game: int
    player: int
    dice: Roll | None  # the higher first; None if it was neither seen nor settled by its play
    play: str
    position: str  # after it, with the turn passed
    at_s: float  # of the throw
    to_s: float  # when the play was final
    before: Board
    after: Board
    steps: tuple[Step, ...]
    said: bool  # a person vouched for it
    seen: bool  # its dice were


class LikelyAnswer(NamedTuple):
    label: str
    said: tuple[Said, ...]


class DoubtLine(NamedTuple):
    kind: Literal["gap", "illegal", "dice", "cube", "result", "film"]
    game: int
    at_s: float
    reason: str
    to_s: float | None = None  # only where turns are missing
    answers: tuple[LikelyAnswer, ...] = ()
    before: Board | None = None
    after: Board | None = None  # from which play goes on
    turn: int | None = None  # who was to throw at `at_s`


RecordLine = TurnLine | DoubtLine


class Recording:
    """`events` are what `write_mat` takes. Of `said`, what needs no search counts here."""

    def __init__(
        self, names: tuple[str, str], match_length: int = 0, said: Sequence[Said] = ()
    ) -> None:
        house = HouseRules()
        terms = agree_terms(
            house.min_stake_cents, Options(match_length=match_length), house, Currency()
        )
        self.events: list[e.Event] = [e.SittingOpened(names, terms, "moves")]
        self.games = 0  # in which a turn was followed
        self.scores: dict[int, tuple[int, int]] = {}  # as each game began
        self.cut_short: set[int] = set()  # the games whose last turns `events` lack
        self.unfinished: DoubtLine | None = None  # no fault, since a video may stop in mid game
        self._scores = sorted((it for it in said if isinstance(it, SaidScore)), key=_time_of)
        self._sitting = Sitting(names=names, terms=terms)
        self._cubes = [it for it in said if isinstance(it, SaidCube)]
        self._results = [it for it in said if isinstance(it, SaidResult)]
        self._unfilmed = [it for it in said if isinstance(it, SaidTurn) and it.unfilmed]
        self._board: Board | None = None  # None between games
        self._turn: int | None = None
        self._gap: Gap | None = None  # a position enters the record once a turn has followed it
        self._last: FollowedTurn | None = None  # that the film has
        self._cube_moves: list[CubeMove] = []
        self._begun = self._found = self._past_the_end = False
        self._begun_s = self._thrown_s = -1.0
        self._nth = 0  # of the throws at `_thrown_s`

    def take(self, settled: Iterable[Settled]) -> Iterator[RecordLine]:
        for event in settled:
            if self._sitting.match_won and not isinstance(event, FilmEnd | CubeMove):
                if isinstance(event, FollowedTurn) and not self._past_the_end:
                    self._past_the_end = True
                    words = "The match is over, so what follows is left out."
                    yield self._doubt("film", event.throw.when.at_s, words)
                continue
            match event:
                case NewGame():
                    yield from self._take_unfilmed(event.when.at_s)
                    yield from self._end_game(event)
                    self._board, self._found, self._begun_s = event.board, True, event.when.at_s
                case FilmEnd():
                    yield from self._take_unfilmed(event.when.at_s)
                    yield from self._end_film(event)
                case Gap():
                    self._widen_gap(event)
                case SkippedThrow() if not self._gap:
                    self._turn = event.turn
                case CubeMove():
                    self._cube_moves.append(event)
                case FollowedTurn():
                    yield from self._take_turn(event)
                    self._last = event

    def _widen_gap(self, gap: Gap) -> None:
        earlier = self._gap if self._gap and self._gap.cause != "said" else None
        if earlier and gap.cause != "said":
            gap = gap._replace(since=earlier.since, likely=(), cause="missed")
        self._gap = gap if self._board or gap.cause == "said" else gap._replace(cause="joined")

    def _take_turn(self, turn: FollowedTurn) -> Iterator[RecordLine]:
        player, throw, gap = turn.player, turn.throw, self._gap
        if gap and gap.cause != "said" and not (throw.dice or throw.said):
            # The position before it may have been only half way through a play.
            self._widen_gap(Gap(turn.when, turn.board, turn.turn, "missed", throw.when))
            return
        if not self._begun:
            self._begin_game(throw.when.at_s)
        yield from self._close_gap()
        before = self._board or START
        if before != self._game.board or self._game.turn not in (None, player):
            self._enter(
                e.PositionSet(before, player, self._game.cube, None, "The camera lost play")
            )
        yield from self._turn_cube(player, throw.when.at_s)
        dice = turn.dice and (turn.dice[1], turn.dice[0])
        if dice:
            faces = (dice[1], dice[0]) if throw.opening and player else dice
            self._enter(e.Rolled(player, faces), e.Played(player, turn.steps))
            self.cut_short.discard(self.games)
        position, at_s = position_id(facing(turn.board, turn.turn)), throw.when.at_s
        play = write_steps(turn.steps) if dice else write_play(turn.steps)
        span = at_s, turn.when.at_s, before, turn.board, turn.steps
        yield TurnLine(
            self.games, player, dice, play, position, *span, throw.said, bool(throw.dice)
        )
        if not dice:
            self.cut_short.add(self.games)
            answers = tuple(_answer([turn._replace(ways=(way,))]) for way in turn.ways)
            yield self._doubt("dice", at_s, "The roll was not seen.", answers)._replace(turn=player)
        self._board, self._turn, self._thrown_s = turn.board, turn.turn, at_s
        if all_off(turn.board[player]):
            level = level_lost(turn.board[1 - player])
            said = self._said_result(turn.when.at_s)
            if said and (said.winner, said.level) != (player, level):
                self._score(said.winner, "ruling", said.level)
            else:
                self._score(player, "bear_off", level)
            self._begun_s = turn.when.at_s + SAME_TIME_S

    def _take_unfilmed(self, until_s: float) -> Iterator[RecordLine]:
        """They end at the first that a change to an earlier turn has made impossible."""
        gap, self._gap, since_s = self._gap, None, self._thrown_s
        for said in (it for it in self._unfilmed if since_s <= it.at_s <= until_s):
            if not (self._begun and self._last and self._board and said.player == self._turn):
                break
            when = self._last.when._replace(at_s=said.at_s)
            throw = BoardThrow(when, said=True, roll=said.dice, play=said.play)
            if not (turns := endings(self._board, said.player, throw).turns):
                break
            after, _, ways = turns[0]
            yield from self._take_turn(
                FollowedTurn(when, said.player, after, throw, ways, self._last.seating)
            )
            gap = gap._replace(likely=()) if self._begun and gap and gap.board != after else None
        self._gap = gap

    def _begin_game(self, at_s: float) -> None:
        self.games, self._begun, self._found = self.games + 1, True, True
        while self._scores and self._scores[0].at_s <= at_s:
            self._sitting = _at_score(self._sitting, self._scores.pop(0))
        self.scores[self.games] = self._sitting.score
        self._enter(e.GameStarted(self.games, self._sitting.crawford_is_next))

    def _close_gap(self) -> Iterator[DoubtLine]:
        gap, self._gap = self._gap, None
        if gap is None:
            return
        if gap.cause != "said":
            answers, faces = tuple(map(_answer, gap.likely)), gap.throw and gap.throw.faces
            if gap.cause == "illegal" and faces:
                words = f"That is not a legal play of {name_roll(faces)}, so its turn is missing."
                doubt = self._doubt("illegal", gap.since.at_s, words, answers)
            else:
                words = _MISSING.get(gap.cause, _MISSING["unclear"])
                doubt = self._doubt("gap", gap.since.at_s, words, answers)
            yield doubt._replace(to_s=gap.when.at_s, after=gap.board)
        self._board, self._turn = gap.board or self._board, gap.turn

    def _turn_cube(self, player: int, at_s: float) -> Iterator[DoubtLine]:
        """A cube that has crossed to the opponent by the time he throws is his double, taken."""
        moves, self._cube_moves = self._cube_moves, []
        self._nth = self._nth + 1 if at_s == self._thrown_s else 0
        since_s = at_s - 2 * SAME_TIME_S if self._nth else self._thrown_s
        then = (it for it in self._cubes if since_s < it.at_s - SAME_TIME_S <= at_s)
        said = [it for it in then if it.nth == self._nth]
        if said:
            if said[-1].answer != "none" and self._may_double(player):
                self._double(player, beaver=said[-1].answer == "beaver")
            return
        answers = tuple(
            LikelyAnswer(label, (SaidCube(at_s, answer, self._nth),))
            for label, answer in _CUBE_ANSWERS[: 3 if self._may_double(player) else 1]
        )
        for move in moves:
            game, words = self._game, ""
            if move.taker is None:
                words = "The cube is out of sight, so a double may be missed."
            elif move.taker == game.cube.owner:
                continue
            elif game.crawford or game.turn is None:
                words = "The cube has moved, though nobody may double."
            elif move.taker == player:
                words = "The cube changed hands at a moment that was not seen."
                cube = Cube(2 * game.cube.value, player)
                self._enter(e.PositionSet(game.board or START, player, cube, None, "The cube"))
            else:
                beaver = move.turned and not self._sitting.terms.options.match_length
                words = "The cube was turned again, which is taken for a beaver." * beaver
                self._double(player, beaver=beaver)
            if words:
                yield self._doubt("cube", at_s, words, answers)

    def _may_double(self, player: int) -> bool:
        game = self._game
        return not game.crawford and game.turn is not None and game.cube.owner in (None, player)

    def _double(self, player: int, *, beaver: bool) -> None:
        taker, value = 1 - player, 2 * self._game.cube.value
        self._enter(e.CubeOffered(player, "double", value), e.CubeTaken(taker, Cube(value, taker)))
        if beaver:
            offer = e.CubeOffered(taker, "beaver", 2 * value)
            self._enter(offer, e.CubeTaken(player, Cube(2 * value, taker)))

    def _end_film(self, end: FilmEnd) -> Iterator[DoubtLine]:
        at_s = end.when.at_s
        if not self._found:
            yield self._doubt("film", 0.0, "No turn could be followed from any clear position.")
        elif not self._sitting.match_won:
            if end.unplayed and self._board and not (self._gap or self._said_result(at_s)):
                yield self._doubt("film", end.unplayed.at_s, "The last play is not final.")
            yield from self._end_game(end)

    def _end_game(self, end: NewGame | FilmEnd) -> Iterator[DoubtLine]:
        at_s, said = end.when.at_s, self._said_result(end.when.at_s)
        given_up = said and said.ending in ("resignation", "drop")
        # Checkers that are being laid out again make positions too, but nobody throws.
        if self._gap and not given_up and (self._gap.throw or isinstance(end, FilmEnd)):
            if self._begun:
                self.cut_short.add(self.games)
            yield from self._close_gap()
        if self._begun and said:
            if said.ending == "bear_off" and self.games not in self.cut_short:
                self.cut_short.add(self.games)
                words = f"Game {self.games} was borne off, but its last turns are missing."
                yield self._doubt("result", at_s, words, self._results_from(at_s))
            self._end_by_word(said.winner, said.ending, said.level)
        elif self._begun and isinstance(end, FilmEnd):
            if end.cube_offered:
                words = "The video stops with the cube on offer, and no answer."
                yield self._doubt("result", at_s, words, self._results_from(at_s))
            else:
                words = f"The video stops before game {self.games} has a result."
                self.unfinished = self._doubt("result", at_s, words, self._results_from(at_s))
        elif self._begun:
            if end.cube_offered and self._turn is not None and self._may_double(self._turn):
                self._end_by_word(self._turn, "drop", "single")
            else:
                words = f"Game {self.games} was given up, and its result is not known."
                yield self._doubt("result", at_s, words, self._results_from(at_s))
        self._board = self._turn = self._gap = None
        self._begun, self._cube_moves = False, []

    def _said_result(self, until_s: float) -> SaidResult | None:
        said = [it for it in self._results if self._begun_s < it.at_s - SAME_TIME_S <= until_s]
        return said[-1] if said else None

    def _results_from(self, at_s: float) -> tuple[LikelyAnswer, ...]:
        """The resignations that the board allows, his who is behind first; and a drop."""
        board, names = self._board or START, self._sitting.names
        answers = tuple(
            LikelyAnswer(
                f"{names[loser]} resigns a {level}",
                (SaidResult(at_s, 1 - loser, "resignation", level),),
            )
            for loser in sorted((0, 1), key=lambda it: -pips(board[it]))
            for level, times in MULTIPLIER.items()
            if times <= MULTIPLIER[worst_level(*facing(board, loser))]
        )
        if (turn := self._turn) is None or not self._may_double(turn):
            return answers
        words = f"{names[turn]} doubles, and {names[1 - turn]} drops"
        return *answers, LikelyAnswer(words, (SaidResult(at_s, turn, "drop"),))

    def _end_by_word(self, winner: int, ending: Ending, level: Level) -> None:
        if ending == "drop":
            if self._may_double(winner):
                offer = e.CubeOffered(winner, "double", 2 * self._game.cube.value)
                self._enter(offer, e.CubeDropped(1 - winner))
            level = "single"
        self._score(winner, ending, level)

    def _score(self, winner: int, ending: Ending, level: Level) -> None:
        result = score_game(self._sitting, winner, ending, level, self._game.cube)
        self._enter(e.GameEnded(self.games, result), e.GamePaid(self.games, result))
        self._board, self._turn, self._begun = None, None, False

    def _doubt(
        self,
        kind: Literal["gap", "illegal", "dice", "cube", "result", "film"],
        at_s: float,
        reason: str,
        answers: tuple[LikelyAnswer, ...] = (),
    ) -> DoubtLine:
        return DoubtLine(
            kind, self.games, at_s, reason, None, answers, self._board, None, self._turn
        )

    def _enter(self, *events: e.Event) -> None:
        for event in events:
            self._sitting = advance(self._sitting, event)
        self.events += events

    @property
    def _game(self) -> SittingGame:
        if self._sitting.game is None:
            raise ValueError("no game is being followed")
        return self._sitting.game


_CUBE_ANSWERS: list[tuple[str, Literal["none", "take", "beaver"]]] = [
    ("Nobody doubled", "none"),
    ("Doubled and taken", "take"),
    ("Doubled and beavered", "beaver"),
]


def on_a_clock(at_s: float) -> str:
    return "{}:{:02}".format(*divmod(int(at_s), 60))


def _time_of(said: Said) -> float:
    return said.at_s


def _at_score(sitting: Sitting, said: SaidScore) -> Sitting:
    """Each player's points as one win. The next is the Crawford game if the leader's came last."""
    order = sorted((0, 1), key=said.score.__getitem__, reverse=said.crawford_past)
    wins = (score_game(sitting, it, "declared", "single", Cube(said.score[it])) for it in order)
    return replace(sitting, sheet=tuple(SittingLine(0, it) for it in wins))


def _answer(turns: Sequence[FollowedTurn]) -> LikelyAnswer:
    words = (f"{name_roll(it.dice)}: {write_play(it.steps) or 'no move'}" for it in turns)
    said = (SaidTurn(it.throw.when.at_s, it.player, it.dice, write_steps(it.steps)) for it in turns)
    return LikelyAnswer(", then ".join(words), tuple(said))
