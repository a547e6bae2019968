"""A supervisor's rulings on positions, results and closed sittings. Each adds to the record."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.games.backgammon import commands as c
from controller.games.backgammon import events as e
from controller.games.backgammon.board import all_off
from controller.games.backgammon.cube import offer_up_to
from controller.games.backgammon.evolve import advance, last_open
from controller.games.backgammon.ids import parse_id
from controller.games.backgammon.stakes import restaked, score_ruling, score_settlement
from controller.games.backgammon.state import Cube, Result, Sitting, SittingGame, SittingLine
from controller.games.backgammon.terms import HouseRules, Terms, agree_terms, check_cube
from controller.games.backgammon.turns import start_game
from controller.messages import Message, check_text
from controller.money.currency import Currency
from controller.refusal import Refused


def set_position(sitting: Sitting, command: c.SetPosition) -> list[e.Event]:
    if sitting.game is None:
        started = start_game(sitting)
        return [started, *set_position(advance(sitting, started), command)]
    game = sitting.game
    turn = (game.turn or 0) if command.turn is None else command.turn
    setup = parse_id(command.position, turn)
    if command.turn not in (None, setup.turn):
        raise Refused(f"That ID has {sitting.names[setup.turn]} on roll.")
    if any(map(all_off, setup.board)):
        raise Refused("In that position the game is already over.")
    if setup.cube is None and game.offer:
        raise Refused("A double is on offer: have it answered first, or give an XGID.")
    if setup.cube is None:
        cube, dice = game.cube, game.dice if setup.turn == game.turn else None
    else:
        cube, dice = setup.cube, setup.dice
    _check_cube(sitting, game, cube)
    position_set = e.PositionSet(setup.board, setup.turn, cube, dice, _given(command.reason))
    if setup.offer:
        return [position_set, *offer_up_to(advance(sitting, position_set), setup.offer)]
    # A player who has thrown may have seen the dice, so he does not get the cube back.
    has_thrown = game.roll_called and setup.turn == game.turn and dice is None
    return [position_set, e.RollCalled(setup.turn)] if has_thrown else [position_set]


def _check_cube(sitting: Sitting, game: SittingGame, cube: Cube) -> None:
    check_cube("The cube", cube.value, sitting.terms.options.cube_cap)
    if game.crawford and cube.value > 1:
        raise Refused("The cube stays at 1 in the Crawford game.")
    if cube.value == 1 and cube.owner is not None:
        raise Refused("A cube at 1 has no owner.")


def void_game(sitting: Sitting, command: c.VoidGame) -> list[e.Event]:
    if sitting.game and sitting.game.number == command.game:
        return [e.GameVoided(command.game, _given(command.reason))]
    return [_correction(sitting, command.game, None, command.reason)]


def correct_result(sitting: Sitting, command: c.CorrectResult) -> list[e.Event]:
    game = _ended_game(sitting, command.game)
    check_cube("The cube", command.cube, sitting.terms.options.cube_cap)
    before = sitting.before_game(command.game)
    if before.match_won:
        raise Refused(f"The match was won before game {command.game}.")
    if before.crawford_is_next and command.cube > 1:
        raise Refused("The cube stays at 1 in the Crawford game.")
    doubled = command.cube > game.centred if command.doubled is None else command.doubled
    result = score_ruling(before, command.winner, command.level, command.cube, doubled)
    return [_overruled(sitting, command.game, result, command.reason)]


def correct_settlement(sitting: Sitting, command: c.CorrectSettlement) -> list[e.Event]:
    game = _ended_game(sitting, command.game)
    cube = (
        game.cube if isinstance(game, SittingGame) else Cube(game.result.cube if game.result else 1)
    )
    result = score_settlement(sitting.terms, command.winner, cube, command.amount_cents)
    return [_overruled(sitting, command.game, result, command.reason)]


def correct_stake(
    sitting: Sitting, command: c.CorrectStake, house: HouseRules, money: Currency
) -> list[e.Event]:
    terms = corrected_terms(sitting.terms, command.stake_cents, house, money)
    now = replace(sitting, terms=terms)
    unpaid = sitting.game.result if sitting.game else None
    on_show = unpaid and restaked(now, unpaid)
    reason = _given(command.reason)
    events: list[e.Event] = [e.StakeCorrected(sitting.terms.stake_cents, terms, on_show, reason)]
    for line in sitting.sheet:
        result = line.result and restaked(now.before_game(line.game), line.result)
        if result != line.result:
            events.append(_corrected(sitting, line, result, ""))
    return events


def corrected_terms(terms: Terms, stake_cents: int, house: HouseRules, money: Currency) -> Terms:
    if stake_cents == terms.stake_cents:
        raise Refused("That is the stake as it stands.")
    agree_terms(stake_cents, terms.options, house, money)  # for its refusals
    return replace(terms, stake_cents=stake_cents)


def reopen(command: c.ReopenSitting, past: Sequence[Message]) -> list[e.Event]:
    closed = last_open(event for event in past if isinstance(event, e.Event))
    if closed is None:
        raise Refused(f"There is no sitting {command.sitting}.")
    as_closed = closed.names, closed.terms, closed.mode, closed.sheet
    clock = closed.clock_terms, closed.clock
    return [e.SittingReopened(command.sitting, *as_closed, *clock, _given(command.reason))]


def _ended_game(sitting: Sitting, number: int) -> SittingGame | SittingLine:
    if sitting.game and sitting.game.number == number:
        if sitting.game.result is None:
            raise Refused(f"Game {number} has no result yet.")
        return sitting.game
    return _paid_game(sitting, number)


def _paid_game(sitting: Sitting, number: int) -> SittingLine:
    if not 1 <= number <= len(sitting.sheet):
        raise Refused(f"Game {number} is not on the score sheet.")
    if sitting.game:
        raise Refused("A paid game is corrected between games. Finish or void this one first.")
    if sitting.difference_cents is not None:
        raise Refused("Confirm the payment of the last correction first.")
    if sitting.terms.options.match_length and any(line.result for line in sitting.sheet[number:]):
        raise Refused("Later games of the match were played to that score. Void them first.")
    return sitting.sheet[number - 1]


def _overruled(sitting: Sitting, game: int, result: Result, reason: str) -> e.Event:
    if sitting.game:
        return e.GameEnded(game, result, _given(reason), sitting.names)
    return _correction(sitting, game, result, reason)


def _correction(sitting: Sitting, game: int, now: Result | None, reason: str) -> e.Event:
    line = _paid_game(sitting, game)
    if line.result is None and now is None:
        raise Refused(f"Game {game} is already void.")
    return _corrected(sitting, line, now, _given(reason))


def _corrected(sitting: Sitting, line: SittingLine, now: Result | None, reason: str) -> e.Event:
    first, second = (_net(now, player) - _net(line.result, player) for player in (0, 1))
    return e.ResultCorrected(line.game, line.result, now, (first, second), reason, sitting.names)


def _net(result: Result | None, player: int) -> int:
    return result.net_cents(player) if result else 0


def _given(reason: str) -> str:
    return check_text(reason, "a reason")
