"""Lets root work on a table without taking its files from the user that the table runs as."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_GET_SECUREBITS, _SET_SECUREBITS, _NO_SETUID_FIXUP = 27, 28, 4  # see capabilities(7)


@contextmanager
def as_owner_of(path: Path, *, keep_rights: bool) -> Iterator[None]:
    """Makes every new file belong to this folder's owner. Does nothing unless we are root.

    With `keep_rights`, root may still read and write anywhere, such as a backup in a home folder.
    """
    if sys.platform != "linux" or os.geteuid() != 0:
        yield
        return
    import pwd

    path = path.resolve()
    owner = next(each for each in (path, *path.parents) if each.exists()).stat()
    groups = None
    with suppress(KeyError):  # a disk from another machine
        user = pwd.getpwuid(owner.st_uid)
        groups = os.getgrouplist(user.pw_name, user.pw_gid)
    with ExitStack() as undo:
        if owner.st_uid != 0:
            if keep_rights or groups is None:
                prctl = ctypes.CDLL(None).prctl
                bits = prctl(_GET_SECUREBITS, 0, 0, 0, 0)
                prctl(_SET_SECUREBITS, bits | _NO_SETUID_FIXUP, 0, 0, 0)
                undo.callback(prctl, _SET_SECUREBITS, bits, 0, 0, 0)
            undo.callback(os.setgroups, os.getgroups())
            os.setgroups(groups or [])
            undo.callback(os.setresgid, *os.getresgid())
            os.setresgid(owner.st_gid, owner.st_gid, 0)
            undo.callback(os.setresuid, *os.getresuid())
            os.setresuid(owner.st_uid, owner.st_uid, 0)
        yield
