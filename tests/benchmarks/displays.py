"""How much twenty open player displays slow the dealer's commands, on the real server."""

import json
import multiprocessing
import selectors
import socket
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.dealer import DEALER
from tests.dealer_ui.station import PINS, stationed

DISPLAYS = 20
BLOCKS = 6
COMMANDS = 20
# Quicker than any dealer taps, and long enough for each change to reach the displays.
PAUSE_S = 0.1


def watch(port, count, ready):
    """Displays are other machines, so they read in a process of their own."""
    selector = selectors.DefaultSelector()
    for _ in range(count):
        display = socket.create_connection(("127.0.0.1", port))
        display.sendall(b"GET /api/v1/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        if b" 200 " not in display.recv(2**16):
            raise RuntimeError("A display was refused.")
        selector.register(display, selectors.EVENT_READ)
    ready.set()
    while True:
        for key, _ in selector.select():
            key.fileobj.recv(2**16)


@contextmanager
def displays(port, count):
    context = multiprocessing.get_context("spawn")
    ready = context.Event()
    process = context.Process(target=watch, args=(port, count, ready), daemon=True)
    process.start()
    try:
        if not ready.wait(60):
            raise RuntimeError("The displays did not connect.")
        yield
    finally:
        process.terminate()
        process.join()


def post(connection, path, body, **headers):
    headers["Content-Type"] = "application/json"
    connection.request("POST", path, json.dumps(body), headers)
    response = connection.getresponse()
    text = response.read()
    if response.status != 200:
        raise RuntimeError(text)
    return response


def command_times_ms(station):
    with closing(HTTPConnection("127.0.0.1", station.port)) as connection:
        session = post(connection, "/api/v1/session", {"name": DEALER, "pin": PINS[DEALER]})
        cookie = session.headers["Set-Cookie"].partition(";")[0]
        for count in range(COMMANDS):
            cents = 500 * (count + 1)
            bet = {"seat": count % 7 + 1, "jump_cents": cents, "out_cents": cents}
            envelope = station.envelope({"type": "place_bet", **bet})
            time.sleep(PAUSE_S)
            started = time.perf_counter()
            post(connection, "/api/v1/commands", envelope, Cookie=cookie)
            yield (time.perf_counter() - started) * 1000


def main():
    times_ms = {0: [], DISPLAYS: []}
    with tempfile.TemporaryDirectory() as folder, stationed(Path(folder) / "table") as station:
        station.start()
        for _ in range(BLOCKS):  # by turns, so that other load falls on both alike
            for count, times in times_ms.items():
                with displays(station.port, count):
                    times.extend(command_times_ms(station))
    medians = {count: statistics.median(times) for count, times in times_ms.items()}
    for count, times in times_ms.items():
        p95 = statistics.quantiles(times, n=20)[-1]
        print(f"{count:2} displays: median {medians[count]:.2f} ms, 95th percentile {p95:.2f} ms")
    print(f"ratio at the median: {medians[DISPLAYS] / medians[0]:.2f}")


if __name__ == "__main__":
    main()
