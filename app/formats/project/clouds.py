"""Read a project's clouds, which every version stores alike."""

import itertools
import zipfile
from collections.abc import Sequence

import numpy as np

from app.document.document import Cloud, Document
from app.formats.project.archive import read_array, require
from app.formats.project.manifest import CloudEntry


def read_clouds(archive: zipfile.ZipFile, entries: Sequence[CloudEntry], document: Document) -> tuple[Cloud, ...]:
    ends = list(itertools.accumulate(entry.count for entry in entries))
    draws = read_array(archive, "draws", "<f8", 2 * sum(ends[-1:])).reshape(-1, 2)
    require((abs(draws) < 1e3).all() and len({entry.key for entry in entries}) == len(entries), "clouds")
    spans = sorted((entry.first_id, entry.first_id + entry.count) for entry in entries)
    require(all(before[1] <= after[0] for before, after in itertools.pairwise(spans)), "clouds")
    numeric = set(document.table.numeric_columns)
    require(all(entry.label < len(document.classes) and numeric >= set(entry.columns) for entry in entries), "clouds")
    return tuple(
        Cloud(
            entry.key,
            entry.label,
            entry.columns,
            np.array(entry.mean),
            np.array(entry.shape),
            entry.seed,
            entry.first_id,
            draws[end - entry.count : end],
        )
        for entry, end in zip(entries, ends, strict=True)
    )
