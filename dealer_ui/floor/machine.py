"""The table's computer, with no shell: a USB stick, the network, and shutting down."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from controller.devices.ports import Machine
from controller.refusal import Refused
from controller.runtime.stick import SetUpFiles, StickCopier, StickPart
from controller.runtime.upkeep import Signers, record
from controller.table.table import Table
from dealer_ui.web import address
from dealer_ui.web.auth import Auth, Signature
from dealer_ui.web.origins import is_local
from dealer_ui.web.replies import json_response, read_json

# Writes the address to listen on into the settings file.
SaveHost = Callable[[str], None]


class Signed(Struct, kw_only=True, forbid_unknown_fields=True):
    approval: Signature | None = None


class Copy(Signed):
    stick: str
    parts: Annotated[set[StickPart], Meta(min_length=1)]


class Network(Signed):
    open: bool


class _Routes:
    """Each refuses what is certain to fail before it asks for a PIN."""

    def __init__(
        self,
        table: Table,
        auth: Auth,
        machine: Machine,
        save_host: SaveHost | None,
        set_up: SetUpFiles,
    ) -> None:
        self._table, self._auth, self._machine = table, auth, machine
        self._save_host = save_host
        self._copier = StickCopier(table, set_up)

    def status(self) -> Response:
        self._auth.actor()
        return json_response(
            {
                "sticks": [str(folder) for folder in self._machine.sticks()],
                "copy": self._copier.progress._asdict(),
                "network_open": address.is_open(),
                "network_fixed": self._save_host is None,
                "urls": address.network_urls(),
            }
        )

    def copy(self) -> Response:
        self._auth.actor()
        asked = read_json(Copy)
        stick = Path(asked.stick)
        if stick not in self._machine.sticks():
            raise Refused("That stick is not plugged in.")
        self._copier.check(stick, asked.parts)
        self._copier.start(stick, asked.parts, self._signers(asked))
        return self.status()

    def network(self) -> Response:
        self._auth.actor()
        asked = read_json(Network)
        if self._save_host is None:
            raise Refused("A demo listens on this computer only.")
        if not asked.open and not is_local():
            raise Refused("That would cut this screen off: do it at the table's own.")
        signers, was = self._signers(asked), address.listening_host()
        if asked.open != address.is_open():
            host = address.EVERY_NETWORK if asked.open else address.THIS_MACHINE
            with address.listening_on(host):
                self._save_host(host)
            done = "Opened to the network" if asked.open else "Closed to the network"
            record(self._table, f"{done}. Screen host: {was} → {host}.", signers)
        return self.status()

    def shut_down(self) -> Response:
        self._auth.actor()
        asked = read_json(Signed)
        if self._copier.progress.busy:
            raise Refused("A copy to a stick is being made: wait until it is done.")
        record(self._table, "Shut down.", self._signers(asked))
        try:
            self._machine.shut_down()
        except Refused as refusal:
            record(self._table, str(refusal))
            raise
        return json_response({})

    def _signers(self, asked: Signed) -> Signers:
        actor, supervisor = self._auth.actor(), self._auth.supervisor(asked.approval)
        return Signers(actor, None if supervisor == actor else supervisor)


def blueprint(
    table: Table,
    auth: Auth,
    machine: Machine,
    save_host: SaveHost | None = None,
    set_up: SetUpFiles = dict,
) -> Blueprint:
    pages = Blueprint("machine", __name__, url_prefix="/floor/machine")
    routes = _Routes(table, auth, machine, save_host, set_up)
    pages.add_url_rule("", view_func=routes.status)
    pages.add_url_rule("/copy", view_func=routes.copy, methods=["POST"])
    pages.add_url_rule("/network", view_func=routes.network, methods=["POST"])
    pages.add_url_rule("/shut-down", view_func=routes.shut_down, methods=["POST"])
    return pages
