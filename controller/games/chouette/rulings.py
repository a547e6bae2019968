"""A supervisor's rulings on cubes, results, the order and the payments. Each adds to the record."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.games.backgammon.rulings import corrected_terms
from controller.games.backgammon.stakes import restaked, score_game, score_ruling, score_settlement
from controller.games.backgammon.state import Cube, Result
from controller.games.backgammon.terms import HouseRules, check_cube
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.doubling import member_named
from controller.games.chouette.evolve import replay
from controller.games.chouette.lineup import BOX, TEAM, Lineup
from controller.games.chouette.scoring import line_in_play, net_cents, next_lineup
from controller.games.chouette.seating import check_between_games, named
from controller.games.chouette.state import Chouette, ChouetteLine, Cubes
from controller.messages import Message, check_text
from controller.money.currency import Currency
from controller.refusal import Refused


def decide(chouette: Chouette, command: c.Ruling) -> e.Event:
    reason = check_text(command.reason, "a reason")
    match command:
        case c.TakeBack():
            return _take_back(chouette, reason)
        case c.SetCube(member, cube):
            return _set_cube(chouette, member_named(chouette, member), cube, reason)
        case c.CorrectResult(game, verdicts):
            return _correct_result(chouette, game, verdicts, reason)
        case c.VoidGame(game):
            return _void(chouette, game, reason)
        case c.SetOrder(names):
            return _set_order(chouette, names, reason)
        case c.CancelSettling(settling):
            return _cancel_settling(chouette, settling, reason)


def reopen(command: c.Reopen, past: Sequence[Message]) -> list[e.Event]:
    closed, reason = replay(past), check_text(command.reason, "a reason")
    if closed is None:
        raise Refused(f"There is no chouette {command.chouette}.")
    opened = e.Opened(closed.names, closed.terms, closed.customs, closed.board.mode)
    kept = closed.lineup, closed.sheet, closed.settlings
    reopened = e.Reopened(command.chouette, opened, *kept, reason)
    if command.paid or not closed.settlings[-1].payments:
        return [reopened]
    return [reopened, _cancel_settling(closed, len(closed.settlings), reason)]


def correct_stake(
    chouette: Chouette, command: c.CorrectStake, house: HouseRules, money: Currency
) -> list[e.Event]:
    terms = corrected_terms(chouette.terms, command.stake_cents, house, money)
    board, reason = replace(chouette.board, terms=terms), check_text(command.reason, "a reason")

    def at_new_stake(cubes: Cubes) -> Cubes:
        duels = (replace(it, result=it.result and restaked(board, it.result)) for it in cubes.duels)
        return replace(cubes, duels=tuple(duels))

    cubes = chouette.cubes and at_new_stake(chouette.cubes)
    earlier = tuple(map(at_new_stake, chouette.earlier))
    events: list[e.Event] = [
        e.StakeCorrected(chouette.terms.stake_cents, terms, cubes, earlier, reason)
    ]
    for was in chouette.sheet:
        results = {member: restaked(board, result) for member, result in was.results.items()}
        net = net_cents(was.lineup, results, terms.stake_cents)
        if (results, net) != (was.results, was.net_cents):
            now = replace(was, results=results, net_cents=net, corrected=True)
            events.append(e.LineCorrected(was, now, chouette.lineup, ""))
    return events


def undo(chouette: Chouette) -> e.TakenBack:
    if not chouette.may_undo:
        raise Refused("Play has gone on, so there is nothing to undo. A supervisor can rule on it.")
    return e.TakenBack("")


def _take_back(chouette: Chouette, reason: str) -> e.TakenBack:
    if not chouette.earlier:
        advice = "" if chouette.cubes else " A recorded game is corrected from the score sheet."
        raise Refused(f"There is no cube action or result to take back.{advice}")
    game = chouette.board.game
    if game and game.result and chouette.earlier[-1].offered:
        raise Refused("The last checker is off. Set that cube, or correct the result.")
    return e.TakenBack(reason)


def _set_cube(chouette: Chouette, member: str, cube: Cube, reason: str) -> e.CubeSet:
    if chouette.cubes is None:
        raise Refused("No game has started.")
    check_cube("The cube", cube.value, chouette.terms.options.cube_cap)
    if cube.owner not in (None, BOX, TEAM):
        raise Refused("A cube's owner is 0 for the box, or 1 for the member.")
    if cube.value == 1 and cube.owner is not None:
        raise Refused("A cube at 1 has no owner.")
    return e.CubeSet(member, cube, reason)


def _void(chouette: Chouette, game: int, reason: str) -> e.Event:
    if chouette.cubes and game == chouette.game:
        return e.GameVoided(line_in_play(chouette, {}), reason)
    was = _recorded(chouette, game)
    if not was.results:
        raise Refused(f"Game {game} is already void.")
    return _corrected(chouette, was, {}, reason)


def _correct_result(
    chouette: Chouette, game: int, verdicts: Sequence[c.MemberResult], reason: str
) -> e.Event:
    in_play = chouette.cubes is not None and game == chouette.game
    was = line_in_play(chouette, {}) if in_play else _recorded(chouette, game)
    team = was.lineup.team
    members = [named(it.member, team) for it in verdicts]
    # One who is ruled out for a single while others play on can only have dropped.
    playing = chouette.cubes.in_play if chouette.cubes and in_play else []
    early = not chouette.is_decided and any(duel.member not in members for duel in playing)
    ruled = {
        member: _scored(
            chouette, it, was.centred, dropped=it.dropped or (early and it.level == "single")
        )
        for member, it in zip(members, verdicts, strict=True)
    }
    if not ruled or len(ruled) != len(verdicts):
        raise Refused("Give one result for each member whose result is wrong.")
    if in_play:
        return e.ResultsRuled(game, ruled, reason)
    results = was.results | ruled
    if missing := [member for member in team if member not in results]:
        raise Refused(f"Game {game} is void, so give a result for {', '.join(missing)} too.")
    return _corrected(chouette, was, {member: results[member] for member in team}, reason)


def _scored(chouette: Chouette, verdict: c.MemberResult, centred: int, *, dropped: bool) -> Result:
    terms, winner, cube = chouette.terms, verdict.winner, verdict.cube
    check_cube("The cube", cube, terms.options.cube_cap)
    if verdict.settled_cents is not None:
        return score_settlement(terms, winner, Cube(cube), verdict.settled_cents)
    if dropped and verdict.level != "single":
        raise Refused(f"A drop loses a single, not a {verdict.level}.")
    if dropped:
        return score_game(chouette.board, winner, "drop", "single", Cube(cube))
    doubled = cube > centred if verdict.doubled is None else verdict.doubled
    return score_ruling(chouette.board, winner, verdict.level, cube, doubled)


def _recorded(chouette: Chouette, game: int) -> ChouetteLine:
    if not 1 <= game <= len(chouette.sheet):
        raise Refused(f"Game {game} is not on the score sheet.")
    return chouette.sheet[game - 1]


def _corrected(
    chouette: Chouette, was: ChouetteLine, results: dict[str, Result], reason: str
) -> e.Event:
    """The order follows a correction of the last game, unless it has since been used or changed."""
    net = net_cents(was.lineup, results, chouette.terms.stake_cents)
    now = replace(was, results=results, net_cents=net, corrected=True)
    latest = was.game == len(chouette.sheet) and chouette.cubes is None
    follows = latest and chouette.lineup == next_lineup(was, chouette.customs)
    lineup = next_lineup(now, chouette.customs) if follows else chouette.lineup
    return e.LineCorrected(was, now, lineup, reason)


def _set_order(chouette: Chouette, names: Sequence[str], reason: str) -> e.OrderSet:
    check_between_games(chouette)
    was = chouette.lineup
    order = tuple(named(name, was.order) for name in names)
    if sorted(order) != sorted(was.order):
        raise Refused(f"Put each of these in the order once: {', '.join(was.order)}.")
    if order == was.order:
        raise Refused("That is the order as it stands.")
    return e.OrderSet(Lineup(order, was.partner if order[0] == was.box else None), reason)


def _cancel_settling(chouette: Chouette, number: int, reason: str) -> e.SettlingCancelled:
    settling = chouette.settlings[number - 1] if 1 <= number <= len(chouette.settlings) else None
    if settling is None or settling.cancelled or not settling.payments:
        raise Refused("Those payments are not on the score sheet.")
    return e.SettlingCancelled(number, settling.payments, reason)
