"""Runs a table until it is told to stop: the web server, the background check, the writer loop."""

import logging
import signal
import threading
import time
from collections.abc import Callable
from contextlib import closing

from flask import Flask

from controller.runtime.verifier import BackgroundVerifier
from controller.table.table import Table
from dealer_ui.web.server import serve, url_of
from hardware.machine import feed_watchdog, notify_ready

TURN_S = 0.02


def log_to_stderr(level: int) -> None:
    logging.basicConfig(level=level, format="%(levelname)s %(name)s: %(message)s")


def stop_event() -> threading.Event:
    """Set by Ctrl-C, by SIGTERM, and by Windows's Ctrl-Break."""
    stop = threading.Event()
    for number in signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def run_table(
    table: Table,
    turn: Callable[[], None],
    app: Flask,
    address: tuple[str, int],
    announce: Callable[[str], None],
) -> None:
    """Returns when it is told to stop. `announce` is given the URL once it answers."""
    stop = stop_event()
    host, port = address
    with serve(app, host, port) as port, closing(BackgroundVerifier(table)) as verifier:
        verifier.start()
        notify_ready()
        announce(url_of(host, port))
        while not stop.is_set():
            turn()
            # Each turn takes the writer's lock, so a stuck writer starves the watchdog too.
            table.wait_for_writer()
            feed_watchdog()
            time.sleep(TURN_S)
