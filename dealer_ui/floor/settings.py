"""The settings screen: a draft that says what would change, and the signed change itself."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from flask import Blueprint, Response
from msgspec import Struct

from controller.floor.state import TABLE
from controller.refusal import Refused, Stale
from controller.settings import SettingKind
from controller.table.changes import changes
from controller.table.house import House
from controller.table.messages import ChangeHouse
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signature
from dealer_ui.web.replies import Money, json_response, read_json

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


class Draft(NamedTuple):
    house: House | None
    problem: str | None
    """Why there is no house."""

    pages: list[SettingsPage]
    logos: list[str]


class Picture(NamedTuple):
    content: bytes
    mimetype: str


class SettingsStore(Protocol):
    """Changes are by the fields' keys, and None leaves one unsaid."""

    def draft(self, changes: Mapping[str, object], in_force: House) -> Draft: ...

    def save(self, changes: Mapping[str, object], record: Callable[[House], object]) -> None:
        """Nothing is saved if `record` refuses."""

    def logo(self, name: str) -> Picture: ...


class Changes(Struct, forbid_unknown_fields=True):
    changes: dict[str, Any] = {}


class _Signed(Changes):
    seen: tuple[str, ...] = ()
    """The lines that the supervisor was shown."""

    approval: Signature | None = None


def drafted(table: Table, store: SettingsStore, wanted: Mapping[str, object]) -> Response:
    in_force = table.state.house
    house, problem, pages, logos = store.draft(wanted, in_force)
    lines = changes(in_force, house) if house else ()
    if house and lines:
        try:
            table.preview(Order(ChangeHouse(house), TABLE))
        except Refused as refusal:
            problem = str(refusal)
    shown = house or in_force
    money = Money.of(shown)
    return json_response(
        {"pages": pages, "logos": logos, "lines": lines, "problem": problem, "money": money}
    )


def blueprint(table: Table, auth: Auth, store: SettingsStore) -> Blueprint:
    routes = Blueprint("settings", __name__, url_prefix="/floor")

    @routes.post("/settings/draft")
    def draft() -> Response:
        auth.actor()
        return drafted(table, store, read_json(Changes).changes)

    @routes.post("/settings")
    def change() -> Response:
        auth.actor()
        asked = read_json(_Signed)
        signer = auth.signed_now(asked.approval)
        table.check_running()

        def record(house: House) -> None:
            if changes(table.state.house, house) != asked.seen:
                raise Stale("The settings have changed meanwhile: look, and sign again.")
            table.submit(Order(ChangeHouse(house), signer))

        store.save(asked.changes, record)
        return json_response({})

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
