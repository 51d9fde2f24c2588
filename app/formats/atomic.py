"""Write a file so that it is either wholly new or wholly as it was."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from app.errors import UserError
from app.formats.locks import may_be_held, patiently
from app.text.i18n import _

Approval = Callable[[Path], None]


@contextmanager
def replacing(path: Path, approve: Approval | None = None) -> Iterator[BinaryIO]:
    """Yield a stream whose content takes the file's place when the block ends without an exception.

    ``approve`` is given the finished temporary file at the last moment, and can stop the replacement by raising.
    """
    try:
        target = Path(os.path.realpath(path))  # a symbolic link stays a link
        _check_replaceable(target, path.name)
        temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
        try:
            with temporary.open("xb") as stream:
                _copy_access(target, temporary)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _rename(temporary, target, path.name, approve)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
    except OSError as fault:
        raise _not_saved(path.name, _cause(fault)) from fault
    _sync_folder(target.parent)


def _copy_access(target: Path, temporary: Path) -> None:
    """Keep the group, the owner and the mode, each where the file exists and the system permits it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(temporary, -1, target.stat().st_gid)
        with suppress(OSError):
            os.chown(temporary, target.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copymode(target, temporary)


def _rename(temporary: Path, target: Path, name: str, approve: Approval | None) -> None:
    def attempt() -> None:
        if approve:  # each time, since whoever holds the file may be changing it
            approve(temporary)
        temporary.replace(target)

    try:
        patiently(attempt)
    except OSError as fault:
        if not may_be_held(fault):
            raise
        advice = _("Another program holds it. Close it in Excel, or pause syncing such as OneDrive, and try again.")
        raise _not_saved(name, advice) from fault


def _check_replaceable(target: Path, name: str) -> None:
    """Refuse a read-only file or a device, either of which renaming would replace."""
    if not target.exists():
        return
    if not target.is_file():
        raise _not_saved(name, _("That name belongs to a folder or a device."))
    if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
        raise _not_saved(name, _("The file is read-only."))


def _not_saved(name: str, cause: str) -> UserError:
    return UserError(_("{name} could not be saved. {cause}").format(name=name, cause=cause))


def _cause(fault: OSError) -> str:
    if fault.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("The disk is full.")
    if isinstance(fault, FileNotFoundError | NotADirectoryError):
        return _("The folder does not exist.")
    if isinstance(fault, PermissionError) or fault.errno == errno.EROFS:
        return _("The folder is read-only.")
    return fault.strerror or str(fault)


def _sync_folder(folder: Path) -> None:
    """Make the renaming outlast a power cut, where the system allows it."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
