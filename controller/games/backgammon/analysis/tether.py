"""Runs a program at low priority for as long as standard input stays open.

The table holds the other end of that pipe. However it dies, the system closes the pipe, and so
gnubg ends with it. This runs as a script in gnubg's folder, and imports nothing of ours.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

_NICEST = 19


def main(priority: str, *command: str) -> int:
    folder = str(Path.cwd())
    # Neither the user's gnubg settings nor our own Python may reach it.
    environment = {"HOME": folder, "PATH": os.defpath, "LC_ALL": "C.UTF-8"}
    program = subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # on Windows
    )
    abandoned = threading.Event()

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        abandoned.set()
        program.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        _give_way(program.pid, idle=priority == "idle")
        return program.wait()
    finally:
        program.kill()
        if abandoned.is_set():
            shutil.rmtree(folder, ignore_errors=True)


def _give_way(pid: int, *, idle: bool) -> None:
    with suppress(OSError):  # it may have ended already
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, _NICEST)
        if idle and sys.platform == "linux":
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
