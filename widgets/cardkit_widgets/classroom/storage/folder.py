"""Whether a server may keep its classes in a folder."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage.store import prepare

_ = Messages(__file__)

LOCK = "server.lock"
NETWORK = ("nfs", "cifs", "smb", "afpfs", "webdav", "davfs", "fuse.sshfs", "fuse.gvfsd")


def is_on_a_network(folder: Path) -> bool:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    mount = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    is_remote = mount and (mount.fstype.startswith(NETWORK) or "remote" in mount.opts.split(","))
    return bool(is_remote) or folder.drive.startswith("\\\\")


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other servers out. The system frees the lock of one that is killed."""
    if is_on_a_network(folder):
        text = _(
            "{path} is on a network share, where a class’s file can be damaged. Name a folder on "
            "this computer with --data, and move any classes.sqlite3 there."
        )
        raise BadInput(text.format(path=folder))
    prepare(folder)
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        text = _(
            "Another cardkit is already serving the classes in {path}. Use that one, which can "
            "hold several classes, or name another folder with --data."
        )
        raise BadInput(text.format(path=folder)) from None
    try:
        with lock:
            yield
    finally:
        with suppress(OSError):
            (folder / LOCK).unlink()
