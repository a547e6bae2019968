"""What is fixed before play: the manager's rules, and the terms that the two players choose."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from controller.games.backgammon.board import Level
from controller.games.backgammon.clock import DelayS, ReserveS
from controller.money.amounts import MAX_CENTS
from controller.money.currency import Currency
from controller.refusal import Refused
from controller.settings import BadSetting, DeclaredSetting, Setting, declared

MAX_CUBE = 4096
MAX_MATCH_LENGTH = 63
MAX_AUTOMATIC_DOUBLES = 12
BASIS_POINTS = 10_000

Cents = Annotated[int, Meta(ge=0, le=MAX_CENTS)]


@dataclass(frozen=True, kw_only=True)
class SittingOption(Setting):
    """The house sets its default, and the players may choose otherwise for their sitting."""

    money_only: bool = False
    """It is off in a match."""

    needs: str = ""
    """The field of a switch that must be on too."""

    offered: tuple[int, ...] = ()
    """The numbers that get a key on the screen."""


def sitting_options(options: type[Struct]) -> Iterator[tuple[str, SittingOption, DeclaredSetting]]:
    """Each with the name of its field."""
    for it in declared(options).values():
        if isinstance(it.setting, SittingOption):
            yield it.path[-1], it.setting, it


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    jacoby: Annotated[
        bool, SittingOption("Jacoby", "Gammons count single until a double", money_only=True)
    ] = False
    beavers: Annotated[
        bool, SittingOption("Beavers", "The taker may redouble and keep the cube", money_only=True)
    ] = True
    raccoons: Annotated[
        bool,
        SittingOption(
            "Raccoons", "The doubler may redouble a beaver", money_only=True, needs="beavers"
        ),
    ] = False
    automatic_doubles: Annotated[
        int,
        Meta(ge=0, le=MAX_AUTOMATIC_DOUBLES),
        SittingOption(
            "Auto doubles",
            "How many tied opening rolls double the cube",
            money_only=True,
            offered=(0, 1, 2, 3),
        ),
    ] = 0
    cube_cap: Annotated[
        int,
        Meta(ge=1, le=MAX_CUBE),
        SittingOption("Cube cap", "No double may pass it", offered=tuple(2**n for n in range(12))),
    ] = 64
    loss_limit_cents: Annotated[
        Cents | None, SittingOption("Loss limit", "The most that one game pays", example=500_00)
    ] = None
    settlements: Annotated[
        bool, SittingOption("Settlements", "A game may end for an agreed amount", money_only=True)
    ] = False
    match_length: Annotated[int, Meta(ge=0, le=MAX_MATCH_LENGTH)] = 0  # 0 is money play


class ClockTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    delay_s: DelayS = 12
    reserve_s: ReserveS | None = None  # for the match, or for each money game; None is the usual
    time_out: Level = "single"  # what it loses for money, times the cube


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    min_stake_cents: Annotated[
        Cents, Setting("Minimum stake", "The least for a point or a match", example=1_00)
    ] = 1_00
    max_stake_cents: Annotated[
        Cents, Setting("Maximum stake", "The most for a point or a match", example=1_000_00)
    ] = 1_000_00
    options: Options = Options()
    commission_basis_points: Annotated[
        int,
        Meta(ge=0, le=BASIS_POINTS),  # 250 is 2.5%
        Setting("Commission", "Of each win, rounded down to the least chip"),
    ] = 0
    commission_cap_cents: Annotated[
        Cents | None, Setting("Commission cap", "The most that is taken of a win", example=20_00)
    ] = None
    smallest_chip_cents: Annotated[int, Meta(ge=1, le=MAX_CENTS)] = 50


class Terms(Struct, frozen=True, kw_only=True):
    """Kept with the sitting, so that a change of settings never reaches a game in play."""

    stake_cents: int
    options: Options
    commission_basis_points: int
    commission_cap_cents: int | None
    smallest_chip_cents: int


def check_house_rules(house: HouseRules, money: Currency) -> None:
    """Refuse settings under which no sitting could be opened."""
    if house.min_stake_cents > house.max_stake_cents:
        with _blaming(min_stake=house.max_stake_cents, max_stake=house.min_stake_cents):
            raise Refused("The lowest backgammon stake is above the highest.")
    agree_terms(house.min_stake_cents, house.options, house, money)


def agree_terms(stake_cents: int, options: Options, house: HouseRules, money: Currency) -> Terms:
    if stake_cents == 0 and options.match_length:
        options = replace(options, loss_limit_cents=None)
    elif not house.min_stake_cents <= stake_cents <= house.max_stake_cents:
        limits = f"{money.write(house.min_stake_cents)} to {money.write(house.max_stake_cents)}"
        hint = "" if stake_cents else " Only a match can be for no money."
        raise Refused(f"The stake here is {limits}, not {money.write(stake_cents)}.{hint}")
    chip, limit = house.smallest_chip_cents, options.loss_limit_cents
    with _blaming(min_stake=stake_cents + -stake_cents % chip):
        check_payable("A stake", stake_cents, chip, money)
    if limit is not None:
        with _blaming(loss_limit=max(stake_cents, limit + -limit % chip)):
            check_payable("A loss limit", limit, chip, money)
            if limit < stake_cents:
                raise Refused("The loss limit is below the stake.")
    with _blaming(cube_cap=Options().cube_cap):
        check_cube("The cube cap", options.cube_cap, MAX_CUBE)
    for name, option, field in sitting_options(Options):
        if option.money_only and options.match_length:
            options = replace(options, **{name: field.default and type(field.default)()})
        elif option.needs and getattr(options, name) and not getattr(options, option.needs):
            with _blaming(**{name: False, option.needs: True}):
                raise Refused(f"{option.title} need {option.needs}.")
    return Terms(
        stake_cents=stake_cents,
        options=options,
        commission_basis_points=house.commission_basis_points,
        commission_cap_cents=house.commission_cap_cents,
        smallest_chip_cents=house.smallest_chip_cents,
    )


@contextmanager
def _blaming(**cures: object) -> Iterator[None]:
    """Should the house's own terms be refused, these are the keys, and values that would work."""
    try:
        yield
    except Refused as refusal:
        keyed = {f"backgammon.{key}": value for key, value in cures.items()}
        each = [{key: value} for key, value in keyed.items()]
        raise BadSetting(str(refusal), *keyed, "table.chips", cures=each) from None


def check_payable(what: str, cents: int, chip_cents: int, money: Currency) -> None:
    if cents < 0 or cents % chip_cents:
        raise Refused(
            f"{what} of {money.write(cents)} cannot be paid in {money.write(chip_cents)} chips."
        )


def check_cube(what: str, value: int, cap: int) -> None:
    if not 1 <= value <= cap or value.bit_count() != 1:
        raise Refused(f"{what} is a power of two from 1 to {cap}, not {value}.")
