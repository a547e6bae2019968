"""One page in its own Chromium, which is started again if it exits, crashes or freezes."""

import fcntl
import logging
import shutil
import time
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from hardware.backoff import Backoff
from hardware.kiosk.devtools import Chromium, Message

ASK_EVERY_S = 5.0
FROZEN_S = 60.0  # long enough for a Pi to start Chromium from a slow card
RETRY_S, LONGEST_RETRY_S = 1.0, 10.0
HEALTH_S = 2.0

_PATHS = {"dealer": "/", "players": "/display"}
_FLAGS = (
    "--kiosk",
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",
    "--disable-pinch",
    "--overscroll-history-navigation=0",
    "--disable-features=Translate",
    "--ozone-platform-hint=auto",
)
_PRINTING = ("chrome://print", "chrome-untrusted://print")

log = logging.getLogger(__name__)


class KioskWindow:
    def __init__(self, browser: str, table: str, page: str, profiles: Path) -> None:
        profiles.mkdir(exist_ok=True)
        self._table, self._profile = table, profiles / page
        self._command = [browser, *_FLAGS, f"--class=jumpbar-{page}"]
        self._command += [f"--user-data-dir={self._profile}", table + _PATHS[page]]
        self._lock = (profiles / f"{page}.lock").open("w")
        self._starting = Backoff(RETRY_S, LONGEST_RETRY_S)
        self._chromium: Chromium | None = None
        self._target = self._session = ""
        self._asked_s = self._answered_s = 0.0

    def keep_up(self) -> None:
        now_s = time.monotonic()
        if self._chromium:
            if not self._is_well(self._chromium, now_s):
                log.warning("Chromium has exited, crashed or frozen, and is started again.")
                self.quit()
                self._starting.failed(now_s)
        elif self._starting.is_due(now_s):
            if self._is_ours() and self._table_answers():
                self._start(now_s)
            else:
                self._starting.failed(now_s)

    def quit(self) -> None:
        chromium, self._chromium = self._chromium, None
        if chromium:
            chromium.kill()

    def close(self) -> None:
        self.quit()
        self._lock.close()

    def _is_ours(self) -> bool:
        """A second kiosk leaves alone the page, and the profile, that the first one has."""
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _table_answers(self) -> bool:
        try:
            build_opener(ProxyHandler({})).open(f"{self._table}/healthz", timeout=HEALTH_S).close()
        except HTTPError:
            return True  # a table in trouble has a screen that says so
        except (OSError, HTTPException):
            return False
        return True

    def _start(self, now_s: float) -> None:
        # A new profile has no crash to remember, so there is never a prompt to restore pages.
        shutil.rmtree(self._profile, ignore_errors=True)
        self._chromium = Chromium(self._command)
        self._chromium.send("Target.setDiscoverTargets", discover=True)
        self._target, self._session, self._answered_s = "", "", now_s

    def _is_well(self, chromium: Chromium, now_s: float) -> bool:
        if not all(self._hear(chromium, message, now_s) for message in chromium.receive()):
            return False
        if self._session and now_s - self._asked_s >= ASK_EVERY_S:
            self._asked_s = now_s
            chromium.send("Runtime.evaluate", self._session, expression="location.protocol")
        return not chromium.has_exited and now_s - self._answered_s < FROZEN_S

    def _hear(self, chromium: Chromium, message: Message, now_s: float) -> bool:
        """False if our page has gone."""
        match message:
            case {"method": "Target.targetCrashed" | "Target.targetDestroyed", "params": gone}:
                return bool(gone["targetId"] != self._target)
            case {"method": "Target.attachedToTarget", "params": {"sessionId": session}}:
                self._session = session
            case {"params": {"targetInfo": {"type": "page", "targetId": target, "url": url}}}:
                self._see_page(chromium, target, url)
            case {"result": {"result": {"value": "http:" | "https:"}}}:  # and not an error page
                self._answered_s = now_s
                self._starting.worked()
        return True

    def _see_page(self, chromium: Chromium, target: str, url: str) -> None:
        if not self._target:
            self._target = target
            chromium.send("Target.attachToTarget", targetId=target, flatten=True)
        elif target != self._target and url and not url.startswith((self._table, *_PRINTING)):
            log.warning("Closed a window on %s.", url)  # as Ctrl+N opens
            chromium.send("Target.closeTarget", targetId=target)
