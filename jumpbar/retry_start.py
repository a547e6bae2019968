"""Keeps a table's screen alive while it cannot start, so that the kiosk says why."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from controller.files.disk import replace_durably
from controller.refusal import Refused
from dealer_ui.web.server import serve, url_of
from dealer_ui.web.trouble import Trouble, create_app
from hardware.backoff import Backoff
from hardware.machine import feed_watchdog, notify_ready
from jumpbar.formats.lines import read_lines
from jumpbar.formats.toml import MAX_BYTES, BadToml
from jumpbar.service import stop_event
from jumpbar.settings import load_settings
from jumpbar.settings.file import last_good
from jumpbar.settings.sections import ScreenSection

TURN_S = 0.2
RETRY_S, LONGEST_RETRY_S = 5.0, 120.0  # for a cause outside the file, such as a late disk
MAX_LINE_CHARS = 200
# The pit's address and a camera's hold passwords, however they were mistyped.
_MAY_BE_SECRET = re.compile(r"@|:/|//|passw|pwd|\burl\b|postgres", re.IGNORECASE)
_ADDRESS = re.compile(r"(?<!\S)\S*(?:@|\w://\w+:|password\s*=\s*)\S*", re.IGNORECASE)

log = logging.getLogger(__name__)


def run_with_retries(
    config: Path, run: Callable[[], None], announce: Callable[[str], None]
) -> None:
    """Run the table. If it refuses to start, show the cause until it is worth trying again."""
    retrying = Backoff(RETRY_S, LONGEST_RETRY_S)
    while True:
        tried = _content(config)
        try:
            return run()
        except (Refused, OSError) as error:
            cause = str(error)
            if isinstance(error, OSError) and error.filename:
                cause = f"{error.filename}: {error.strerror}."
            cause = _ADDRESS.sub("…", cause)
            log.error("The table cannot start. %s", cause)
            line = _to_show(config, error.line) if isinstance(error, BadToml) else None
        retrying.failed(time.monotonic())
        if not _show(config, tried, Trouble(cause, line), announce, retrying):
            return None


def _show(
    config: Path,
    tried: bytes | None,
    trouble: Trouble,
    announce: Callable[[str], None],
    retrying: Backoff,
) -> bool:
    """False if we were told to stop."""
    stop = stop_event()
    may_go_back = _content(last_good(config)) not in (None, tried)
    go_back = partial(_go_back, config) if may_go_back else None
    screen = _screen(config)
    app = create_app(trouble._replace(go_back=go_back), screen.hosts)
    with ExitStack() as stack:
        try:
            stack.enter_context(serve(app, host := screen.host, screen.port))
        except Refused:  # the host may be the very setting that is wrong
            stack.enter_context(serve(app, host := ScreenSection().host, screen.port))
        notify_ready()
        announce(url_of(host, screen.port))
        while not stop.wait(TURN_S) and _content(config) == tried:
            feed_watchdog()
            if retrying.is_due(time.monotonic()):
                break
    return not stop.is_set()


def _content(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError:
        return None


def _lines(config: Path) -> list[str]:
    try:
        return read_lines(config, MAX_BYTES)
    except (Refused, OSError):
        return []


def _screen(config: Path) -> ScreenSection:
    """Where the kiosk looks: by the file, by the one that last worked, or by its port's line."""
    for path in config, last_good(config):
        with suppress(Refused, OSError):
            return load_settings(path).screen
    ports = (re.match(r"\s*port\s*=\s*(\d{1,5})\b", line, re.IGNORECASE) for line in _lines(config))
    port = next((int(each[1]) for each in ports if each and 0 < int(each[1]) < 2**16), None)
    return ScreenSection(port=port) if port else ScreenSection()


def _to_show(config: Path, number: int | None) -> str | None:
    """That line of the file, or only its key if it may hold a password."""
    lines = _lines(config)
    if not number or number > len(lines):
        return None
    *before, line = lines[:number]
    sections = [each for each in before if each.lstrip().startswith("[")]
    in_pit = bool(sections) and "pit" in sections[-1].lower() and not line.lstrip().startswith("[")
    if in_pit or _MAY_BE_SECRET.search(line):
        key = re.match(r"\s*([\w.]+)\s*=", line)
        return f"{key[1]} = …" if key else None
    return line.strip()[:MAX_LINE_CHARS]


def _go_back(config: Path) -> None:
    """The broken file is kept, for whoever was editing it."""
    try:
        if config.exists():
            replace_durably(config.with_name(f"{config.name}.broken"), config.read_bytes(), 0o600)
        replace_durably(config.resolve(), last_good(config).read_bytes(), 0o600)
    except OSError as error:
        raise Refused(f"{error.filename} cannot be replaced: {error.strerror}.") from error
