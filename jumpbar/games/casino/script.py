"""The `bet` and `restake` lines of a script, and what rounds and corrections print."""

import re

from controller.games.casino.commands import CorrectStake, PlaceBet
from controller.games.casino.events import RoundAmended
from controller.games.casino.layout import JUMP, OUT, name_of
from controller.games.casino.report import ruling_text
from controller.games.casino.round import Round, Status
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Wager
from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.refusal import Refused, suggest
from jumpbar.formats.output import Output


def parse_bet(rest: str, money: Currency, verb: str = "bet") -> PlaceBet:
    seat, *stakes = rest.lower().split() or [""]
    side_cents: dict[Wager, int] = {}
    while len(stakes) >= 2 and stakes[-2] in SIDE_BETS.keys() - side_cents.keys():
        *stakes, wager, amount = stakes
        side_cents[wager] = parse_money(amount, money)
    match stakes:
        case [jump] if jump not in (JUMP, OUT, *SIDE_BETS):
            out = jump
        case ["jump", jump, "out", out] | ["out", out, "jump", jump]:
            pass
        case [_, wager, _] if wager.isalpha() and wager not in (JUMP, OUT, *SIDE_BETS):
            raise Refused(f"There is no side bet {wager[:40]!r}. {suggest(wager[:40], SIDE_BETS)}")
        case _:
            side_bets = " and ".join(f"`{wager} AMOUNT`" for wager in SIDE_BETS)
            raise Refused(
                f"Write `{verb} SEAT AMOUNT`, then {side_bets} if wanted. "
                "The one amount goes on both Jump and Out, which must be equal."
            )
    if not re.fullmatch(r"[0-9]{1,4}", seat):
        raise Refused(f"{seat[:40]!r} is not a seat's number.")
    return PlaceBet(int(seat), parse_money(jump, money), parse_money(out, money), side_cents)


def parse_restake(rest: str, money: Currency) -> CorrectStake:
    """Its round is filled in when the line is dealt."""
    bet = parse_bet(rest, money, "restake")
    return CorrectStake(0, bet.seat, bet.jump_cents, bet.out_cents, bet.side_cents)


def print_correction(output: Output, event: RoundAmended, money: Currency) -> None:
    number, differences = event.round.number, {it.seat: it.cents for it in event.differences}
    record = {"type": "correction", "round": number, "differences": differences}
    output.line(record, f"Round {number} corrected. {ruling_text(event, money)}")


def print_round(output: Output, round_: Round, money: Currency, **more: object) -> None:
    seats = round_.results_by_seat
    record: dict[str, object] = {
        "type": "round",
        "round": round_.number,
        "point": round_.point,
        "rolls": round_.rolls,
        "seats": seats,
        **more,
    }
    rolls = ", ".join(f"{low}-{high}" for low, high in round_.rolls)
    heading = f"Round {round_.number}, point {round_.point}, seat {round_.shooter} shoots: {rolls}"
    if round_.status is Status.VOID:
        record["void"] = True
        heading += " (void)"
    lines = (f"  Seat {seat}: {_pay_and_take(nets, money)}" for seat, nets in seats.items())
    output.line(record, "\n".join([heading, *lines]))


def _pay_and_take(nets: dict[Wager, int], money: Currency) -> str:
    return ", ".join(
        f"{'pay' if cents > 0 else 'take'} {name_of(wager)} {money.write(abs(cents))}"
        for wager, cents in nets.items()
    )
