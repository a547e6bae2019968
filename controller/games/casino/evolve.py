"""How each event changes the game."""

from collections import Counter

from msgspec.structs import replace

from controller.games.casino import events, watched
from controller.games.casino.betting import without
from controller.games.casino.dealing import after_roll, before_last_roll
from controller.games.casino.differences import Difference, netted
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.round import Bet, Round, Status
from controller.games.casino.state import (
    MAX_RECENT_ROUNDS,
    MAX_STAYS,
    MAX_UNDO,
    Casino,
    Seating,
    Stay,
)


def evolve(casino: Casino, event: events.Event) -> Casino:
    if isinstance(event, events.CameraEvent):
        return watched.evolve(casino, event)
    match event:
        case events.BetUndone(bets, whole):
            casino = casino.seated(casino.undo[-1]) if whole else casino
            return watched.with_seen_bets(replace(casino, bets=bets, undo=casino.undo[:-1]))
        case events.RoundBegan(round_):
            casino = watched.betting_closed(casino, round_)
            casino = replace(_current(casino, round_), last_roll_stands=False, first_keyed=None)
            casino = replace(casino, bets={}, last_bets=round_.bets, rest_to_follow=False)
            return replace(casino, vacated=(), undo=())
        case events.Rolled():
            return _rolled(casino, event)
        case events.RollWithdrawn():
            now = before_last_roll(_in_play(casino), event)
            keyed = None if casino.first_keyed == len(now.rolls) else casino.first_keyed
            return replace(_no_payout(casino), round=now, first_keyed=keyed, last_roll_stands=True)
        case events.PayoutMade():
            return _no_payout(casino)
        case events.RoundFinished(round_):
            # A round that a ruling reopened has had seatings since, and their turn is out of date.
            return _remember(replace(_current(casino, round_), undo=()), round_)
        case events.RoundAmended():
            return watched.after_ruling(_ruled(casino, event), event)
        case events.DifferenceResolved(difference):
            return _owing(casino, netted(casino.differences, less=[difference]))
    reseated = watched.with_seen_bets(_reseated(casino, event))
    return replace(reseated, undo=(*casino.undo, casino.seating)[-MAX_UNDO:])


def emptied(casino: Casino) -> Casino:
    """The players go when the shift closes, and their turn and their bets with them."""
    casino = watched.unwatched(casino)
    casino = casino.seated(Seating(bets=casino.bets))
    return replace(casino, undo=(), standings={}, first_of_shift=casino.next_number)


def _reseated(casino: Casino, event: events.SeatingChanged) -> Casino:
    match event:
        case events.BetsChanged(bets, sitting_out, rest_to_follow, keyed):
            return replace(
                casino,
                bets=bets,
                last_bets=without(casino.last_bets, *sitting_out),
                rest_to_follow=casino.rest_to_follow or rest_to_follow,
                keyed=tuple(sorted({*casino.keyed, *keyed})),
            )
        case events.DicePassed(seat):
            return replace(casino, shooter=seat, point=1, passing=True)
        case events.SeatNamed(seat, name):
            return casino if name == casino.players.get(seat) else _taken(casino, seat, name)
        case events.SeatLeft(seat):
            return replace(
                _taken(casino, seat, None),
                bets=without(casino.bets, seat),
                last_bets=without(casino.last_bets, seat),
                keyed=tuple(each for each in casino.keyed if each != seat),
                vacated=tuple(sorted({*casino.vacated, seat})),
                passing=casino.passing or seat == casino.shooter,
            )


def _taken(casino: Casino, seat: int, name: str | None) -> Casino:
    """Naming a seat counts as a new person too, since nothing says that it is the same one."""
    earlier = (each for each in casino.stays_at(seat) if each.first_round < casino.next_number)
    stays = (*earlier, Stay(casino.next_number, name))[-MAX_STAYS:]
    players = without(casino.players, seat) | ({seat: name} if name else {})
    return replace(casino, players=players, stays=casino.stays | {seat: stays})


def _rolled(casino: Casino, event: events.Rolled) -> Casino:
    before = _in_play(casino)
    if event.keyed and casino.first_keyed is None:
        casino = replace(casino, first_keyed=len(before.rolls))
    return replace(
        casino,
        round=after_roll(before, event),
        payout=event.results,
        reading_unconfirmed=event.unconfirmed,
        last_roll_stands=False,
    )


def _no_payout(casino: Casino) -> Casino:
    return replace(casino, payout=(), payout_unconfirmed=False, reading_unconfirmed=False)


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
    casino = replace(casino, round=round_, shooter=round_.shooter, point=point, passing=passing)
    return _no_payout(casino)


def _ruled(casino: Casino, event: events.RoundAmended) -> Casino:
    number = event.round.number
    if casino.round and casino.round.number == number:
        # Undo must not bring back a point or a stake that the ruling has changed.
        undo = tuple(_current_amended(casino.seated(each), event).seating for each in casino.undo)
        ruled = replace(_current_amended(casino, event), undo=undo, last_roll_stands=True)
        ruled = replace(ruled, payout=event.payout)
        casino = _still_dealing(casino, ruled) if _keeps_last_roll(casino, event) else ruled
    played = casino.played | {number: casino.played.get(number, {}) | event.players}
    differences = netted([*casino.differences, *event.differences], less=event.written_back)
    return _owing(replace(_remember(casino, event.round, event.was), played=played), differences)


def _keeps_last_roll(casino: Casino, event: events.RoundAmended) -> bool:
    """A stake corrected in mid round is no ruling on the dice, which can still be mended."""
    restaked = event.round.bets != event.was.bets and event.round.rolls == event.was.rolls
    return restaked and casino.in_play is not None and event.round.status is Status.OPEN


def _still_dealing(before: Casino, ruled: Casino) -> Casino:
    stands, unconfirmed = before.last_roll_stands, before.reading_unconfirmed
    return replace(ruled, reading_unconfirmed=unconfirmed, last_roll_stands=stands)


def _owing(casino: Casino, differences: tuple[Difference, ...]) -> Casino:
    played = {each.round: casino.played.get(each.round, {}) for each in differences}
    return replace(casino, differences=differences, played=played)


def _current_amended(casino: Casino, event: events.RoundAmended) -> Casino:
    """A shooter who has passed or left since the round ended does not get the dice back."""
    if casino.on_felt is None:
        return replace(casino, round=event.round)
    casino = replace(casino, last_bets=_to_repeat(casino, event))
    after, unpassed = _current(casino, event.round), _current(casino, event.was)
    passed = (casino.shooter, casino.passing) != (unpassed.shooter, unpassed.passing)
    if passed and event.round.status is not Status.OPEN:
        return replace(after, shooter=casino.shooter, point=1, passing=True)
    return after


def _to_repeat(casino: Casino, event: events.RoundAmended) -> dict[int, Bet]:
    """The bets as corrected, but for seats that have since been left or sat out."""
    gone = {*casino.vacated, *event.was.bets.keys() - casino.last_bets.keys()}
    return without(event.round.bets, *gone)


def _remember(casino: Casino, round_: Round, was: Round | None = None) -> Casino:
    recent = [each for each in casino.recent if each.number != round_.number]
    if round_.status is not Status.OPEN:
        recent = sorted([*recent, round_], key=lambda each: each.number)
    standings = Counter(casino.standings)
    if round_.number >= casino.first_of_shift:
        standings.update(round_.net_by_player)
        standings.subtract(was.net_by_player if was else {})
    return replace(casino, recent=tuple(recent[-MAX_RECENT_ROUNDS:]), standings=dict(standings))
