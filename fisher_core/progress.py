"""Tell a caller how far some work has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float], None]  # is told the fraction done, and may raise to stop the work

_Item = TypeVar("_Item")


def part(progress: Progress | None, start: float, end: float) -> Progress:
    """Return the progress of a step that takes the work from ``start`` to ``end``."""
    if progress is None:
        return lambda _done: None
    return lambda done: progress(min(start + done * (end - start), end))


def steps(items: Sequence[_Item], progress: Progress | None) -> Iterator[tuple[_Item, Progress]]:
    """Yield each item with the progress of its equal part of the work. The end of each part is reported."""
    for index, item in enumerate(items):
        own = part(progress, index / len(items), (index + 1) / len(items))
        yield item, own
        if progress:
            progress((index + 1) / len(items))
