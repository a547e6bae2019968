"""The rules of the tray: counts, buy-ins, cash-outs, fills and credits."""

from controller.floor import commands, events
from controller.floor.state import Count, Floor, FloorFacts, count_cents
from controller.messages import MAX_NAME_CHARS, check_text
from controller.money.amounts import MAX_CENTS, in_chips
from controller.refusal import Refused

MAX_CHIPS_OF_A_KIND = 100_000
MAX_EXCHANGE_CENTS = 1_000_000_00


class TrayShort(Refused):
    """This tells something of the blind figure, so a preview must not give it."""


def decide(floor: Floor, command: commands.TrayCommand, facts: FloorFacts) -> events.Event:
    match command:
        case commands.BuyIn(cents):
            _check_exchange("buy-in", cents, facts)
            # A refusal leaves no record, so it must tell no more than the low-tray warning does.
            if floor.counted and cents > rough_bounds(facts.tray_cents)[1]:
                raise TrayShort(
                    f"The tray does not hold {facts.money.write(cents)}: ask for a fill."
                )
            return events.BoughtIn(cents)
        case commands.CashOut(cents):
            _check_exchange("cash-out", cents, facts)
            return events.CashedOut(cents)
        case commands.CancelBuyIn(number):
            return events.BuyInCancelled(*_to_cancel("buy-in", floor.buy_ins_cents, number))
        case commands.CancelCashOut(number):
            return events.CashOutCancelled(*_to_cancel("cash-out", floor.cash_outs_cents, number))
        case commands.CloseShift(count):
            return _close(floor, count, facts)
    return _book_slip(floor, command, facts)


def slip_number(slip: str) -> str:
    """`0042` and `42` are one slip."""
    number = check_text(slip, "the slip's number", MAX_NAME_CHARS).upper()
    return number.lstrip("0") or "0"


def rough_bounds(cents: int) -> tuple[int, int]:
    """The rungs on either side, of a ladder on which each is a quarter above the last."""
    if cents < 4:
        return cents, cents
    rung = 4
    while (above := rung + rung // 4) <= cents:
        rung = above
    return rung, above


def is_counted(floor: Floor, count: Count | None) -> bool:
    """Only a solo table may leave its count out."""
    if count is None and not floor.solo:
        raise Refused("Count the tray: give a count of each chip.")
    return bool(count) or not floor.solo


def check_count(count: Count | None, facts: FloorFacts) -> Count:
    count = count or {}
    for chip_cents, chips in count.items():
        if chip_cents not in facts.chips_cents:
            raise Refused(f"This table has no {facts.money.write(chip_cents)} chip.")
        if not 0 <= chips <= MAX_CHIPS_OF_A_KIND:
            raise Refused(f"Count 0 to {MAX_CHIPS_OF_A_KIND:,} of each chip, not {chips:,}.")
    if count_cents(count) > MAX_CENTS:
        raise Refused(f"A count is at most {facts.money.write(MAX_CENTS)}.")
    return {chip_cents: chips for chip_cents, chips in sorted(count.items()) if chips}


def _check_exchange(what: str, cents: int, facts: FloorFacts) -> None:
    # Where a chip is worth thousands, as in won or rupiah, so is a modest buy-in.
    most = min(max(MAX_EXCHANGE_CENTS, 1000 * max(facts.chips_cents)), MAX_CENTS)
    write = facts.money.write
    if not 0 < cents <= most:
        raise Refused(f"A {what} is more than {write(0)} and at most {write(most)}.")
    if in_chips(cents, facts.chips_cents) is None:
        smallest = min(facts.chips_cents)
        raise Refused(
            f"{write(cents)} cannot be made up in this table's chips, "
            f"but {write(max(cents - cents % smallest, smallest))} can."
        )


def _to_cancel(what: str, amounts: tuple[int, ...], number: int | None) -> tuple[int, int]:
    """Its cents and its number."""
    if not amounts:
        raise Refused(f"There is no {what} to cancel.")
    number = len(amounts) if number is None else number
    if not 1 <= number <= len(amounts):
        raise Refused(f"There is no {what} {number}: this shift's last is {len(amounts)}.")
    if not amounts[number - 1]:
        raise Refused(f"There is no {what} {number} to cancel: it has been cancelled already.")
    return amounts[number - 1], number


def _close(floor: Floor, given: Count | None, facts: FloorFacts) -> events.ShiftClosed:
    count = check_count(given, facts)
    if facts.unfinished:
        raise Refused(f"{facts.unfinished} before closing the shift.")
    if not is_counted(floor, given):
        return events.ShiftClosed(floor.shifts, {}, 0, uncounted_cents=facts.tray_cents)
    if not floor.counted:
        raise Refused("The float was not counted in, so close the shift without a count.")
    return events.ShiftClosed(floor.shifts, count, count_cents(count) - facts.tray_cents)


def _book_slip(
    floor: Floor, command: commands.Fill | commands.Credit, facts: FloorFacts
) -> events.Event:
    count, slip = check_count(command.count, facts), slip_number(command.slip)
    if facts.in_play:
        raise Refused("Fills and credits are booked between rounds.")
    if facts.slip_used:
        raise Refused(f"Slip {slip} has been used.")
    if not count:
        raise Refused("Count the chips on the slip.")
    if isinstance(command, commands.Fill):
        return events.Filled(slip, count)
    if floor.counted and count_cents(count) > facts.tray_cents:
        raise TrayShort(f"The tray does not hold {facts.money.write(count_cents(count))}.")
    return events.Credited(slip, count)
