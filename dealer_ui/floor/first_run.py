"""First run: whoever stands at a new table's own screen sets it up, and becomes its supervisor."""

import threading
from contextlib import suppress

from controller.floor.commands import EnrolStaff, SetSolo
from controller.floor.pins import check_digits
from controller.floor.state import Role
from controller.messages import tidy
from controller.money.currency import check_locale
from controller.refusal import Forbidden, Refused
from controller.table.house import House
from controller.table.messages import ChangeHouse
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.floor.settings import Changes, SettingsDraft, SettingsStore, drafted
from dealer_ui.web.auth import Auth, SignedIn
from dealer_ui.web.origins import is_local
from dealer_ui.web.replies import Routes, read_json


class _Choices(Changes):
    language: str = ""
    """The screen's own, such as `de-DE`, for a table whose file names no other."""


class _Claim(_Choices, kw_only=True):
    name: str
    pin: str
    solo: bool


def blueprint(table: Table, auth: Auth, store: SettingsStore) -> Routes:
    routes, one_claim = Routes("first_run", __name__, url_prefix="/floor"), threading.Lock()

    def check_may_claim() -> None:
        table.check_running()  # a damaged journal may only have lost its roster
        if table.state.floor.staff:
            raise Forbidden("This table is already set up.")
        if not is_local():
            raise Forbidden("A new table is set up at its own screen, and not over the network.")

    def wanted(choices: _Choices) -> dict[str, object]:
        with suppress(Refused):
            if table.state.house.locale == House().locale:
                return {"table.locale": check_locale(choices.language)} | choices.changes
        return choices.changes

    @routes.post("/first-run/draft")
    def draft() -> SettingsDraft:
        check_may_claim()
        return drafted(table, store, wanted(read_json(_Choices)))

    @routes.post("/first-run")
    def claim() -> SignedIn:
        with one_claim:
            check_may_claim()
            asked = read_json(_Claim)
            enrol = EnrolStaff(tidy(asked.name), Role.SUPERVISOR)
            check_digits(asked.pin)
            table.preview(Order(enrol))
            store.save(wanted(asked), lambda house: table.submit(Order(ChangeHouse(house))))
            if asked.solo != table.state.floor.solo:
                table.submit(Order(SetSolo(asked.solo)))
            # The name goes in last: stopped before that, first run simply starts again.
            auth.change_pin(enrol.name, asked.pin)
            table.submit(Order(enrol))
        return auth.open_session(enrol.name)

    return routes
