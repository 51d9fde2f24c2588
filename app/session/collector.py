"""Collect cyclic garbage in the GUI thread alone.

Python starts its collector in whichever thread happens to allocate. A timer or another Qt object that is freed in a
worker leaves the GUI thread with a dangling pointer, so a timer starts the collector instead, during jobs too.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 200


def collect_in_this_thread(owner: QObject) -> None:
    """Take over the starting of collections, for as long as the program runs."""
    gc.disable()
    timer = QTimer(owner, interval=_INTERVAL_MS)
    timer.timeout.connect(_collect_what_is_due)
    timer.start()


def _collect_what_is_due() -> None:
    young, middle, old = (count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True))
    if young:
        gc.collect(2 if old else 1 if middle else 0)
