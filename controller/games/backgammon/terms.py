"""What is fixed before play: the manager's rules, and the terms that the two players choose."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from controller.games.backgammon.board import Level
from controller.games.backgammon.clock import DelayS, ReserveS
from controller.money.amounts import MAX_CENTS, as_money
from controller.refusal import Refused

MAX_CUBE = 4096
MAX_MATCH_LENGTH = 63
MAX_AUTOMATIC_DOUBLES = 12
BASIS_POINTS = 10_000

Cents = Annotated[int, Meta(ge=0, le=MAX_CENTS)]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    jacoby: bool = False
    beavers: bool = True
    raccoons: bool = False
    automatic_doubles: Annotated[int, Meta(ge=0, le=MAX_AUTOMATIC_DOUBLES)] = 0
    cube_cap: int = 64
    loss_limit_cents: Cents | None = None
    settlements: bool = False
    match_length: Annotated[int, Meta(ge=0, le=MAX_MATCH_LENGTH)] = 0  # 0 is money play


class ClockTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    delay_s: DelayS = 12
    reserve_s: ReserveS | None = None  # for the match, or for each money game; None is the usual
    time_out: Level = "single"  # what it loses for money, times the cube


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    min_stake_cents: Cents = 1_00
    max_stake_cents: Cents = 1_000_00
    options: Options = Options()
    commission_basis_points: Annotated[int, Meta(ge=0, le=BASIS_POINTS)] = 0  # 250 is 2.5%
    commission_cap_cents: Cents | None = None
    smallest_chip_cents: Annotated[int, Meta(ge=1, le=MAX_CENTS)] = 50


class Terms(Struct, frozen=True, kw_only=True):
    """Kept with the sitting, so that a change of settings never reaches a game in play."""

    stake_cents: int
    options: Options
    commission_basis_points: int
    commission_cap_cents: int | None
    smallest_chip_cents: int


def check_house_rules(house: HouseRules) -> None:
    """Refuse settings under which no sitting could be opened."""
    if house.min_stake_cents > house.max_stake_cents:
        raise Refused("The lowest backgammon stake is above the highest.")
    agree_terms(house.min_stake_cents, house.options, house)


def agree_terms(stake_cents: int, options: Options, house: HouseRules) -> Terms:
    if stake_cents == 0 and options.match_length:
        options = replace(options, loss_limit_cents=None)
    elif not house.min_stake_cents <= stake_cents <= house.max_stake_cents:
        limits = f"{as_money(house.min_stake_cents)} to {as_money(house.max_stake_cents)}"
        hint = "" if stake_cents else " Only a match can be for no money."
        raise Refused(f"The stake here is {limits}, not {as_money(stake_cents)}.{hint}")
    check_payable("A stake", stake_cents, house.smallest_chip_cents)
    if options.loss_limit_cents is not None:
        check_payable("A loss limit", options.loss_limit_cents, house.smallest_chip_cents)
        if options.loss_limit_cents < stake_cents:
            raise Refused("The loss limit is below the stake.")
    check_cube("The cube cap", options.cube_cap, MAX_CUBE)
    if options.match_length:
        options = replace(
            options,
            jacoby=False,
            beavers=False,
            raccoons=False,
            automatic_doubles=0,
            settlements=False,
        )
    if options.raccoons and not options.beavers:
        raise Refused("A raccoon answers a beaver, so raccoons need beavers.")
    return Terms(
        stake_cents=stake_cents,
        options=options,
        commission_basis_points=house.commission_basis_points,
        commission_cap_cents=house.commission_cap_cents,
        smallest_chip_cents=house.smallest_chip_cents,
    )


def check_payable(what: str, cents: int, chip_cents: int) -> None:
    if cents < 0 or cents % chip_cents:
        raise Refused(
            f"{what} of {as_money(cents)} cannot be paid in {as_money(chip_cents)} chips."
        )


def check_cube(what: str, value: int, cap: int) -> None:
    if not 1 <= value <= cap or value.bit_count() != 1:
        raise Refused(f"{what} is a power of two from 1 to {cap}, not {value}.")
