"""Where other devices can reach this server. Linux is asked, and no packet is sent."""

import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path

from flask import current_app

from dealer_ui.web.listener import Listener
from dealer_ui.web.server import url_of

THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"

_ROUTES = Path("/proc/net/route")
# From linux/sockios.h and linux/if.h. A request is a name of 16 bytes, then room for the answer.
_GET_FLAGS, _GET_ADDRESS, _RUNNING = 0x8913, 0x8915, 0x40
_REQUEST_BYTES, _FLAGS, _ADDRESS = 40, slice(16, 18), slice(20, 24)


def network_urls() -> list[str]:
    """The likeliest first. There are none if it is offline, or listens to this machine only."""
    listener = current_app.extensions.get("listener")
    return [url_of(each, listener.port) for each in reachable_at(listener.host)] if listener else []


def listening_host() -> str:
    listener: Listener | None = current_app.extensions.get("listener")
    return listener.host if listener else THIS_MACHINE


def is_open() -> bool:
    return not _is_this_machine(listening_host())


@contextmanager
def listening_on(host: str) -> Iterator[None]:
    """The server moves there for good, unless the block fails."""
    listener, was = current_app.extensions["listener"], listening_host()
    listener.move_to(host)
    try:
        yield
    except Exception:
        listener.move_to(was)
        raise


def reachable_at(host: str) -> list[str]:
    if host in ("", EVERY_NETWORK):
        return machine_addresses()
    return [] if _is_this_machine(host) or host == "::" else [host]


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def machine_addresses() -> list[str]:
    """The IPv4 address of each network that is connected, that of the default route first."""
    found, routed = {}, _with_default_route()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as kernel:
        for _, name in socket.if_nameindex():
            request = name.encode().ljust(_REQUEST_BYTES, b"\0")
            with suppress(OSError):  # it has no address
                flags = int.from_bytes(fcntl.ioctl(kernel, _GET_FLAGS, request)[_FLAGS], "little")
                address = IPv4Address(fcntl.ioctl(kernel, _GET_ADDRESS, request)[_ADDRESS])
                if flags & _RUNNING and not address.is_loopback:
                    found[name] = str(address)
    return [found[name] for name in sorted(found, key=lambda name: name not in routed)]


def _with_default_route() -> set[str]:
    try:
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return set()
    return {name for name, destination, *_ in routes if int(destination, 16) == 0}
