"""Applies events to a sitting. They are facts, so nothing here judges them."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import asdict, replace

from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, facing, moved
from controller.games.backgammon.clock import after_restart, wound
from controller.games.backgammon.state import (
    BeforeWord,
    Cube,
    Kept,
    LastPlay,
    LastRoll,
    Offer,
    Resignation,
    Settlement,
    Sitting,
    SittingGame,
    SittingLine,
)

_WORDS = (
    e.CubeOffered,
    e.CubeTaken,
    e.CubeDropped,
    e.ResignationOffered,
    e.SettlementOffered,
    e.Declined,
    e.GameEnded,
)
_SAID = ("declared", "resignation", "settlement")
_REOPENED = ("names", "terms", "mode", "sheet", "clock_terms", "clock")


def replay(sitting: Sitting | None, events: Iterable[e.Event]) -> Sitting | None:
    return reduce(evolve, events, sitting)


def last_open(events: Iterable[e.Event]) -> Sitting | None:
    """The sitting as it stands, or as it stood when it was closed."""
    return replay(None, (event for event in events if not isinstance(event, e.SittingClosed)))


def evolve(sitting: Sitting | None, event: e.Event) -> Sitting | None:
    if isinstance(event, e.SittingOpened):
        return Sitting(names=event.names, terms=event.terms, mode=event.mode)
    if isinstance(event, e.SittingReopened):
        kept = {name: getattr(event, name) for name in _REOPENED}
        return Sitting(**kept)
    if sitting is None:
        raise ValueError(f"{event} has no sitting to happen in")
    if sitting.payment_unconfirmed:
        sitting = replace(sitting, payment_unconfirmed=False)
    return None if isinstance(event, e.SittingClosed) else advance(sitting, event)


def restarted(sitting: Sitting | None) -> Sitting | None:
    """After a power cut, nobody knows whether the payment on show was made."""
    if sitting is None:
        return None
    clock = sitting.clock and after_restart(sitting.clock)
    return replace(sitting, payment_unconfirmed=sitting.chips_due, clock=clock)


def advance_all(sitting: Sitting, events: Iterable[e.Event]) -> Sitting:
    return reduce(advance, events, sitting)


def advance(sitting: Sitting, event: e.Event) -> Sitting:
    """Apply an event that neither opens nor closes the sitting."""
    match event:
        case e.ClockSet() | e.ClockRead() | e.ClockAdjusted():
            return _on_the_clock(sitting, event)
        case e.GameStarted(number, crawford):
            board = START if sitting.mode == "moves" else None
            return replace(sitting, game=SittingGame(number=number, board=board, crawford=crawford))
        case e.ModeChosen("cube_and_result") if sitting.game:
            game = _without_board(sitting.game)
            last = sitting.last_roll
            last = last and replace(last, before=_without_board(last.before))
            return replace(
                sitting,
                mode=event.mode,
                game=game,
                last_roll=last,
                earlier_roll=None,
                before_word=None,
            )
        case e.ModeChosen(mode):
            return replace(sitting, mode=mode)
        case e.ResultCorrected():
            return _corrected(sitting, event)
        case e.StakeCorrected(terms=terms, on_show=result):
            return replace(
                sitting, terms=terms, game=sitting.game and replace(sitting.game, result=result)
            )
        case e.DifferencePaid():
            return replace(sitting, difference_cents=None)
    if sitting.game is None:
        raise ValueError(f"{event} has no game to happen in")
    if isinstance(event, e.Undone) and sitting.before_word:
        return _undone(sitting, sitting.before_word)
    return _during_game(_remembering(sitting, sitting.game, event), sitting.game, event)


def _remembering(sitting: Sitting, game: SittingGame, event: e.Event) -> Sitting:
    """Keeps what a word can be undone to, and the play that led to the board."""
    before_word, last_play = None, sitting.last_play
    match event:
        case e.CubeOffered(kind="beaver" | "raccoon"):
            return sitting  # it is one word with the take before it
        case e.GameEnded(result=result) if result.ending == "drop":
            return sitting
        case e.GameEnded(_, result, reason) if reason or result.ending not in _SAID:
            pass  # a ruling, or the end of play or of time
        case _ if isinstance(event, _WORDS):
            before_word = BeforeWord(game, sitting.last_roll, sitting.earlier_roll)
        case e.Played(player, steps):
            last_play = LastPlay(player, steps)
        case e.TakenBack() | e.PositionSet() | e.GamePaid() | e.GameVoided():
            last_play = None
    if before_word is sitting.before_word and last_play is sitting.last_play:
        return sitting
    return replace(sitting, before_word=before_word, last_play=last_play)


def _undone(sitting: Sitting, before: BeforeWord) -> Sitting:
    """A game that began with that word has not begun, unless its clock may have run."""
    game, clock = before.game, sitting.clock
    fresh = game == SittingGame(number=game.number, board=None, crawford=game.crawford)
    sitting = replace(sitting, before_word=None, **asdict(before))
    return replace(sitting, game=None) if fresh and not (clock or before.last_roll) else sitting


def _corrected(sitting: Sitting, event: e.ResultCorrected) -> Sitting:
    sheet = tuple(
        replace(line, result=event.now, corrected=True) if line.game == event.game else line
        for line in sitting.sheet
    )
    owed, more = sitting.difference_cents or (0, 0), event.difference_cents
    return replace(sitting, sheet=sheet, difference_cents=(owed[0] + more[0], owed[1] + more[1]))


def _on_the_clock(sitting: Sitting, event: e.ClockSet | e.ClockRead | e.ClockAdjusted) -> Sitting:
    game = sitting.game
    if isinstance(event, e.ClockSet):
        sitting = replace(sitting, clock_terms=event.terms)
    elif isinstance(event, e.ClockAdjusted) and game and game.result:
        lifted = game.result.ending == "time"
        sitting = replace(sitting, game=replace(game, result=None) if lifted else game)
    return replace(sitting, clock=event.clock)


def _without_board(game: SittingGame) -> SittingGame:
    if game.dice and game.turn is not None:
        game = replace(game, turn=1 - game.turn, dice=None)
    return replace(game, board=None, kept=None)


def _during_game(sitting: Sitting, game: SittingGame, event: e.Event) -> Sitting:
    match event:
        case e.GamePaid() | e.GameVoided():
            result = event.result if isinstance(event, e.GamePaid) else None
            line = SittingLine(event.game, result, game.crawford, centred=game.centred)
            return _between_games(replace(sitting, sheet=(*sitting.sheet, line)))
        case e.TakenBack(to=to) if sitting.last_roll:
            return _taken_back(sitting, sitting.last_roll, to)
        case e.PositionSet():
            return _position_set(sitting, game, event)
        case e.OpeningTied() | e.Rolled():
            sitting = _marked(sitting, LastRoll(event.faces, game))
        case _ if _needs_mark(sitting, game, event):
            sitting = _marked(sitting, LastRoll(None, game))
    return replace(sitting, game=_turn(game, event) or _offer(game, event))


def _between_games(sitting: Sitting) -> Sitting:
    clock, terms = sitting.clock, sitting.clock_terms
    if clock and terms and terms.reserve_s and not sitting.terms.options.match_length:
        clock = wound(terms.delay_s, terms.reserve_s)  # for money, each game has a full reserve
    return replace(sitting, game=None, last_roll=None, earlier_roll=None, clock=clock)


def _marked(sitting: Sitting, mark: LastRoll) -> Sitting:
    return replace(sitting, last_roll=mark, earlier_roll=sitting.last_roll)


def _needs_mark(sitting: Sitting, game: SittingGame, event: e.Event) -> bool:
    """A double or an ending that follows no roll must still be able to be taken back."""
    begins = isinstance(
        event, e.CubeOffered | e.ResignationOffered | e.SettlementOffered | e.GameEnded
    )
    answers = isinstance(event, e.CubeOffered) and event.kind != "double"
    if isinstance(event, e.GameEnded):
        answers = event.result.ending != "declared"
    rolled = sitting.last_roll and sitting.last_roll.faces and game.turn is not None
    return begins and not answers and not rolled


def _taken_back(sitting: Sitting, last: LastRoll, to: e.Back) -> Sitting:
    earlier = sitting.earlier_roll
    if to == "play" and earlier and last.faces:
        game = replace(earlier.before, kept=Kept(last.faces, last.before.cube))
        return replace(sitting, game=game, last_roll=None, earlier_roll=None)
    return replace(sitting, game=last.before, last_roll=earlier, earlier_roll=None)


def _position_set(sitting: Sitting, game: SittingGame, event: e.PositionSet) -> Sitting:
    cube = event.cube
    unrolled = SittingGame(
        number=game.number,
        crawford=game.crawford,
        board=event.board,
        turn=event.turn,
        cube=cube,
        centred=cube.value if cube.owner is None else min(game.centred, cube.value // 2),
        rolls=game.rolls + 1,
    )
    game = replace(unrolled, dice=event.dice, rolls=unrolled.rolls + bool(event.dice))
    last = LastRoll(event.dice, unrolled) if event.dice else None
    return replace(sitting, mode="moves", game=game, last_roll=last, earlier_roll=None)


def _turn(game: SittingGame, event: e.Event) -> SittingGame | None:
    match event:
        case e.OpeningTied(cube=value):
            return replace(game, cube=Cube(value), centred=value, tied=True)
        case e.RollCalled():
            return replace(game, roll_called=True)
        case e.Rolled(player, faces):
            game = replace(game, turn=player, dice=faces, roll_called=False)
            game = replace(game, rolls=game.rolls + 1, tied=False)
            return game if game.board else _without_board(game)
        case e.Played(player, steps) if game.board:
            board = facing(moved(facing(game.board, player), *steps), player)
            return replace(game, board=board, turn=1 - player, dice=None, kept=None)
        case e.GameEnded(result=result):
            return replace(game, result=result, proposal=None)
    return None


def _offer(game: SittingGame, event: e.Event) -> SittingGame:
    match event:
        case e.CubeOffered(player, kind, value):
            if kind == "double" and game.turn is not None:
                game = replace(game, turn=player)  # without moves, some rolls go unrecorded
            return replace(game, offer=Offer(kind, player, value))
        case e.CubeTaken(cube=cube):
            return replace(game, cube=cube, offer=None)
        case e.CubeDropped():
            return replace(game, offer=None)
        case e.ResignationOffered(player, level):
            return replace(game, proposal=Resignation(player, level))
        case e.SettlementOffered(player, amount_cents):
            return replace(game, proposal=Settlement(player, amount_cents))
        case e.Declined():
            return replace(game, proposal=None)
    raise ValueError(f"{event} does not fit game {game.number}")
