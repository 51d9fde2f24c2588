"""Read format version 1, which kept the classes and the columns of text apart from the numbers."""

import zipfile
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

import numpy as np

from app.document import limits
from app.document.classes import UNLABELLED, ClassStyle
from app.document.document import Document
from app.document.rows import ATTACHED, Rows
from app.document.study import Study
from app.document.table import TEXT, Table, categorised
from app.errors import Progress
from app.formats.project import archive as members
from app.formats.project.archive import require
from app.formats.project.clouds import read_clouds
from app.formats.project.manifest import Classes, CloudEntry, Count, Names, Places, Priors
from app.formats.validating import Between, validated
from app.text.names import distinct
from fisher_core import Recipe
from fisher_core.arrays import Floats, Integers


@dataclass(frozen=True)
class _Text:
    name: str
    count: Count  # of cells, which are indexed by row id


@dataclass(frozen=True)
class _Manifest:
    format: str
    version: int
    saved_by: str
    rows: Count
    columns: Names  # of numbers
    features: Places
    label_name: str
    classes: Classes
    priors: Priors
    shrinkage: Annotated[float, Between(0, 1)]
    credit: str
    clouds: tuple[CloudEntry, ...]
    texts: tuple[_Text, ...]
    view: Any


def read_version_1(archive: zipfile.ZipFile, head: Any, progress: Progress) -> Document:
    """Return the document with the numeric columns in their places, then the class, and then the columns of text."""
    manifest = validated(head, _Manifest)
    count, numeric = manifest.rows, len(manifest.columns)
    limits.check_size(count, numeric, len(manifest.classes))
    limits.check_size(columns=len(manifest.texts))
    limits.check_text_cells(sum(text.count for text in manifest.texts))
    limits.check_text_cells(count * len(manifest.texts) // 2)
    ids, labels = members.read_ids(archive, "ids", count), members.read_array(archive, "labels", "<i2", count)
    require(((labels >= UNLABELLED) & (labels < len(manifest.classes))).all(), "labels")
    flags = np.where(members.read_array(archive, "attached", "u1", count), ATTACHED, 0)
    by_id = members.read_texts(archive, [text.count for text in manifest.texts], lambda done: progress(done / 2))
    class_names = np.array([entry.name for entry in manifest.classes], dtype=TEXT)
    texts = [(class_names, np.where(labels < 0, np.nan, labels)), *(_categorised(cells, ids) for cells in by_id)]
    cloud_ends = (cloud.first_id + cloud.count for cloud in manifest.clouds)
    rows = Rows(numeric + len(texts), next_id=max([1, *cloud_ends]))
    for part, values in members.value_blocks(archive, count, numeric, lambda done: progress(0.5 + done / 2)):
        rows = rows.appended(ids[part], np.column_stack([values, *(cells[part] for _, cells in texts)]), flags[part])
    names = distinct([manifest.label_name, *(text.name for text in manifest.texts)], manifest.columns)
    table = Table((*manifest.columns, *names), rows, {numeric + k: found for k, (found, _) in enumerate(texts)})
    require(all(feature < numeric for feature in manifest.features), "features")
    classes = tuple(ClassStyle(**asdict(entry)) for entry in manifest.classes)
    study = Study(numeric, classes, manifest.features, Recipe(priors=manifest.priors, shrinkage=manifest.shrinkage))
    document = Document(table, study, credit=manifest.credit)
    return replace(document, clouds=read_clouds(archive, manifest.clouds, document))


def _categorised(by_id: np.ndarray, ids: Integers) -> tuple[np.ndarray, Floats]:
    """Return a column of text. Rows that were added after the import have ids beyond its last cell."""
    return categorised([(by_id[ids[ids < len(by_id)]].tolist(), None), ([""] * int((ids >= len(by_id)).sum()), None)])
