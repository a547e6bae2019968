"""`jumpbar-kiosk`: puts each of the table's pages on its own output, and keeps it there."""

import os
import shutil
import signal
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from hardware.kiosk import desktop
from hardware.kiosk.window import KioskWindow

TURN_S = 0.2
OUTPUTS_EVERY_S = 5.0  # a screen may be switched on, or its touch plugged in, at any time


@click.command()
@click.argument("url", default="http://127.0.0.1:8080")
@click.option("--dealer", metavar="OUTPUT", help="The touch screen, as `wlr-randr` names it.")
@click.option("--players", metavar="OUTPUT", help='The players\' screen, or "none".')
def main(url: str, dealer: str | None, players: str | None) -> None:
    """Show the table at URL. If URL ends in /display, show only the players' display."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser or "XDG_RUNTIME_DIR" not in os.environ:
        raise click.UsageError("Start this from the desktop, with Chromium installed.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    table = url.rstrip("/").removesuffix("/display")
    pages = ["players"] if table != url.rstrip("/") else ["dealer", "players"]
    profiles = Path(os.environ["XDG_RUNTIME_DIR"], "jumpbar-kiosk")
    plan, outputs, touch = None, list[str](), list[str]()
    with ExitStack() as stack:
        windows = {
            page: stack.enter_context(closing(KioskWindow(browser, table, page, profiles)))
            for page in pages
        }
        while True:
            outputs = desktop.outputs() or outputs  # a desktop too busy to answer changes nothing
            wanted, touched = desktop.share_out(outputs, pages, dealer, players), touch
            if (touch := desktop.touch_screens()) != touched or wanted != plan:
                desktop.place(wanted, touch)
                for page, window in windows.items():
                    if plan and plan.get(page) != wanted.get(page):
                        window.quit()  # labwc places a window only as it opens
                plan = wanted
            for _ in range(round(OUTPUTS_EVERY_S / TURN_S)):
                for page in wanted:
                    windows[page].keep_up()
                time.sleep(TURN_S)


if __name__ == "__main__":
    main(prog_name="jumpbar-kiosk")
