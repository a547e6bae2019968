"""The settings screen: a draft that says what would change, and the signed change itself."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from flask import Response
from msgspec import Struct

from controller.floor.state import TABLE
from controller.money.currency import Currency
from controller.refusal import Refused, Stale
from controller.settings import BadSetting, SettingKind
from controller.table.changes import changes
from controller.table.house import House
from controller.table.messages import ChangeHouse
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signature
from dealer_ui.web.replies import Empty, Money, Routes, read_json

USUAL_LOCALES = (
    "en_US",
    "en_GB",
    "en_IE",
    "en_IN",
    "de_DE",
    "de_CH",
    "fr_FR",
    "es_ES",
    "it_IT",
    "nl_NL",
    "ja_JP",
)

log = logging.getLogger(__name__)


class SettingField(Struct):
    key: str
    label: str
    help: str
    kind: SettingKind
    options: tuple[str, ...]
    at_first_run: bool
    unset: str
    value: Any
    """Cents, a bool, a list of chips, or else text. A change takes the same form."""

    is_set: bool


class SettingsPage(Struct):
    title: str
    fields: list[SettingField]


class DraftProblem(Struct):
    """Each of `cures` is a set of changes that would mend it."""

    words: str
    key: str = ""
    cures: list[dict[str, Any]] = []


class Draft(NamedTuple):
    house: House
    """With a problem, it is only as near as could be read."""

    problem: DraftProblem | None
    pages: list[SettingsPage]
    logos: Sequence[str] = ()
    notice: str | None = None


class SettingsDraft(Struct):
    """`lines` say what signing would change. `locales` show an amount as each would write it."""

    pages: list[SettingsPage]
    lines: tuple[str, ...]
    problem: DraftProblem | None
    notice: str | None
    money: Money
    logos: list[str]
    locales: dict[str, str]


class Picture(NamedTuple):
    content: bytes
    mimetype: str


class SettingsStore(Protocol):
    """Changes are by the fields' keys, and None leaves one unsaid."""

    def draft(self, changes: Mapping[str, object]) -> Draft: ...

    def save(self, changes: Mapping[str, object], record: Callable[[House], object]) -> None:
        """Nothing is saved if `record` refuses."""

    def logo(self, name: str) -> Picture: ...


class Changes(Struct, forbid_unknown_fields=True):
    changes: dict[str, Any] = {}


class _Signed(Changes):
    seen: tuple[str, ...] = ()
    """The lines that the supervisor was shown."""

    approval: Signature | None = None


def drafted(table: Table, store: SettingsStore, wanted: Mapping[str, object]) -> SettingsDraft:
    house, problem, pages, logos, notice = store.draft(wanted)
    lines = () if problem else changes(table.state.house, house)
    try:
        if lines:
            table.preview(Order(ChangeHouse(house), TABLE))
    except BadSetting as refusal:
        problem = DraftProblem(str(refusal), refusal.suspects[0], [*map(dict, refusal.cures)])
    except Refused as refusal:
        problem = DraftProblem(str(refusal))
    sample = 1_200_50 if house.money.has_minor_units else 1_200_00
    locales = {it: Currency(house.currency, it).write(sample) for it in USUAL_LOCALES}
    return SettingsDraft(pages, lines, problem, notice, Money.of(house), [*logos], locales)


def blueprint(table: Table, auth: Auth, store: SettingsStore) -> Routes:
    routes = Routes("settings", __name__, url_prefix="/floor")

    @routes.post("/settings/draft")
    def draft() -> SettingsDraft:
        auth.actor()
        return drafted(table, store, read_json(Changes).changes)

    @routes.post("/settings")
    def change() -> Empty:
        auth.actor()
        asked = read_json(_Signed)
        signer = auth.signed_now(asked.approval)
        table.check_running()

        def record(house: House) -> None:
            if changes(table.state.house, house) != asked.seen:
                raise Stale("The settings have changed meanwhile: look, and sign again.")
            table.submit(Order(ChangeHouse(house), signer))

        store.save(asked.changes, record)
        return Empty()

    @routes.get("/logo")
    def logo() -> Response:
        """A logo that cannot be read must not stop a table, so the display goes without."""
        try:
            if name := table.state.house.logo:
                picture = store.logo(name)
                return Response(picture.content, mimetype=picture.mimetype)
        except Refused as refusal:
            log.warning("table.logo: %s", refusal)
        return Response(status=204)

    return routes
