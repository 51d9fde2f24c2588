"""A table's rows lie in immutable chunks, so that an edit copies only what it touches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats, Integers

Value = TypeVar("Value")

NO_IDS: Integers = np.empty(0, dtype=np.int64)

# The bits of a row's flags. The last three say what has happened to it since its table was imported.
ATTACHED, ADDED, MOVED, RELABELLED = 1, 2, 4, 8

# Large, so that a pass over all chunks fits in a frame. An edit of a few rows first cuts its chunk into pieces,
# so that a thousand such edits fit in the history.
_CHUNK_ROWS = 32768
_PIECE_ROWS = 8192
_FEW_ROWS = 8
_CHUNK_CELLS = 1 << 19


@dataclass(frozen=True, eq=False)
class Chunk:
    """An id names a row for life: ids ascend, and an imported row's id is its row number in the file."""

    ids: Integers  # (n,) int64
    values: Floats  # (n, columns), column-major; NaN is an empty cell, and a text is its place among the categories
    flags: Integers  # (n,) uint8
    _remembered: dict[str, tuple[object, Any]] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        for array in self.arrays:
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def arrays(self) -> tuple[np.ndarray, ...]:
        return self.ids, self.values, self.flags

    @cached_property
    def last_id(self) -> int:
        return int(self.ids[-1])

    def flagged(self, flag: int) -> Flags:
        return np.asarray(self.flags & flag, dtype=bool)

    @cached_property
    def attached_count(self) -> int:
        return int(np.count_nonzero(self.flags & ATTACHED))

    def select(self, which: Flags | Integers) -> "Chunk":
        """Return the rows that are flagged, or that stand at these places."""
        places = which.nonzero()[0] if which.dtype == bool else which.astype(np.intp, copy=False)
        return Chunk(*(array.T.take(places, axis=-1).T for array in self.arrays))

    def remembered(self, subject: str, key: object, work_out: Callable[[], Value]) -> Value:
        """Work something out from these rows, unless that was last done with an equal key."""
        known = self._remembered.get(subject)
        if known is None or known[0] != key:
            known = self._remembered[subject] = key, work_out()
        value: Value = known[1]
        return value

    def forget(self) -> None:
        self._remembered.clear()


def make_chunk(ids: ArrayLike, values: ArrayLike, flags: ArrayLike = 0) -> Chunk:
    """Make a chunk with its own copies of the arrays. One value of the flags may stand for all rows."""
    own_ids = np.array(ids, dtype=np.int64)
    return Chunk(own_ids, np.array(values, dtype=float, order="F"), np.full(len(own_ids), flags, dtype=np.uint8))


def union(*id_sets: Integers) -> Integers:
    """Return the distinct ids, ascending. np.union1d hashes, which is far slower on a million."""
    ids = np.concatenate([NO_IDS, *id_sets])
    if (ids[1:] > ids[:-1]).all():
        return ids
    ids.sort()
    return np.asarray(ids[np.diff(ids, prepend=-1) > 0])


def join(chunks: Sequence[Chunk]) -> Chunk:
    if len(chunks) == 1:
        return chunks[0]
    return Chunk(*(np.concatenate(arrays) for arrays in zip(*(chunk.arrays for chunk in chunks), strict=True)))


@dataclass(frozen=True, eq=False)
class Rows:
    width: int
    chunks: tuple[Chunk, ...] = ()
    next_id: int = 1  # no row has ever had this id, or a later one

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _count(self) -> int:
        return sum(len(chunk.ids) for chunk in self.chunks)

    def joined(self) -> Chunk:
        """Return all rows as one chunk. This copies them: keep it off the path of a click."""
        return self._joined(self.chunks)

    def take(self, ids: Integers) -> Chunk:
        """Return the rows with these ascending ids. Ids that name no row are passed over."""
        return self._joined([self.chunks[index].select(places) for index, places in self._find(ids)])

    def ids_where(self, chosen: Callable[[Chunk], Flags]) -> Integers:
        """Return the ids of the rows that ``chosen`` flags in each chunk."""
        return np.concatenate([NO_IDS, *(chunk.ids[chosen(chunk)] for chunk in self.chunks)])

    def appended(self, ids: Integers, values: Floats, flags: ArrayLike = 0) -> "Rows":
        """Add rows whose ascending ids follow all the present ones."""
        size = min(_CHUNK_ROWS, max(_CHUNK_CELLS // self.width, _FEW_ROWS))
        arrays = ids, values, np.broadcast_to(flags, len(ids))
        added = (make_chunk(*(array[at : at + size] for array in arrays)) for at in range(0, len(ids), size))
        chunks = [*self.chunks, *added]
        # Like a binary counter: a click copies a few rows, and small chunks never pile up.
        while len(chunks) > 1 and len(chunks[-2]) <= min(2 * len(chunks[-1]), size - len(chunks[-1])):
            chunks[-2:] = [join(chunks[-2:])]
        return Rows(self.width, tuple(chunks), max(self.next_id, int(ids[-1]) + 1) if len(ids) else self.next_id)

    def changed(self, ids: Integers, change: Callable[[Chunk, Integers], Chunk]) -> "Rows":
        """Put ``change(chunk, places)`` in place of each chunk that holds some of these ascending ids."""
        rows = self._in_pieces(ids) if len(ids) <= _FEW_ROWS else self
        chunks = list(rows.chunks)
        for index, places in rows._find(ids):
            chunks[index] = change(chunks[index], places)
        if chunks == list(rows.chunks):
            return self
        return Rows(self.width, tuple(chunk for chunk in chunks if len(chunk.ids)), self.next_id)

    def with_values(self, width: int, values_of: Callable[[Chunk], Floats]) -> "Rows":
        """Return the same rows with other cells, which may be for another number of columns."""
        chunks = (Chunk(chunk.ids, np.asfortranarray(values_of(chunk)), chunk.flags) for chunk in self.chunks)
        return Rows(width, tuple(chunks), self.next_id)

    def without(self, ids: Integers) -> "Rows":
        def remove(chunk: Chunk, places: Integers) -> Chunk:
            kept = np.ones(len(chunk), dtype=bool)
            kept[places] = False
            return chunk.select(kept)

        return self.changed(ids, remove)

    def _in_pieces(self, ids: Integers) -> "Rows":
        """Return the same rows, with the large chunks that hold these ids cut up."""
        chunks = list(self.chunks)
        for index, _places in reversed(list(self._find(ids))):
            if len(chunk := chunks[index]) > _PIECE_ROWS:
                starts = range(0, len(chunk), _PIECE_ROWS)
                chunks[index : index + 1] = [Chunk(*(a[at : at + _PIECE_ROWS] for a in chunk.arrays)) for at in starts]
        return Rows(self.width, tuple(chunks), self.next_id)

    def _joined(self, chunks: Sequence[Chunk]) -> Chunk:
        return join(chunks) if chunks else make_chunk(NO_IDS, np.empty((0, self.width)))

    def _find(self, ids: Integers) -> Iterator[tuple[int, Integers]]:
        return find_ids([chunk.ids for chunk in self.chunks], ids)


def find_ids(runs: Sequence[Integers], ids: Integers) -> Iterator[tuple[int, Integers]]:
    """Yield each run of ascending ids that holds some of these, by its index, with their places in it."""
    if not len(ids):
        return
    starts = ids.searchsorted([run[0] for run in runs]).tolist()
    stops = ids.searchsorted([run[-1] for run in runs], side="right").tolist()
    for index, (run, start, stop) in enumerate(zip(runs, starts, stops, strict=True)):
        if start < stop and len(places := _places(run, ids[start:stop])):
            yield index, places


def _places(run: Integers, wanted: Integers) -> Integers:
    span = int(run[-1] - run[0]) + 1
    if span == len(run):
        return np.asarray(wanted - run[0])
    if span < 50 * len(wanted):  # a table beats searching
        flags = np.zeros(span, dtype=bool)
        flags[wanted - run[0]] = True
        return np.flatnonzero(flags.take(run - run[0]))
    places = run.searchsorted(wanted)
    return np.asarray(places[run[places] == wanted])
