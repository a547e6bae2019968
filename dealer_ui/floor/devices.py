"""The cameras and serial ports, and giving each its job: at first run, or under a PIN."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Protocol

from flask import Response
from msgspec import Meta, Struct

from controller.refusal import Refused
from controller.runtime.upkeep import Signers, record
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signature, Signed
from dealer_ui.web.origins import is_local
from dealer_ui.web.replies import Routes, jpeg_response, read_json

MAX_URL_CHARS = 500


class DeviceJob(Struct, frozen=True):
    key: str
    title: str
    help: str


class ListedDevice(Struct):
    id: str
    name: str
    is_camera: bool
    job: str | None
    jobs: list[DeviceJob]
    trouble: str


class DeviceList(Struct):
    devices: list[ListedDevice]
    stream_jobs: list[DeviceJob]


class DeviceStore(Protocol):
    """`sign` is given the change in words, before it is made. It may refuse."""

    @property
    def camera_jobs(self) -> list[DeviceJob]: ...

    def listed(self) -> list[ListedDevice]: ...

    def picture(self, id_: str) -> bytes | None: ...

    def give(self, id_: str, job: str | None, sign: Callable[[str], None]) -> None: ...

    def add_stream(self, url: str, job: str, sign: Callable[[str], None]) -> None: ...


class _JobGiven(Signed):
    id: str
    job: str | None


class _StreamAdded(Signed):
    url: Annotated[str, Meta(max_length=MAX_URL_CHARS)]
    job: str


def _is_first_run(table: Table) -> bool:
    return not table.state.floor.staff and not table.halt and is_local()


def _sign(table: Table, auth: Auth, approval: Signature | None, change: str) -> None:
    table.check_running()
    if table.state.in_play:
        raise Refused("Devices are changed between games: finish this one first.")
    record(table, change, Signers() if _is_first_run(table) else Signers(auth.signed_now(approval)))


def blueprint(table: Table, auth: Auth, store: DeviceStore) -> Routes:
    routes = Routes("devices", __name__, url_prefix="/floor/devices")

    def signing(approval: Signature | None) -> Callable[[str], None]:
        return partial(_sign, table, auth, approval)

    @routes.before_request
    def may_look() -> None:
        if not _is_first_run(table):
            auth.actor()

    @routes.get("")
    def listed() -> DeviceList:
        return DeviceList(store.listed(), store.camera_jobs)

    @routes.get("/<id_>.jpg")
    def picture(id_: str) -> Response:
        return jpeg_response(store.picture(id_))

    @routes.post("/job")
    def give_job() -> DeviceList:
        asked = read_json(_JobGiven)
        store.give(asked.id, asked.job, signing(asked.approval))
        return listed()

    @routes.post("/stream")
    def add_stream() -> DeviceList:
        asked = read_json(_StreamAdded)
        store.add_stream(asked.url, asked.job, signing(asked.approval))
        return listed()

    return routes
