"""How a setting is declared: one typed field of a struct, with a `Setting` beside its type.

The settings file and its template, the screens, script words and the manual all follow from it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cache, reduce
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec import Struct, inspect

from controller.refusal import Refused


class SettingKind(StrEnum):
    """How a value is written and entered."""

    AMOUNT = "amount"
    CHIPS = "chips"
    CHOICE = "choice"
    CURRENCY = "currency"
    LOCALE = "locale"
    LOGO = "logo"
    NUMBER = "number"
    ODDS = "odds"
    PERCENT = "percent"
    SECTION = "section"
    SWITCH = "switch"
    TEXT = "text"
    TIME = "time"


@dataclass(frozen=True)
class Setting:
    """The field gives the default, and `msgspec.Meta` the bounds. On a struct, it is a section."""

    title: str
    help: str
    _: KW_ONLY
    key: str = ""
    """In the file. By default it is the field's name, and `_cents` is left off."""

    kind: SettingKind | None = None
    """Only where neither the field's type nor its unit says."""

    check: Callable[[Any], object] | None = None
    """Refuses a value, or gives it as it is to be kept."""

    example: object = None
    """For a setting with no fixed default. The template shows it, commented out."""

    unset: str = "None"
    """What the screen shows when it has no value."""

    on_screen: bool = True
    at_first_run: bool = False
    page: str = ""
    """For sections that share one page of the screen."""


class DeclaredSetting(NamedTuple):
    setting: Setting
    kind: SettingKind
    path: tuple[str, ...]
    """The fields that lead to it."""

    annotation: Any
    type: inspect.Type
    """With its bounds, and without None."""

    default: Any

    @property
    def choices(self) -> tuple[Any, ...]:
        return self.type.values if isinstance(self.type, inspect.LiteralType) else ()

    def value_in(self, struct: Struct) -> Any:
        return reduce(lambda within, name: within and getattr(within, name), self.path, struct)


Values = Mapping[str, Any]
"""By dotted key, such as `casino.point1.jump`."""


class BadSetting(Refused):
    """`suspects` are the keys that could be at fault, the likeliest first. Any one cure works."""

    def __init__(self, cause: str, *suspects: str, cures: Iterable[Values] = ()) -> None:
        super().__init__(cause)
        self.suspects, self.cures = suspects, [*cures]


# A field's unit, its kind, and the unit in the file.
_UNITS = ("_cents", SettingKind.AMOUNT, ""), ("_basis_points", SettingKind.PERCENT, "_percent")
_KINDS = {
    inspect.BoolType: SettingKind.SWITCH,
    inspect.IntType: SettingKind.NUMBER,
    inspect.FloatType: SettingKind.NUMBER,
    inspect.LiteralType: SettingKind.CHOICE,
    inspect.StructType: SettingKind.SECTION,
    inspect.TimeType: SettingKind.TIME,
}


@cache
def declared(struct: type[Struct]) -> dict[str, DeclaredSetting]:
    """Its settings and sections, by dotted key. A struct with no `Setting` adds none to the key."""
    return dict(_walk(struct, "", ()))


def _walk(
    struct: type[Struct], within: str, path: tuple[str, ...]
) -> Iterator[tuple[str, DeclaredSetting]]:
    hints, info = get_type_hints(struct, include_extras=True), inspect.type_info(struct)
    for field in info.fields if isinstance(info, inspect.StructType) else ():
        hint, held, here = hints[field.name], _bare(field.type), (*path, field.name)
        setting = next((it for it in get_args(hint) if isinstance(it, Setting)), None)
        if setting is None:
            if isinstance(held, inspect.StructType):
                yield from _walk(held.cls, within, here)
            continue
        key, kind = field.name, _KINDS.get(type(held), SettingKind.TEXT)
        for unit, unit_kind, written in _UNITS:
            if key.endswith(unit):
                key, kind = key.removesuffix(unit) + written, unit_kind
        key, kind = within + (setting.key or key), setting.kind or kind
        yield key, DeclaredSetting(setting, kind, here, hint, held, field.default)
        if kind is SettingKind.SECTION and isinstance(held, inspect.StructType):
            yield from _walk(held.cls, f"{key}.", here)


def _bare(held: inspect.Type) -> inspect.Type:
    optional = isinstance(held, inspect.UnionType) and held.includes_none
    return held.types[0] if optional and isinstance(held, inspect.UnionType) else held
