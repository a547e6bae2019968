"""The supervisor's rulings: corrections after paying, voids, and the differences they leave."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.dice import ascending, check_roll
from controller.games.casino import commands, events
from controller.games.casino.commands import Resolution
from controller.games.casino.layout import MAX_ROLLS
from controller.games.casino.round import Round, Status, net_by_seat
from controller.games.casino.state import Casino, Difference
from controller.messages import Message, check_text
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
    if was.status is Status.VOID:
        raise Refused(f"Round {was.number} is already void.")
    # In these two cases the record does not say what the seats have had, so no difference is sure.
    if current and casino.payout_unconfirmed:
        raise Refused("The payout on show may be part paid: finish paying it, then rule.")
    if any(
        isinstance(e, events.DifferenceResolved) and e.how is Resolution.WRITTEN_OFF for e in past
    ):
        raise Refused(f"Round {was.number} has a write-off, so its ruling is final.")
    if len(casino.differences) >= MAX_OPEN_DIFFERENCES:
        raise Refused("Settle the open differences first.")
    reason = check_text(command.reason, "a reason")
    if isinstance(command, commands.VoidRound):
        now = replace(was, results=(), status=Status.VOID)
    else:
        now = _corrected(was, command, current=current and not casino.players_gone)

    # A payout still on show has moved no chips, so it is withdrawn instead of being owed back.
    withdrawn = casino.payout if current else ()
    owed = net_by_seat(now.results)
    owed.subtract(net_by_seat(each for each in was.results if each not in withdrawn))
    differences = (Difference(was.number, seat, cents) for seat, cents in sorted(owed.items()))
    return events.RoundAmended(
        now, was, reason, withdrawn, tuple(d for d in differences if d.cents)
    )


def resolve(casino: Casino, command: commands.ResolveDifference) -> events.DifferenceResolved:
    wanted = (command.round, command.seat)
    difference = next((d for d in casino.differences if (d.round, d.seat) == wanted), None)
    if difference is None:
        raise Refused(f"Seat {command.seat} has no open difference from round {command.round}.")
    if command.how is Resolution.PAID and difference.cents < 0:
        raise Refused(f"Seat {command.seat} owes the house: collect it, or write it off.")
    if command.how is Resolution.COLLECTED and difference.cents > 0:
        raise Refused(f"The house owes seat {command.seat}: pay it, or write it off.")
    return events.DifferenceResolved(difference, command.how)


def _corrected(was: Round, command: commands.CorrectRound, *, current: bool) -> Round:
    # Only dice add a roll to the current round; for an older one, the supervisor names it.
    most = len(was.rolls) if current else MAX_ROLLS
    if not len(was.rolls) <= len(command.rolls) <= most:
        raise Refused(f"Round {was.number} had {len(was.rolls)} rolls: give each of them.")
    for faces in command.rolls:
        check_roll(faces)
    now = was.dealt([ascending(faces) for faces in command.rolls])
    if now.rolls == was.rolls:
        raise Refused(f"Those are round {was.number}'s rolls as they stand.")
    if now.outcome.over:
        return replace(now, status=Status.FINISHED)
    if not current:
        raise Refused(
            f"Round {was.number} would be owed a third roll, and play has moved on: "
            "give that roll too, or void the round."
        )
    return replace(now, status=Status.OPEN)
