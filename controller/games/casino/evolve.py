"""How each event changes the game."""

from collections import Counter

from msgspec.structs import replace

from controller.games.casino import events
from controller.games.casino.betting import without
from controller.games.casino.dealing import after_roll, before_last_roll
from controller.games.casino.differences import netted
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.round import Round, Status
from controller.games.casino.state import MAX_RECENT_ROUNDS, MAX_UNDO, Casino, Seating


def evolve(casino: Casino, event: events.Event) -> Casino:
    match event:
        case events.BetUndone(bets, whole):
            casino = casino.seated(casino.undo[-1]) if whole else casino
            return replace(casino, bets=bets, undo=casino.undo[:-1])
        case events.RoundBegan(round_):
            casino = replace(_current(casino, round_), last_roll_stands=False, vacated=())
            return replace(casino, bets={}, last_bets=round_.bets, rest_to_follow=False, undo=())
        case events.Rolled(results=results):
            now = after_roll(_in_play(casino), event)
            return replace(casino, round=now, payout=results, last_roll_stands=False)
        case events.RollWithdrawn():
            now = before_last_roll(_in_play(casino), event)
            return replace(casino, round=now, payout=(), last_roll_stands=True)
        case events.PayoutMade():
            return replace(casino, payout=(), payout_unconfirmed=False)
        case events.RoundFinished(round_):
            # A round that a ruling reopened has had seatings since, and their turn is out of date.
            return _remember(replace(_current(casino, round_), undo=()), round_)
        case events.RoundAmended():
            return _ruled(casino, event)
        case events.DifferenceResolved(difference):
            return replace(casino, differences=netted(casino.differences, less=[difference]))
    return replace(_reseated(casino, event), undo=(*casino.undo, casino.seating)[-MAX_UNDO:])


def emptied(casino: Casino) -> Casino:
    """The players go when the shift closes, and their turn and their bets with them."""
    casino = casino.seated(Seating(bets=casino.bets))
    return replace(casino, undo=(), standings={}, first_of_shift=casino.next_number)


def _reseated(casino: Casino, event: events.SeatingChanged) -> Casino:
    match event:
        case events.BetsChanged(bets, sitting_out, rest_to_follow):
            return replace(
                casino,
                bets=bets,
                last_bets=without(casino.last_bets, *sitting_out),
                rest_to_follow=casino.rest_to_follow or rest_to_follow,
            )
        case events.DicePassed(seat):
            return replace(casino, shooter=seat, point=1, passing=True)
        case events.SeatNamed(seat, name):
            named = {seat: name} if name else {}
            return replace(casino, players=without(casino.players, seat) | named)
        case events.SeatLeft(seat):
            return replace(
                casino,
                bets=without(casino.bets, seat),
                last_bets=without(casino.last_bets, seat),
                players=without(casino.players, seat),
                vacated=tuple(sorted({*casino.vacated, seat})),
                passing=casino.passing or seat == casino.shooter,
            )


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


def _ruled(casino: Casino, event: events.RoundAmended) -> Casino:
    if casino.round and casino.round.number == event.round.number:
        # Undo must not bring back a point that the ruling has changed.
        undo = tuple(_current_amended(casino.seated(each), event).seating for each in casino.undo)
        casino = replace(_current_amended(casino, event), undo=undo, last_roll_stands=True)
    differences = netted([*casino.differences, *event.differences], less=event.written_back)
    return replace(_remember(casino, event.round, event.was), differences=differences)


def _current_amended(casino: Casino, event: events.RoundAmended) -> Casino:
    """A shooter who has passed or left since the round ended does not get the dice back."""
    if casino.on_felt is None:
        return replace(casino, round=event.round)
    after, unpassed = _current(casino, event.round), _current(casino, event.was)
    passed = (casino.shooter, casino.passing) != (unpassed.shooter, unpassed.passing)
    if passed and event.round.status is not Status.OPEN:
        return replace(after, shooter=casino.shooter, point=1, passing=True)
    return after


def _remember(casino: Casino, round_: Round, was: Round | None = None) -> Casino:
    recent = [each for each in casino.recent if each.number != round_.number]
    if round_.status is not Status.OPEN:
        recent = sorted([*recent, round_], key=lambda each: each.number)
    standings = Counter(casino.standings)
    if round_.number >= casino.first_of_shift:
        standings.update(round_.net_by_player)
        standings.subtract(was.net_by_player if was else {})
    return replace(casino, recent=tuple(recent[-MAX_RECENT_ROUNDS:]), standings=dict(standings))
