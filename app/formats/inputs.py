"""Record every file that this run has read, so that no result is written over one of them."""

from contextlib import suppress
from pathlib import Path

from app.errors import UserError
from app.text.i18n import _

_read: set[Path] = set()


def record_input(path: Path) -> None:
    """Add a file to the record. `reading` does this for all that it opens."""
    _read.add(path.absolute())


def check_not_input(path: Path) -> None:
    """Refuse a path that leads to a file that was read, by any spelling or link."""
    for source in _read.copy():  # a reader in another thread may add to it
        with suppress(OSError):
            if path.samefile(source):
                message = _("{name} is an input file, and is never written over. Choose another name.")
                raise UserError(message.format(name=path.name))


def check_not_fitted(test: Path, table: Path) -> None:
    """Refuse the fitted table as its own test, whose result would only flatter."""
    if test.exists() and table.exists() and test.samefile(table):
        raise UserError(_("{name} is the table that is fitted, so it cannot also be the test.").format(name=test.name))
