"""The connection to PostgreSQL. Every wait has a limit, and no error shows the password."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from controller.refusal import Refused

CONNECT_TIMEOUT_S = 5
PATIENCE_S = 60.0

Database = psycopg.Connection[tuple[Any, ...]]

# The server frees the locks of a table that died in a transaction, and keeps a batch in memory.
_SESSION = """
SET statement_timeout = '60s';
SET idle_in_transaction_session_timeout = '60s';
SET tcp_keepalives_idle = 60;
SET default_transaction_isolation = 'read committed';
SET work_mem = '16MB';
SET jit = off
"""
_BAD_URL = (
    "The pit's URL cannot be read. Write it as postgresql://ROLE:PASSWORD@HOST/DATABASE, "
    "with any @, / or % in the password as %40, %2F or %25."
)


class Unreachable(Refused):
    """The database is absent, too slow, or will not let this role in."""


def check_url(url: str) -> dict[str, Any]:
    """The URL's parts. It is never quoted back, as libpq's own complaints would."""
    before_host, _, _ = url.partition("://")[2].rpartition("@")
    # libpq would take the rest of such a password for a host or a port, and then name it.
    if not url.strip() or "@" in before_host or "/" in before_host:
        raise Refused(_BAD_URL)
    try:
        parts = conninfo_to_dict(url)
        for host in str(parts.get("host", "")).split(","):
            if not host.startswith("/"):
                host.encode("idna")  # as the resolver will, which raises no error of psycopg's
    except (psycopg.Error, UnicodeError):
        raise Refused(_BAD_URL) from None
    if str(parts.get("port", "")).strip("0123456789,"):
        raise Refused(_BAD_URL)
    return parts


@contextmanager
def connect(url: str, patience_s: float = PATIENCE_S) -> Iterator[Database]:
    """A connection in which each statement commits. Whatever goes wrong on it raises Refused."""
    defaults = {"connect_timeout": CONNECT_TIMEOUT_S, "application_name": "jumpbar"}
    parts: dict[str, Any] = defaults | check_url(url) | {"client_encoding": "utf8"}
    try:
        with psycopg.connect(autocommit=True, **parts) as db:
            with within(db, patience_s):
                db.execute(_SESSION)
            yield db
    except psycopg.Error as error:
        raise _refusal(error, str(parts.get("password", ""))) from None


@contextmanager
def within(db: Database, patience_s: float = PATIENCE_S) -> Iterator[None]:
    """Hang up if the block takes longer. A frozen server trips no time-out of its own."""
    hung_up = threading.Event()

    def hang_up() -> None:
        hung_up.set()
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    with socket.socket(fileno=os.dup(db.fileno())) as line:
        timer = threading.Timer(patience_s, hang_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        except psycopg.OperationalError:
            if hung_up.is_set():
                raise Unreachable(f"The pit gave no answer in {patience_s:g} s.") from None
            raise
        finally:
            timer.cancel()


def _refusal(error: psycopg.Error, password: str) -> Refused:
    cause = error.diag.message_primary or str(error).strip().partition("\n")[0]
    cause = " ".join((cause.replace(password, "***") if password else cause).split()).rstrip(".")
    if isinstance(error, psycopg.OperationalError):
        return Unreachable(f"The pit cannot be reached: {cause}.")
    return Refused(f"The pit refused: {cause}.")
