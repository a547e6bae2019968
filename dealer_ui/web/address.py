"""Where other devices can reach this server. The system is asked, and no packet is sent."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path

import psutil
from flask import current_app

from dealer_ui.web.listener import Listener
from dealer_ui.web.server import url_of

THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"

_ROUTES = Path("/proc/net/route")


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
    routed, states = _with_default_route(), psutil.net_if_stats()
    found = [
        (name not in routed, ip_address(it.address).is_link_local, it.address)
        for name, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if it.family == socket.AF_INET and name in states and states[name].isup
    ]
    ranked = sorted(found, key=lambda each: each[:2])
    return [address for *_, address in ranked if not _is_this_machine(address)]


def _with_default_route() -> set[str]:
    """Only Linux says."""
    try:
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return set()
    return {name for name, destination, *_ in routes if int(destination, 16) == 0}
