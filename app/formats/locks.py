"""Wait for a file that another program holds. Sync clients and virus scanners let go within a moment."""

import errno
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.7)  # seconds


def may_be_held(fault: OSError) -> bool:
    """Say whether this is how a held file fails. Windows denies permission, and network drives say that it is busy."""
    return isinstance(fault, PermissionError) or fault.errno in (errno.EBUSY, errno.ETXTBSY)


def patiently(action: Callable[[], Result]) -> Result:
    """Do something to a file, and try again for a second and a half while it is held."""
    for pause in _PAUSES:
        try:
            return action()
        except OSError as fault:
            if not may_be_held(fault):
                raise
        time.sleep(pause)
    return action()
