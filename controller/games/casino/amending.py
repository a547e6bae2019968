"""The supervisor's rulings: corrections after paying, voids, and the differences they leave."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.dice import Roll, ascending, check_roll
from controller.games.casino import commands, events
from controller.games.casino.commands import Resolution
from controller.games.casino.differences import Difference, netted, written_back
from controller.games.casino.layout import MAX_ROLLS
from controller.games.casino.round import Round, Status, net_by_seat
from controller.games.casino.state import Casino
from controller.messages import Message, check_text
from controller.money.amounts import as_money
from controller.refusal import Refused

MAX_OPEN_DIFFERENCES = 70


def amend(
    casino: Casino, command: commands.Amendment, past: Sequence[Message]
) -> events.RoundAmended:
    """`past` is what the journal holds on that round."""
    current = casino.round is not None and casino.round.number == command.round
    was = casino.round if current else events.latest_round(past)
    if was is None:
        raise Refused(f"There is no round {command.round}.")
    # The record does not say what the seats have had, so no difference would be sure.
    if current and casino.payout_unconfirmed:
        raise Refused("The payout on show may be part paid: finish paying it, then rule.")
    if len(casino.differences) >= MAX_OPEN_DIFFERENCES:
        raise Refused("Settle the open differences first.")
    reason = check_text(command.reason, "a reason")
    if isinstance(command, commands.CorrectRound):
        now = _corrected(was, command.rolls, past, on_felt=was is casino.on_felt)
    elif was.status is Status.VOID:
        raise Refused(f"Round {was.number} is already void.")
    else:
        now = replace(was, results=(), status=Status.VOID)

    # A payout still on show has moved no chips, so it is withdrawn instead of being owed back.
    withdrawn = casino.payout if current else ()
    change = net_by_seat(now.results)
    change.subtract(net_by_seat(each for each in was.results if each not in withdrawn))
    differences = netted(Difference(was.number, *each) for each in change.items())
    still_open = (each for each in casino.differences if each.round == was.number)
    undone = written_back(netted([*still_open, *differences]), events.written_off(past))
    return events.RoundAmended(now, was, reason, withdrawn, differences, undone)


def resolve(casino: Casino, command: commands.ResolveDifference) -> events.DifferenceResolved:
    wanted = (command.round, command.seat)
    difference = next((d for d in casino.differences if (d.round, d.seat) == wanted), None)
    if difference is None:
        raise Refused(f"Seat {command.seat} has no open difference from round {command.round}.")
    if command.cents not in (None, difference.cents):
        changed = f"has changed to {as_money(difference.cents)}"
        raise Refused(f"Seat {command.seat}'s difference {changed}: look, and tap again.")
    if command.how is Resolution.PAID and difference.cents < 0:
        raise Refused(f"Seat {command.seat} owes the house: collect it, or write it off.")
    if command.how is Resolution.COLLECTED and difference.cents > 0:
        raise Refused(f"The house owes seat {command.seat}: pay it, or write it off.")
    return events.DifferenceResolved(difference, command.how)


def settle(casino: Casino, differences: Sequence[Difference]) -> list[events.DifferenceResolved]:
    """All or none, since a seat's chips moved once, for its net."""
    if not differences or len({(it.round, it.seat) for it in differences}) < len(differences):
        raise Refused("Give each difference to settle once.")
    settled = []
    for each in differences:
        how = Resolution.PAID if each.cents > 0 else Resolution.COLLECTED
        command = commands.ResolveDifference(each.round, each.seat, how, each.cents)
        settled.append(resolve(casino, command))
    return settled


def _corrected(
    was: Round, rolls: Sequence[Roll], past: Sequence[Message], *, on_felt: bool
) -> Round:
    thrown = (*was.rolls, *_dropped_roll(past))[:MAX_ROLLS]
    # Only dice add a roll to a round on the felt; for an older one, the supervisor names it.
    if not len(was.rolls) <= len(rolls) <= (len(thrown) if on_felt else MAX_ROLLS):
        raise Refused(f"Round {was.number} had {len(was.rolls)} rolls: give each of them.")
    for faces in rolls:
        check_roll(faces)
    now = was.dealt([*map(ascending, rolls), *thrown[len(rolls) :]])
    if now.rolls == was.rolls and was.status is not Status.VOID:
        raise Refused(f"Those are round {was.number}'s rolls as they stand.")
    if now.outcome.over:
        return replace(now, status=Status.FINISHED)
    if not on_felt:
        owed = ("a first", "a second", "a third")[len(now.rolls)]
        raise Refused(
            f"Round {was.number} would be owed {owed} roll, and play has moved on: "
            "give that roll too, or void the round."
        )
    return replace(now, status=Status.OPEN)


def _dropped_roll(past: Sequence[Message]) -> tuple[Roll, ...]:
    """A third roll that a ruling found was not owed. It counts again if it comes to be owed."""
    ruled = (each.was.rolls for each in reversed(past) if isinstance(each, events.RoundAmended))
    return next((rolls[-1:] for rolls in ruled if len(rolls) == MAX_ROLLS), ())
