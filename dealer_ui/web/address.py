"""Where other devices can reach this server. Linux is asked, and no packet is sent."""

import fcntl
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path

from flask import current_app

from dealer_ui.web.server import url_of

_ROUTES = Path("/proc/net/route")
# From linux/sockios.h and linux/if.h. A request is a name of 16 bytes, then room for the answer.
_GET_FLAGS, _GET_ADDRESS, _RUNNING = 0x8913, 0x8915, 0x40
_REQUEST_BYTES, _FLAGS, _ADDRESS = 40, slice(16, 18), slice(20, 24)


def network_urls() -> list[str]:
    """The likeliest first. There are none if it is offline, or listens to this machine only."""
    host, port = current_app.config.get("LISTENING", ("localhost", 0))
    return [url_of(each, port) for each in reachable_at(host)]


def reachable_at(listening_host: str) -> list[str]:
    try:
        address = ip_address(listening_host or "0.0.0.0")
    except ValueError:
        return [] if listening_host == "localhost" else [listening_host]
    if address.is_unspecified:
        return machine_addresses()
    return [] if address.is_loopback else [listening_host]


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
