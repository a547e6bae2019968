"""Rulings on a round: its true rolls, its true stakes, a void, and the differences they leave."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.dice import Roll, ascending, check_roll
from controller.games.casino import commands, events
from controller.games.casino.betting import bet_in, check_bet, without
from controller.games.casino.commands import Resolution
from controller.games.casino.differences import Difference, netted, written_back
from controller.games.casino.layout import MAX_ROLLS, name_of
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Bet, Round, Status, WagerResult, net_by_seat
from controller.games.casino.state import Casino
from controller.messages import Message, check_text
from controller.money.currency import Currency
from controller.refusal import Refused

MAX_OPEN_DIFFERENCES = 70


def amend(
    casino: Casino,
    command: commands.Amendment,
    past: Sequence[Message],
    terms: CasinoTerms,
    money: Currency,
) -> events.RoundAmended:
    """`past` is what the journal holds on that round."""
    current = casino.round is not None and casino.round.number == command.round
    was = casino.round if current else events.latest_round(past)
    if was is None:
        raise Refused(f"There is no round {command.round}.")
    # The record does not say what the seats have had, so no difference would be sure.
    if current and casino.may_be_paid:
        raise Refused("The payout on show may be part paid: finish paying it, then rule.")
    if len(casino.differences) >= MAX_OPEN_DIFFERENCES:
        raise Refused("Settle the open differences first.")
    reason = check_text(command.reason, "a reason")

    # A payout still on show has moved no chips, so it is withdrawn instead of being owed back.
    withdrawn = casino.payout if current else ()
    paid = [each for each in was.results if each not in withdrawn]
    payout: tuple[WagerResult, ...] = ()
    on_felt = was is casino.on_felt
    if isinstance(command, commands.CorrectRound):
        now = _corrected(was, command.rolls, past, on_felt=on_felt)
    elif isinstance(command, commands.CorrectStake):
        now = _restaked(casino, was, command, past, terms, money)
        paid_on = {each.wager for each in paid}
        if withdrawn and (payout := tuple(it for it in now.results if it.wager not in paid_on)):
            now = replace(now, status=Status.OPEN)
    elif was.status is Status.VOID:
        raise Refused(f"Round {was.number} is already void.")
    else:
        now = replace(was, results=(), status=Status.VOID)

    change = net_by_seat(now.results)
    change.subtract(net_by_seat([*paid, *payout]))
    differences = netted(Difference(was.number, *each) for each in change.items())
    still_open = (each for each in casino.differences if each.round == was.number)
    undone = written_back(netted([*still_open, *differences]), events.written_off(past))
    return events.RoundAmended(now, was, reason, withdrawn, differences, undone, payout)


def resolve(
    casino: Casino, command: commands.ResolveDifference, money: Currency
) -> events.DifferenceResolved:
    wanted = (command.round, command.seat)
    difference = next((d for d in casino.differences if (d.round, d.seat) == wanted), None)
    if difference is None:
        raise Refused(f"Seat {command.seat} has no open difference from round {command.round}.")
    if command.cents is None:
        raise Refused("Give the difference's amount as `cents`.")
    if command.cents != difference.cents:
        changed = f"has changed to {money.write(difference.cents)}"
        raise Refused(f"Seat {command.seat}'s difference {changed}: look, and tap again.")
    if command.how is Resolution.PAID and difference.cents < 0:
        raise Refused(f"Seat {command.seat} owes the house: collect it, or write it off.")
    if command.how is Resolution.COLLECTED and difference.cents > 0:
        raise Refused(f"The house owes seat {command.seat}: pay it, or write it off.")
    return events.DifferenceResolved(difference, command.how, casino.player_of(difference))


def settle(
    casino: Casino, differences: Sequence[Difference], money: Currency
) -> list[events.DifferenceResolved]:
    """All or none, since a seat's chips moved once, for its net."""
    if not differences or len({(it.round, it.seat) for it in differences}) < len(differences):
        raise Refused("Give each difference to settle once.")
    settled = []
    for each in differences:
        how = Resolution.PAID if each.cents > 0 else Resolution.COLLECTED
        command = commands.ResolveDifference(each.round, each.seat, how, each.cents)
        settled.append(resolve(casino, command, money))
    return settled


def _corrected(
    was: Round, rolls: Sequence[Roll], past: Sequence[Message], *, on_felt: bool
) -> Round:
    if not was.bets:
        raise Refused(f"Round {was.number} has no bets: correct a stake to bring it back.")
    thrown = _thrown(was, past)
    # Only dice add a roll to a round on the felt; for an older one, the supervisor names it.
    if not len(was.rolls) <= len(rolls) <= (len(thrown) if on_felt else MAX_ROLLS):
        raise Refused(f"Round {was.number} had {len(was.rolls)} rolls: give each of them.")
    for faces in rolls:
        check_roll(faces)
    now = was.dealt([*map(ascending, rolls), *thrown[len(rolls) :]])
    if now.rolls == was.rolls and was.status is not Status.VOID:
        raise Refused(f"Those are round {was.number}'s rolls as they stand.")
    return _over_or_open(now, "give that roll too, or void the round", on_felt=on_felt)


def _restaked(
    casino: Casino,
    was: Round,
    command: commands.CorrectStake,
    past: Sequence[Message],
    terms: CasinoTerms,
    money: Currency,
) -> Round:
    """A round that is left with no bets is void, until it is given one."""
    if was.status is Status.VOID and was.bets:
        raise Refused(f"Round {was.number} is void: restore it first.")
    bets = _true_bets(was, command, terms, money)
    if bets == was.bets:
        raise Refused(f"That is seat {command.seat}'s bet in round {was.number} as it stands.")
    names = {seat: name for seat in bets if (name := _who_played(casino, was, seat, past))}
    now = replace(was, bets=bets, players=names)
    if not bets:
        return replace(now, results=(), status=Status.VOID)
    try:
        now = now.dealt(_thrown(was, past))
    except ArithmeticError:  # today's limits were not made for that round's odds
        raise Refused(f"That stake cannot be paid exactly at round {was.number}'s odds.") from None
    advice = "leave the side bet off, or void the round"
    return _over_or_open(now, advice, on_felt=was is casino.on_felt)


def _true_bets(
    was: Round, command: commands.CorrectStake, terms: CasinoTerms, money: Currency
) -> dict[int, Bet]:
    seat, bet, bets = command.seat, bet_in(command, terms, money), was.bets
    if command.from_seat is not None:
        if command.from_seat not in bets or seat in bets:
            raise Refused("A bet moves from a seat that has one to a seat that has none.")
        bets = without(bets, command.from_seat)
    if bet == Bet(0):
        return without(bets, seat)
    check_bet(seat, bet, was.point, terms, money)
    if new := sorted(bet.side_cents.keys() - was.pay_table.side_bets.keys()):
        raise Refused(f"Round {was.number} had no {name_of(new[0])}.")
    return dict(sorted((bets | {seat: bet}).items()))


def _who_played(casino: Casino, was: Round, seat: int, past: Sequence[Message]) -> str | None:
    """As the round once had it; or, for a bet that was missed, whoever sat there then."""
    ruled = (each.was for each in past if isinstance(each, events.RoundAmended))
    if had_it := next((each for each in (was, *ruled) if seat in each.bets), None):
        return had_it.players.get(seat)
    stay = casino.stay(seat, was.number)
    return stay.player if stay else None


def _over_or_open(now: Round, advice: str, *, on_felt: bool) -> Round:
    if now.outcome.over:
        return replace(now, status=Status.FINISHED)
    if not on_felt:
        owed = ("a first", "a second", "a third")[len(now.rolls)]
        raise Refused(
            f"Round {now.number} would be owed {owed} roll, and play has moved on: {advice}."
        )
    return replace(now, status=Status.OPEN)


def _thrown(was: Round, past: Sequence[Message]) -> tuple[Roll, ...]:
    """With any third roll that a ruling found was not owed, which counts if it comes to be."""
    ruled = (each.was.rolls for each in reversed(past) if isinstance(each, events.RoundAmended))
    dropped = next((rolls[-1:] for rolls in ruled if len(rolls) == MAX_ROLLS), ())
    return (*was.rolls, *dropped)[:MAX_ROLLS]
