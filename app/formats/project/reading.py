"""Open a project. Everything is checked, so that no file can put the program into a state that edits cannot."""

import json
import zipfile
import zlib
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from app.document import limits
from app.document.classes import ClassStyle
from app.document.conditions import COMPARISONS, NO_ROWS, RowSet
from app.document.document import Document, Provenance
from app.document.rows import Rows
from app.document.study import Study
from app.document.table import Table
from app.errors import Progress, UserError, no_progress
from app.formats.opening import check_bytes, reading
from app.formats.project import archive as members
from app.formats.project.archive import require
from app.formats.project.clouds import read_clouds
from app.formats.project.manifest import FORMAT, VERSION, Manifest, StudyEntry, read_recipe, read_view
from app.formats.project.version_1 import read_version_1
from app.formats.validating import EntryError, validated
from app.scene.view import View
from app.text.i18n import _
from app.text.names import short

# What zipfile and json raise on damaged input, and what a manifest of the wrong shape causes.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError, OverflowError, EntryError,
)  # fmt: skip


def load_project(path: Path, progress: Progress = no_progress) -> tuple[Document, View]:
    with reading(path) as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                return _load(archive, path.name, progress)
        except _DAMAGE as fault:
            message = _("{name} is damaged, or is not a Fisher Lab project ({detail}).")
            raise UserError(message.format(name=path.name, detail=short(str(fault), 80))) from fault


def _load(archive: zipfile.ZipFile, name: str, progress: Progress) -> tuple[Document, View]:
    entries = archive.infolist()
    check_bytes(sum(entry.file_size for entry in entries))
    require(all(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries), "compression")
    with archive.open(members.MANIFEST) as member:
        head = json.loads(member.read(members.LONGEST_LINE))
    require(head["format"] == FORMAT and validated(head["version"], int) > 0, "format")
    if head["version"] > VERSION:
        message = _("{name} was saved by a newer Fisher Lab ({version}). Update Fisher Lab to open it.")
        raise UserError(message.format(name=name, version=short(validated(head.get("saved_by", "?"), str))))
    if head["version"] == 1:
        document = read_version_1(archive, head, progress)
    else:
        document = _read_document(archive, validated(head, Manifest), progress)
    _check_study(document)
    return document, read_view(head["view"], document)


def _read_document(archive: zipfile.ZipFile, manifest: Manifest, progress: Progress) -> Document:
    table, provenance = _read_table(archive, manifest, progress), manifest.provenance
    document = Document(table, _read_study(archive, manifest.study), credit=manifest.credit)
    clouds = read_clouds(archive, manifest.clouds, document)
    require(all(cloud.first_id + len(cloud.draws) <= manifest.next_id for cloud in clouds), "next_id")
    if provenance is not None:
        imported = members.read_ids(archive, "imported", provenance.rows)
        document = replace(document, provenance=Provenance(imported, provenance.notes))
    return replace(document, clouds=clouds)


def _read_table(archive: zipfile.ZipFile, manifest: Manifest, progress: Progress) -> Table:
    count, width, texts = manifest.rows, len(manifest.columns), {t.column: t.categories for t in manifest.texts}
    # The file's size bounds the cells: a project of version 1 can hold more of them than a table may.
    limits.check_size(rows=count, classes=len(manifest.study.classes))
    limits.check_size(columns=width - 1)
    limits.check_text_cells(sum(texts.values()) - limits.MAX_CLASSES)
    require(len(texts) == len(manifest.texts) and all(column < width for column in texts), "texts")
    ids, flags = members.read_ids(archive, "ids", count), members.read_array(archive, "flags", "u1", count)
    require((ids < manifest.next_id).all(), "next_id")
    rows = Rows(width, next_id=manifest.next_id)
    for part, values in members.value_blocks(archive, count, width, lambda done: progress(0.7 * done)):
        cells = values[:, list(texts)]
        require((np.isnan(cells) | ((cells >= 0) & (cells < list(texts.values())) & (cells % 1 == 0))).all(), "values")
        rows = rows.appended(ids[part], values, flags[part])
    categories = members.read_texts(archive, list(texts.values()), lambda done: progress(0.7 + 0.3 * done))
    return Table(manifest.columns, rows, dict(zip(texts, categories, strict=True)))


def _read_study(archive: zipfile.ZipFile, entry: StudyEntry) -> Study:
    return Study(
        class_column=entry.class_column,
        classes=tuple(ClassStyle(**asdict(style)) for style in entry.classes),
        features=entry.features,
        recipe=read_recipe(entry.recipe),
        merged=entry.merged,
        filters=entry.filters,
        excluded=RowSet(members.read_ids(archive, "excluded", entry.excluded)) if entry.excluded else NO_ROWS,
        group=entry.group,
        test_rows=entry.test_rows,
        permutations=entry.permutations,
        seed=entry.seed,
    )


def _check_study(document: Document) -> None:
    """Check what no annotation can: that the study speaks of its table's columns and classes."""
    study, recipe, names = document.study, document.recipe, {style.name for style in document.classes}
    conditions = [*study.filters, *filter(None, [study.test_rows])]
    columns = [*study.features, study.group or 0, *(condition.column for condition in conditions)]
    require(all(0 <= column < len(document.columns) for column in columns), "columns")
    require(document.table.is_text(study.class_column), "class_column")
    require(study.class_column not in (*study.features, study.group), "class_column")
    require(names <= set(document.table.categories[study.class_column].tolist()), "classes")
    require(set(study.merged.values()) <= names and not names & study.merged.keys(), "merged")
    require(all(len(each.values) == 1 or each.relation not in COMPARISONS for each in conditions), "filters")
    require(isinstance(recipe.priors, str) or len(recipe.priors) == len(names), "priors")
    require(recipe.positive in (None, *range(len(names))) and not recipe.indicators, "recipe")
