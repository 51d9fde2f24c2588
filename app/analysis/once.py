"""Work out each slow result only once, however many threads want it."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from app.errors import Progress

Result = TypeVar("Result")

_PATIENCE_SECONDS = 0.05


class Once:
    def __init__(self) -> None:
        self._results: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}
        self._done: dict[str, float] = {}

    def known(self, name: str) -> Any:
        """Return a result if it is ready, and otherwise None."""
        return self._results.get(name)

    def get(self, name: str, work: Callable[[Progress], Result], progress: Progress) -> Result:
        """Return a result. While another thread works on it, wait and pass on its progress, so that Cancel works."""

        def shared_progress(done: float) -> None:
            self._done[name] = done
            progress(done)

        lock = self._locks.setdefault(name, threading.Lock())
        while not lock.acquire(timeout=_PATIENCE_SECONDS):
            progress(self._done.get(name, 0.0))
        try:
            results = self._results  # they may be forgotten meanwhile
            if name not in results:
                results[name] = work(shared_progress)
        finally:
            lock.release()
        result: Result = results[name]
        return result

    def forget(self) -> None:
        self._results = {}
