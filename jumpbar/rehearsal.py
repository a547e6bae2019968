"""Tries this version on a copy of a table, before an upgrade lets it near the table itself.

Its first row makes the journal one that an older version may refuse, so there is no trying it live.
"""

import json
import signal
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from msgspec.structs import replace

from controller.journal.files import JOURNAL_FILE
from controller.journal.reader import JournalReader
from controller.refusal import Refused
from jumpbar.settings import Settings
from jumpbar.settings.sections import ScreenSection

DEALING_S = 1.0
ANSWER_S = 60.0
_NO_CAMERA = "/dev/null"  # its rig is still loaded

Deal = Callable[[Settings, Callable[[str], None]], None]


def rehearse(settings: Settings, deal: Deal) -> None:
    """Raises unless the copy deals. The table may be running: its devices and pit are left out."""
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=settings.data) as copy:
        with JournalReader(settings.data, checked=False) as journal:
            journal.copy_to(Path(copy, JOURNAL_FILE))
        cameras: dict[str, Any] = {
            key: replace(it, source=_NO_CAMERA) for key, it in settings.cameras.items()
        }
        stand_in = replace(
            settings,
            data=Path(copy),
            screen=ScreenSection(port=0),
            shaker=None,
            panel=None,
            pit=None,
            **cameras,
        )
        deal(stand_in, _look_then_stop)


def _look_then_stop(url: str) -> None:
    for path in "/", "/display", "/api/v1/state":
        _get(url, path)
    if fault := json.loads(_get(url, "/healthz"))["halted"]:
        raise Refused(f"A copy of the table halts, with the fault {fault}.")
    stop = threading.Timer(DEALING_S, signal.raise_signal, [signal.SIGTERM])
    stop.daemon = True
    stop.start()


def _get(url: str, path: str) -> bytes:
    try:
        with build_opener(ProxyHandler({})).open(url + path, timeout=ANSWER_S) as reply:
            return bytes(reply.read())
    except URLError as error:
        raise Refused(f"A copy of the table does not serve {path}: {error.reason}.") from error
