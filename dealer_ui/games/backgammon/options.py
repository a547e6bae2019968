"""The options that players agree on, as the screens need them to offer and to name each one."""

from functools import cache

from msgspec import Struct

from controller.games.backgammon.terms import sitting_options
from controller.settings import SettingKind


class OptionView(Struct, frozen=True, omit_defaults=True):
    """`name` is its field in the command. The rest is as `SittingOption` declares it."""

    name: str
    title: str
    kind: SettingKind
    offered: tuple[int | str, ...] = ()
    money_only: bool = False
    needs: str = ""


@cache
def option_views(options: type[Struct]) -> tuple[OptionView, ...]:
    return tuple(
        OptionView(name, it.title, field.kind, it.offered or field.choices, it.money_only, it.needs)
        for name, it, field in sitting_options(options)
    )
