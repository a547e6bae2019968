"""The rules of betting, from the first chip down to "no more bets"."""

from datetime import datetime
from typing import TypeVar

from controller.games.casino import commands, events
from controller.games.casino.layout import SEATS, name_of
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Bet, Round
from controller.games.casino.stakes import Limits
from controller.games.casino.state import Casino
from controller.messages import MAX_NAME_CHARS, check_text, name_key
from controller.money.currency import Currency
from controller.refusal import Refused

MAX_PLAYERS_A_SHIFT = 500

T = TypeVar("T")


def decide(  # noqa: C901
    casino: Casino, command: commands.BettingCommand, terms: CasinoTerms, money: Currency
) -> events.Event:
    if casino.in_play:
        late = "The dice pass" if isinstance(command, commands.PassDice) else "Bets change"
        raise Refused(
            f"No more bets: round {casino.in_play.number} is in play. {late} only between rounds."
        )
    match command:
        case commands.PlaceBet():
            return _place(casino, command, terms, money)
        case commands.ClearBet(seat):
            if seat not in casino.bets:
                raise Refused(f"Seat {seat} has no bet.")
            return events.BetsChanged(without(casino.bets, seat), keyed=_keyed(casino, seat))
        case commands.SitOut(seats):
            return _sit_out(casino, seats)
        case commands.LeaveSeat(seat):
            _check_seat(seat, len(SEATS))
            return events.SeatLeft(seat)
        case commands.NameSeat():
            return _name(casino, command, terms)
        case commands.RepeatBets():
            return _repeat(casino, terms, money)
        case commands.UndoBet():
            if not casino.undo:
                raise Refused("There is no bet to undo.")
            return events.BetUndone(casino.undo[-1].bets, whole=True)
        case commands.PassDice(seat):
            return _pass(casino, seat)


def no_more_bets(
    casino: Casino, terms: CasinoTerms, now: datetime, money: Currency
) -> events.RoundBegan:
    shooter, point = casino.turn_if(casino.bets)
    if shooter is None:
        raise Refused("A round without bets is not rolled.")
    # The point, and with it the maximum, may have changed since a bet went down.
    for seat, bet in casino.bets.items():
        check_bet(seat, bet, point, terms, money)
    bets = dict(sorted(casino.bets.items()))
    players = {seat: casino.players[seat] for seat in bets if seat in casino.players}
    round_ = Round(
        casino.next_number, point, shooter, terms.pay_table(point), bets, players=players
    )
    return events.RoundBegan(round_, now if players else None)


def without(by_seat: dict[int, T], *seats: int) -> dict[int, T]:
    return {seat: each for seat, each in by_seat.items() if seat not in seats}


def bet_in(
    command: commands.PlaceBet | commands.CorrectStake, terms: CasinoTerms, money: Currency
) -> Bet:
    """Its limits are not yet checked."""
    if command.jump_cents != command.out_cents:
        raise Refused(
            f"Seat {command.seat}: Jump and Out must be equal, "
            f"not {money.write(command.jump_cents)} and {money.write(command.out_cents)}."
        )
    if unknown := sorted(command.side_cents.keys() - terms.side_bets.keys()):
        known = ", ".join(terms.side_bets)
        raise Refused(f"There is no side bet {unknown[0][:40]!r}. This table has: {known}.")
    side_cents = {wager: cents for wager, cents in command.side_cents.items() if cents}
    return Bet(command.jump_cents, side_cents)


def _place(
    casino: Casino, command: commands.PlaceBet, terms: CasinoTerms, money: Currency
) -> events.BetsChanged:
    _check_seat(command.seat, terms.seats)
    bet = bet_in(command, terms, money)
    bets = casino.bets | {command.seat: bet}
    # The shooter may yet repeat or sit out, so until he does either point's limit will do.
    points = casino.turn_if(casino.expected | bets).point, casino.turn_if(bets).point
    allowing = (each for each in points if bet.stake_cents in terms.limits(each).stakes_cents)
    check_bet(command.seat, bet, next(allowing, points[0]), terms, money)
    return events.BetsChanged(bets, (), command.rest_to_follow, _keyed(casino, command.seat))


def _sit_out(casino: Casino, seats: tuple[int, ...]) -> events.BetsChanged:
    playing = tuple(sorted({*casino.expected, *casino.bets, *(casino.felt or ())} & {*seats}))
    if not playing:
        raise Refused("There is no bet there to take down or to repeat.")
    return events.BetsChanged(
        without(casino.bets, *playing), playing, keyed=_keyed(casino, *playing)
    )


def _keyed(casino: Casino, *seats: int) -> tuple[int, ...]:
    return () if casino.felt is None else seats


def _repeat(casino: Casino, terms: CasinoTerms, money: Currency) -> events.BetsChanged:
    if not casino.to_repeat:
        raise Refused("There are no bets to repeat.")
    for seat, bet in sorted(casino.to_repeat.items()):
        try:
            check_bet(seat, bet, casino.turn.point, terms, money)
        except Refused as refusal:
            raise Refused(f"{refusal} Set that seat first, then repeat.") from None
    return events.BetsChanged(casino.last_bets | casino.bets)


def _pass(casino: Casino, seat: int | None) -> events.DicePassed:
    if seat is None:
        next_up = casino.turn_if(casino.bets or casino.expected).shooter
        return events.DicePassed(next_up if casino.passing else casino.shooter)
    if seat != casino.turn.shooter:
        raise Refused(f"Seat {seat} does not have the dice.")
    return events.DicePassed(seat)


def _name(casino: Casino, command: commands.NameSeat, terms: CasinoTerms) -> events.SeatNamed:
    if command.name is None:
        _check_seat(command.seat, len(SEATS))
        return events.SeatNamed(command.seat, None)
    _check_seat(command.seat, terms.seats)
    name = check_text(" ".join(command.name.split()), "a player's name", MAX_NAME_CHARS)
    # A player who comes back is the same player, however his name is capitalised.
    others = without(casino.players, command.seat).values()
    known = {name_key(each): each for each in (*others, *casino.standings)}
    if name_key(name) not in known and len(known) >= MAX_PLAYERS_A_SHIFT:
        raise Refused(f"A shift keeps {MAX_PLAYERS_A_SHIFT} players' names, and this one is full.")
    return events.SeatNamed(command.seat, known.get(name_key(name), name))


def _check_seat(seat: int, seats: int) -> None:
    if not 1 <= seat <= seats:
        there_are = f"the seats are 1 to {seats}" if seats > 1 else "this table has one seat"
        raise Refused(f"There is no seat {seat}: {there_are}.")


def check_bet(seat: int, bet: Bet, point: int, terms: CasinoTerms, money: Currency) -> None:
    _check_seat(seat, terms.seats)
    _check_stake(
        seat, bet.stake_cents, terms.limits(point), f"Jump and Out at point {point}", money
    )
    for wager, cents in bet.side_cents.items():
        if not terms.side_bets[wager].offered:
            raise Refused(f"Seat {seat}: this table does not offer {name_of(wager)}.")
        _check_stake(seat, cents, terms.side_bets[wager].limits, name_of(wager), money)


def _check_stake(seat: int, cents: int, limits: Limits, wager: str, money: Currency) -> None:
    if cents < limits.min_cents:
        cause = f"is under the minimum of {money.write(limits.min_cents)}"
    elif cents > limits.max_cents:
        cause = f"is over the maximum of {money.write(limits.max_cents)}"
    elif cents not in limits.stakes_cents:
        step, least = money.write(limits.step_cents), money.write(limits.min_cents)
        cause = f"is not in steps of {step} from {least}"
    else:
        return
    raise Refused(f"Seat {seat}: {money.write(cents)} {cause}, the limit for {wager}.")
