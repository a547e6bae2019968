"""The rules of betting, from the first chip down to "no more bets"."""

from controller.games.casino import commands, events
from controller.games.casino.layout import SEATS, name_of
from controller.games.casino.paytable import Terms
from controller.games.casino.round import Bet, Round
from controller.games.casino.stakes import Limits
from controller.games.casino.state import Casino
from controller.money import dollars
from controller.refusal import Refused


def decide(casino: Casino, command: commands.BettingCommand, terms: Terms) -> events.Event:
    if casino.in_play:
        late = "The dice pass" if isinstance(command, commands.PassDice) else "Bets change"
        raise Refused(
            f"No more bets: round {casino.in_play.number} is in play. {late} only between rounds."
        )
    match command:
        case commands.PlaceBet():
            return _place(casino, command, terms)
        case commands.ClearBet(seat):
            if seat not in casino.bets:
                raise Refused(f"Seat {seat} has no bet.")
            return events.BetsChanged(without(casino.bets, seat))
        case commands.LeaveSeat(seat):
            _check_seat(seat)
            return events.SeatLeft(seat)
        case commands.RepeatBets():
            return _repeat(casino, terms)
        case commands.UndoBet():
            if not casino.undo:
                raise Refused("There is no bet to undo.")
            return events.BetUndone(casino.undo[-1])
        case commands.PassDice():
            return events.DicePassed(casino.turn.shooter if casino.passing else casino.shooter)


def no_more_bets(casino: Casino, terms: Terms) -> events.RoundBegan:
    shooter, point = casino.turn_if(casino.bets)
    if shooter is None:
        raise Refused("A round without bets is not rolled.")
    # The point, and with it the maximum, may have changed since a bet went down.
    for seat, bet in casino.bets.items():
        _check_bet(seat, bet, point, terms)
    bets = dict(sorted(casino.bets.items()))
    round_ = Round(casino.next_number, point, shooter, terms.pay_table(point), bets)
    return events.RoundBegan(round_)


def without(bets: dict[int, Bet], seat: int) -> dict[int, Bet]:
    return {other: bet for other, bet in bets.items() if other != seat}


def _place(casino: Casino, command: commands.PlaceBet, terms: Terms) -> events.BetsChanged:
    _check_seat(command.seat)
    if command.jump_cents != command.out_cents:
        raise Refused(
            f"Seat {command.seat}: Jump and Out must be equal, "
            f"not {dollars(command.jump_cents)} and {dollars(command.out_cents)}."
        )
    if unknown := sorted(command.side_cents.keys() - terms.side_bets.keys()):
        known = ", ".join(terms.side_bets)
        raise Refused(f"There is no side bet {unknown[0][:40]!r}. This table has: {known}.")
    side_cents = {wager: cents for wager, cents in command.side_cents.items() if cents}
    bet = Bet(command.jump_cents, side_cents)
    bets = casino.bets | {command.seat: bet}
    _check_bet(command.seat, bet, casino.turn_if(bets).point, terms)
    return events.BetsChanged(bets)


def _repeat(casino: Casino, terms: Terms) -> events.BetsChanged:
    bets = casino.last_bets | casino.bets
    if bets == casino.bets:
        raise Refused("There are no bets to repeat.")
    for seat in sorted(bets.keys() - casino.bets.keys()):
        try:
            _check_bet(seat, bets[seat], casino.turn_if(bets).point, terms)
        except Refused as refusal:
            raise Refused(f"{refusal} Set that seat first, then repeat.") from None
    return events.BetsChanged(bets)


def _check_seat(seat: int) -> None:
    if seat not in SEATS:
        raise Refused(f"There is no seat {seat}: the seats are 1 to {SEATS[-1]}.")


def _check_bet(seat: int, bet: Bet, point: int, terms: Terms) -> None:
    _check_stake(seat, bet.stake_cents, terms.limits(point), f"Jump and Out at point {point}")
    for wager, cents in bet.side_cents.items():
        if not terms.side_bets[wager].offered:
            raise Refused(f"Seat {seat}: this table does not offer {name_of(wager)}.")
        _check_stake(seat, cents, terms.side_bets[wager].limits, name_of(wager))


def _check_stake(seat: int, cents: int, limits: Limits, wager: str) -> None:
    if cents < limits.min_cents:
        cause = f"is under the minimum of {dollars(limits.min_cents)}"
    elif cents > limits.max_cents:
        cause = f"is over the maximum of {dollars(limits.max_cents)}"
    elif cents not in limits.stakes_cents:
        cause = f"is not in steps of {dollars(limits.step_cents)} from {dollars(limits.min_cents)}"
    else:
        return
    raise Refused(f"Seat {seat}: {dollars(cents)} {cause}, the limit for {wager}.")
