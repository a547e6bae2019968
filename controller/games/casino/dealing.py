"""The rules of a round in play: rolling, paying, and a misread that is caught in time."""

from datetime import datetime

from msgspec.structs import replace

from controller.dice import Roll, ascending, check_roll
from controller.games.casino import events
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Round, Status, net_by_seat
from controller.games.casino.state import Casino
from controller.money.currency import Currency
from controller.refusal import Forbidden, Refused
from controller.words import rolls_text


def check_wants_roll(casino: Casino) -> Round:
    if not casino.in_play:
        raise Refused("Call no more bets before the roll.")
    if casino.payout:
        raise Refused("Pay and take the last roll first.")
    return casino.in_play


def roll(casino: Casino, faces: Roll, read: Roll | None, terms: CasinoTerms) -> list[events.Event]:
    """`read` is what the devices made of the throw, if they were sure."""
    keyed = read is None or ascending(read) != ascending(faces)
    rolled = _roll(check_wants_roll(casino), faces)
    return [replace(rolled, keyed=keyed, unconfirmed=terms.paid_confirms and not keyed)]


def large_win(casino: Casino, large_cents: int, money: Currency) -> str | None:
    """A win on keyed dice that is large, or that takes a seat's wins in the round up to large."""
    if casino.in_play is None or casino.first_keyed is None:
        return None
    now = net_by_seat(each for each in casino.payout if each.cents > 0)
    in_all = net_by_seat(each for each in casino.in_play.results if each.cents > 0)
    wins = [
        f"seat {seat} wins {money.write(in_all[seat])}"
        for seat, cents in sorted(now.items())
        if cents >= large_cents or in_all[seat] - cents < large_cents <= in_all[seat]
    ]
    rolls = rolls_text(casino.in_play.rolls)
    return f"On keyed dice, {rolls}: {', '.join(wins)}." if wins else None


def paid(casino: Casino, now: datetime) -> list[events.Event]:
    if not casino.in_play or not casino.payout:
        raise Refused("There is nothing to pay.")
    if casino.late_chips:
        raise Refused("A bet changed after No more bets: let the bets stand, or correct the stake.")
    if not casino.in_play.outcome.over:
        return [events.PayoutMade()]
    finished = replace(casino.in_play, status=Status.FINISHED)
    return [events.PayoutMade(), events.RoundFinished(finished, now if finished.players else None)]


def correct_roll(casino: Casino, faces: Roll) -> list[events.Event]:
    round_ = casino.in_play
    if not round_ or not last_roll_unpaid(casino):
        raise Forbidden("No roll is waiting to be paid, so a supervisor must correct the round.")
    if casino.may_be_paid:
        raise Forbidden("This roll may have been paid: finish paying it, then call a supervisor.")
    if ascending(faces) == round_.rolls[-1]:
        raise Refused("That is the roll as it stands.")
    withdrawn = events.RollWithdrawn(round_.rolls[-1], casino.payout)
    return [withdrawn, replace(_roll(before_last_roll(round_, withdrawn), faces), keyed=True)]


def withdrawal(casino: Casino) -> events.RollWithdrawn | None:
    """What a no-roll would do to the last roll, if the dealer may still call one."""
    if casino.in_play and last_roll_unpaid(casino) and not casino.may_be_paid:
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


def _roll(round_: Round, faces: Roll) -> events.Rolled:
    # A round's last roll always settles some wager, so only `paid` finishes a round.
    check_roll(faces)
    after = round_.dealt([*round_.rolls, ascending(faces)])
    settled = tuple(each for each in after.results if each not in round_.results)
    return events.Rolled(ascending(faces), settled)
