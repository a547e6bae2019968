"""Turns away requests that another web site made, or that were meant for another host."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import request

from controller.refusal import Forbidden

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def is_local() -> bool:
    """Whether this request is from the table's own machine, and was not passed on by a proxy."""
    try:
        address = ipaddress.ip_address((request.remote_addr or "").removeprefix("::ffff:"))
    except ValueError:
        return False
    return address.is_loopback and not any(each in request.headers for each in _PROXY_HEADERS)


class OriginGuard:
    """Call it before every request. `hosts` are names for the table besides the machine's own."""

    def __init__(self, hosts: Iterable[str] = ()) -> None:
        own = socket.gethostname()
        self._hosts = {host.lower() for host in ("localhost", own, f"{own}.local", *hosts)}

    def __call__(self) -> None:
        if not self._is_ours(request.host):
            raise Forbidden("The table does not answer to that host name: see its settings.")
        if _is_cross_site():
            raise Forbidden("The table takes no requests from other web sites.")

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Only a name can be pointed at the table by a stranger, so any bare address will do.
            return name in self._hosts or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def _is_cross_site() -> bool:
    headers = request.headers
    if request.method == "GET" and headers.get("Sec-Fetch-Mode") == "navigate":
        return False  # a link to the table, which changes nothing
    if headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        return True
    origin = headers.get("Origin")
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()
