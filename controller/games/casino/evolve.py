"""How each event changes the game, and which chips it moves."""

from collections.abc import Iterable

from msgspec.structs import replace

from controller import ledger
from controller.games.casino import events
from controller.games.casino.betting import without
from controller.games.casino.commands import Resolution
from controller.games.casino.dealing import after_roll, before_last_roll
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.round import Result, Round, Status
from controller.games.casino.state import MAX_RECENT_ROUNDS, MAX_UNDO, Casino
from controller.ledger import Transfer, seat_account, transfer


def evolve(casino: Casino, event: events.Event) -> Casino:  # noqa: C901
    match event:
        case events.BetsChanged(bets):
            return replace(casino, bets=bets, undo=(*casino.undo, casino.bets)[-MAX_UNDO:])
        case events.BetUndone(bets):
            return replace(casino, bets=bets, undo=casino.undo[:-1])
        case events.SeatLeft(seat):
            bets, last_bets = without(casino.bets, seat), without(casino.last_bets, seat)
            passing = casino.passing or seat == casino.shooter
            return replace(casino, bets=bets, last_bets=last_bets, undo=(), passing=passing)
        case events.DicePassed(seat):
            return replace(casino, shooter=seat, point=1, passing=True)
        case events.RoundBegan(round_):
            casino = replace(casino, ruled_on=False, players_gone=False)
            return replace(_current(casino, round_), bets={}, last_bets=round_.bets, undo=())
        case events.Rolled(results=results):
            now = after_roll(_in_play(casino), event)
            return replace(casino, round=now, payout=results, ruled_on=False)
        case events.RollWithdrawn():
            return replace(casino, round=before_last_roll(_in_play(casino), event), payout=())
        case events.PayoutMade():
            return replace(casino, payout=(), payout_unconfirmed=False)
        case events.RoundFinished(round_):
            return _remember(_current(casino, round_), round_)
        case events.RoundAmended(round_):
            if casino.round and casino.round.number == round_.number:
                casino = replace(_amended(casino, event), ruled_on=True)
            differences = (*casino.differences, *event.differences)
            return replace(_remember(casino, round_), differences=differences)
        case events.DifferenceResolved(difference):
            at = casino.differences.index(difference)
            return replace(
                casino, differences=casino.differences[:at] + casino.differences[at + 1 :]
            )


def emptied(casino: Casino) -> Casino:
    """The players go when the shift closes, and their turn and their bets with them."""
    return replace(
        casino, shooter=None, point=1, passing=True, last_bets={}, undo=(), players_gone=True
    )


def transfers(event: events.Event) -> list[Transfer]:
    match event:
        case events.Rolled(results=results):
            return _from_tray(results, sign=1)
        case events.RollWithdrawn(results=results):
            return _from_tray(results, sign=-1)
        case events.RoundAmended(withdrawn=withdrawn, differences=differences):
            owed = [transfer(ledger.OWED, seat_account(d.seat), d.cents) for d in differences]
            return [*_from_tray(withdrawn, sign=-1), *owed]
        case events.DifferenceResolved(difference, how):
            source = ledger.WRITTEN_OFF if how is Resolution.WRITTEN_OFF else ledger.TRAY
            return [transfer(source, ledger.OWED, difference.cents)]
    return []


def _from_tray(results: Iterable[Result], *, sign: int) -> list[Transfer]:
    return [transfer(ledger.TRAY, seat_account(each.seat), sign * each.cents) for each in results]


def _in_play(casino: Casino) -> Round:
    if casino.in_play is None:
        raise ValueError("a roll with no round in play")
    return casino.in_play


def _current(casino: Casino, round_: Round) -> Casino:
    """Make this the current round, and work out where it leaves the dice."""
    point, passing = round_.point, False
    if round_.status is Status.FINISHED:
        won = any(each.cents > 0 for each in round_.results if each.wager in (JUMP, OUT))
        point, passing = (point + 1, False) if won and point < POINTS[-1] else (1, True)
    return replace(
        casino,
        round=round_,
        shooter=round_.shooter,
        point=point,
        passing=passing,
        payout=(),
        payout_unconfirmed=False,
    )


def _amended(casino: Casino, event: events.RoundAmended) -> Casino:
    """A shooter who has passed or left since the round ended does not get the dice back."""
    if casino.players_gone:
        return replace(casino, round=event.round)
    after, unpassed = _current(casino, event.round), _current(casino, event.was)
    passed = (casino.shooter, casino.passing) != (unpassed.shooter, unpassed.passing)
    if passed and event.round.status is not Status.OPEN:
        return replace(after, shooter=casino.shooter, point=1, passing=True)
    return after


def _remember(casino: Casino, round_: Round) -> Casino:
    recent = [each for each in casino.recent if each.number != round_.number]
    if round_.status is not Status.OPEN:
        recent = sorted([*recent, round_], key=lambda each: each.number)
    return replace(casino, recent=tuple(recent[-MAX_RECENT_ROUNDS:]))
