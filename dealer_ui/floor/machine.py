"""The table's computer, with no shell: a USB stick, the network, and shutting down."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from controller.devices.ports import Machine
from controller.refusal import Refused
from controller.runtime.stick import CopyProgress, SetUpFiles, StickCopier, StickPart
from controller.runtime.upkeep import Signers, record
from controller.table.table import Table
from dealer_ui.web import address
from dealer_ui.web.auth import Auth, Signed
from dealer_ui.web.origins import is_local
from dealer_ui.web.replies import Empty, Routes, read_json

# Writes the address to listen on into the settings file.
SaveHost = Callable[[str], None]


class Copy(Signed):
    stick: str
    parts: Annotated[set[StickPart], Meta(min_length=1)]


class Network(Signed):
    open: bool


class MachineStatus(Struct):
    sticks: list[str]
    copy: CopyProgress
    network_open: bool
    network_fixed: bool
    urls: list[str]


def blueprint(
    table: Table,
    auth: Auth,
    machine: Machine,
    save_host: SaveHost | None = None,
    set_up: SetUpFiles = dict,
) -> Routes:
    """Each route refuses what is certain to fail before it asks for a PIN."""
    routes = Routes("machine", __name__, url_prefix="/floor/machine")
    routes.before_request(auth.check_signed_in)
    copier = StickCopier(table, set_up)

    @routes.get("")
    def status() -> MachineStatus:
        sticks, fixed = [*map(str, machine.sticks())], save_host is None
        return MachineStatus(
            sticks, copier.progress, address.is_open(), fixed, address.network_urls()
        )

    @routes.post("/copy")
    def copy() -> MachineStatus:
        asked = read_json(Copy)
        stick = Path(asked.stick)
        if stick not in machine.sticks():
            raise Refused("That stick is not plugged in.")
        copier.check(stick, asked.parts)
        copier.start(stick, asked.parts, _signers(auth, asked))
        return status()

    @routes.post("/network")
    def network() -> MachineStatus:
        _set_network(table, auth, read_json(Network), save_host)
        return status()

    @routes.post("/shut-down")
    def shut_down() -> Empty:
        asked = read_json(Signed)
        if copier.progress.busy:
            raise Refused("A copy to a stick is being made: wait until it is done.")
        record(table, "Shut down.", _signers(auth, asked))
        try:
            machine.shut_down()
        except Refused as refusal:
            record(table, str(refusal))
            raise
        return Empty()

    return routes


def _set_network(table: Table, auth: Auth, asked: Network, save_host: SaveHost | None) -> None:
    if save_host is None:
        raise Refused("A demo listens on this computer only.")
    if not asked.open and not is_local():
        raise Refused("That would cut this screen off: do it at the table's own.")
    signers, was = _signers(auth, asked), address.listening_host()
    if asked.open != address.is_open():
        host = address.EVERY_NETWORK if asked.open else address.THIS_MACHINE
        with address.listening_on(host):
            save_host(host)
        done = "Opened to the network" if asked.open else "Closed to the network"
        record(table, f"{done}. Screen host: {was} → {host}.", signers)


def _signers(auth: Auth, asked: Signed) -> Signers:
    actor, supervisor = auth.actor(), auth.supervisor(asked.approval)
    return Signers(actor, None if supervisor == actor else supervisor)
