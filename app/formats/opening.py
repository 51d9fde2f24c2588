"""Open a user's file for reading."""

import hashlib
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from app.document import limits
from app.errors import UserError
from app.formats.inputs import record_input
from app.formats.locks import may_be_held, patiently
from app.text.i18n import _


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Yield the stream of an ordinary file within the size limit, and record the file as an input."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UserError(_("{name} is a folder or a device, not a file.").format(name=path.name or path))
        check_bytes(status.st_size)
        with patiently(lambda: path.open("rb")) as stream:
            record_input(path)
            yield stream
    except FileNotFoundError as fault:
        raise UserError(_("There is no file named {name}.").format(name=path)) from fault
    except OSError as fault:
        raise _not_read(path, fault) from fault


def fingerprint(path: Path) -> str | None:
    """Return a digest of a file's content, or None if it is absent. Sync clients make times and sizes unreliable."""
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _not_read(path: Path, fault: OSError) -> UserError:
    cause = fault.strerror or str(fault)
    if may_be_held(fault):
        cause = _(
            "Another program holds it, or you have no permission. "
            "Close it in Excel, or pause syncing such as OneDrive, and try again."
        )
    return UserError(_("{name} could not be read: {cause}").format(name=path.name, cause=cause))


def check_bytes(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        message = _("The file is too large: Fisher Lab takes up to {limit:,} MB, packed or unpacked.")
        raise UserError(message.format(limit=limits.MAX_FILE_BYTES // 1_000_000))
