"""The `[backgammon]` section of the settings file."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from controller.games import backgammon
from controller.games.backgammon.terms import MAX_AUTOMATIC_DOUBLES
from controller.money.amounts import MAX_CENTS
from controller.refusal import Refused
from jumpbar.formats.toml import Source
from jumpbar.formats.values import Amount, Section, cents_or
from jumpbar.games.part import Problem

# Of the largest stake over the least, where the usual largest would leave no choice.
STAKE_SPREAD = 100


class BackgammonSection(Section, frozen=True):
    min_stake: Amount | None = None
    max_stake: Amount | None = None
    commission_percent: Decimal = Decimal(0)
    commission_cap: Amount | None = None
    loss_limit: Amount | None = None
    jacoby: bool = False
    beavers: bool = True
    raccoons: bool = False
    settlements: bool = False
    automatic_doubles: Annotated[int, Meta(ge=0, le=MAX_AUTOMATIC_DOUBLES)] = 0
    cube_cap: int = 64


def terms_from(
    section: BackgammonSection, smallest_chip_cents: int, source: Source
) -> backgammon.HouseRules:
    percent = section.commission_percent
    if not percent.is_finite() or not 0 <= percent <= 100 or round(percent, 2) != percent:
        raise source.refuse("backgammon.commission_percent", "Give 0 to 100, to two decimals.")
    default = backgammon.HouseRules()
    least = cents_or(section.min_stake, max(default.min_stake_cents, smallest_chip_cents))
    most = default.max_stake_cents
    if most < least or most <= smallest_chip_cents:
        most = min(STAKE_SPREAD * least, MAX_CENTS)
    return backgammon.HouseRules(
        min_stake_cents=least,
        max_stake_cents=cents_or(section.max_stake, most),
        commission_basis_points=int(percent * 100),
        commission_cap_cents=section.commission_cap.cents if section.commission_cap else None,
        smallest_chip_cents=smallest_chip_cents,
        options=backgammon.Options(
            jacoby=section.jacoby,
            beavers=section.beavers,
            raccoons=section.raccoons,
            settlements=section.settlements,
            automatic_doubles=section.automatic_doubles,
            cube_cap=section.cube_cap,
            loss_limit_cents=section.loss_limit.cents if section.loss_limit else None,
        ),
    )


def problems(rules: backgammon.HouseRules) -> Iterator[Problem]:
    try:
        backgammon.check_house_rules(rules)
    except Refused as refusal:
        keys = ["cube_cap", "raccoons", "loss_limit", "min_stake", "max_stake"]
        named = [key for key in keys if key.split("_")[-1].rstrip("s") in str(refusal).lower()]
        yield Problem(str(refusal), [*(f"backgammon.{key}" for key in named), "table.chips"])
