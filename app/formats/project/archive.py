"""Read and write a project's arrays of numbers and lines of texts. A fault raises ValueError."""

import json
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from app.document import limits
from app.document.table import TEXT
from app.errors import Progress
from fisher_core.arrays import Floats, Integers

MANIFEST = "project.json"
MAX_ID = 1 << 53
LONGEST_LINE = 20_000_000  # bytes, also of the manifest

_BLOCK_CELLS = 1 << 20
_TEXT_BLOCK = 1 << 14


def require(condition: object, subject: str) -> None:
    if not condition:
        raise ValueError(subject)


def read_array(archive: zipfile.ZipFile, name: str, kind: str, count: int) -> np.ndarray:
    with _open_array(archive, name, kind, count) as member:
        return _take(member, kind, count)


def read_ids(archive: zipfile.ZipFile, name: str, count: int) -> Integers:
    ids = read_array(archive, name, "<i8", count)
    require(((ids >= 0) & (ids < MAX_ID)).all() and (ids[1:] > ids[:-1]).all(), name)
    return ids


def value_blocks(
    archive: zipfile.ZipFile, count: int, width: int, progress: Progress
) -> Iterator[tuple[slice, Floats]]:
    """Yield the table's cells some rows at a time, with the places of those rows."""
    step = max(_BLOCK_CELLS // width, 1)
    with _open_array(archive, "values", "<f8", count * width) as member:
        for start in range(0, count, step):
            progress(start / count)
            values = _take(member, "<f8", min(step, count - start) * width).reshape(-1, width)
            require(not (abs(values) > limits.MAX_VALUE).any(), "values")
            # A signalling NaN would make later arithmetic warn.
            yield slice(start, start + step), np.where(np.isnan(values), np.nan, values)


def text_lines(texts: np.ndarray) -> Iterator[bytes]:
    for start in range(0, len(texts), _TEXT_BLOCK):
        yield from _short_lines(texts[start : start + _TEXT_BLOCK].tolist())


def read_texts(archive: zipfile.ZipFile, counts: Sequence[int], progress: Progress) -> list[np.ndarray]:
    """Read lists of texts with these lengths, as `text_lines` wrote them in turn."""
    found: list[np.ndarray] = []
    with archive.open("texts.jsonl") as member:
        for count in counts:
            texts, filled = np.zeros(count, dtype=TEXT), 0
            while filled < count:
                progress((len(found) + filled / count) / len(counts))
                line = json.loads(member.readline(LONGEST_LINE))
                require(type(line) is list and set(map(type, line)) == {str} and filled + len(line) <= count, "texts")
                texts[filled : filled + len(line)] = line
                filled += len(line)
            found.append(texts)
        require(not member.read(1), "texts")
    return found


def _short_lines(texts: list[str]) -> Iterator[bytes]:
    line = json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
    if len(line) < LONGEST_LINE or len(texts) == 1:
        yield line
    else:
        yield from _short_lines(texts[: len(texts) // 2])
        yield from _short_lines(texts[len(texts) // 2 :])


def _open_array(archive: zipfile.ZipFile, name: str, kind: str, count: int) -> IO[bytes]:
    require(archive.getinfo(f"{name}.bin").file_size == count * np.dtype(kind).itemsize, name)
    return archive.open(f"{name}.bin")


def _take(member: IO[bytes], kind: str, count: int) -> np.ndarray:
    return np.frombuffer(member.read(count * np.dtype(kind).itemsize), dtype=kind, count=count)
