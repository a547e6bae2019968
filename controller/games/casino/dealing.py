"""The rules of a round in play: rolling, paying, and a misread that is caught in time."""

from datetime import datetime

from msgspec.structs import replace

from controller.dice import Roll, ascending, check_roll
from controller.games.casino import events
from controller.games.casino.round import Round, Status
from controller.games.casino.state import Casino
from controller.refusal import Forbidden, Refused


def check_wants_roll(casino: Casino) -> Round:
    if not casino.in_play:
        raise Refused("Call no more bets before the roll.")
    if casino.payout:
        raise Refused("Pay and take the last roll first.")
    return casino.in_play


def roll(casino: Casino, faces: Roll) -> list[events.Event]:
    return _roll(check_wants_roll(casino), faces)


def paid(casino: Casino, now: datetime) -> list[events.Event]:
    if not casino.in_play or not casino.payout:
        raise Refused("There is nothing to pay.")
    if not casino.in_play.outcome.over:
        return [events.PayoutMade()]
    finished = replace(casino.in_play, status=Status.FINISHED)
    return [events.PayoutMade(), events.RoundFinished(finished, now if finished.players else None)]


def correct_roll(casino: Casino, faces: Roll) -> list[events.Event]:
    round_ = casino.in_play
    if not round_ or not last_roll_unpaid(casino):
        raise Forbidden("No roll is waiting to be paid, so a supervisor must correct the round.")
    if casino.payout_unconfirmed:
        raise Forbidden("This roll may have been paid: finish paying it, then call a supervisor.")
    if ascending(faces) == round_.rolls[-1]:
        raise Refused("That is the roll as it stands.")
    withdrawn = events.RollWithdrawn(round_.rolls[-1], casino.payout)
    return [withdrawn, *_roll(before_last_roll(round_, withdrawn), faces)]


def withdrawal(casino: Casino) -> events.RollWithdrawn | None:
    """What a no-roll would do to the last roll, if the dealer may still call one."""
    if casino.in_play and last_roll_unpaid(casino) and not casino.payout_unconfirmed:
        return events.RollWithdrawn(casino.in_play.rolls[-1], casino.payout, no_roll=True)
    return None


def last_roll_unpaid(casino: Casino) -> bool:
    """No chips have moved on the last roll: its payout is still on show, or it had none."""
    round_ = casino.in_play
    if not round_ or not round_.rolls or casino.last_roll_stands:
        return False
    return bool(casino.payout) or round_.dealt(round_.rolls[:-1]).results == round_.results


def after_roll(round_: Round, rolled: events.Rolled) -> Round:
    rolls, results = (*round_.rolls, rolled.faces), (*round_.results, *rolled.results)
    return replace(round_, rolls=rolls, results=results)


def before_last_roll(round_: Round, withdrawn: events.RollWithdrawn) -> Round:
    paid_results = tuple(each for each in round_.results if each not in withdrawn.results)
    return replace(round_, rolls=round_.rolls[:-1], results=paid_results)


def _roll(round_: Round, faces: Roll) -> list[events.Event]:
    # A round's last roll always settles some wager, so only `paid` finishes a round.
    check_roll(faces)
    after = round_.dealt([*round_.rolls, ascending(faces)])
    settled = tuple(each for each in after.results if each not in round_.results)
    return [events.Rolled(ascending(faces), settled)]
