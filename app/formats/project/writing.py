"""Save a project."""

import json
import zipfile
from collections.abc import Iterable
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from app import __version__
from app.document.document import Document
from app.document.rows import NO_IDS
from app.errors import Progress, no_progress
from app.formats.atomic import Approval, replacing
from app.formats.opening import check_bytes
from app.formats.project.archive import MANIFEST, text_lines
from app.formats.project.manifest import FORMAT, VERSION
from app.scene.view import View


def save_project(
    path: Path, document: Document, view: View, progress: Progress = no_progress, approve: Approval | None = None
) -> None:
    chunks, categories = document.rows.chunks, document.table.categories
    members: dict[str, Iterable[bytes]] = {
        MANIFEST: [json.dumps(_manifest(document, view), indent=1, default=_plain).encode()],
        "ids.bin": _pieces((chunk.ids for chunk in chunks), "<i8"),
        "values.bin": _pieces((chunk.values for chunk in chunks), "<f8"),
        "flags.bin": _pieces((chunk.flags for chunk in chunks), "u1"),
        "excluded.bin": _pieces([document.study.excluded.ids], "<i8"),
        "imported.bin": _pieces([document.provenance.ids if document.provenance else NO_IDS], "<i8"),
        "draws.bin": _pieces((cloud.draws for cloud in document.clouds), "<f8"),
        "texts.jsonl": (line for texts in categories.values() for line in text_lines(texts)),
    }
    expected = 8 * (len(document.rows) * (len(document.columns) + 2) + sum(map(len, categories.values()))) + 1
    with replacing(path, approve) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, pieces in members.items():
            with archive.open(zipfile.ZipInfo(name), "w") as member:
                for piece in pieces:
                    member.write(piece)
                    check_bytes(stream.tell() + 4096)  # never write what could not be opened again
                    progress(min(stream.tell() / expected, 1))


def _pieces(arrays: Iterable[np.ndarray], kind: str) -> Iterable[bytes]:
    return (array.astype(kind, copy=False).tobytes() for array in arrays)


def _manifest(document: Document, view: View) -> dict[str, Any]:
    provenance = document.provenance
    return {
        "format": FORMAT,
        "version": VERSION,
        "saved_by": __version__,
        "rows": len(document.rows),
        "next_id": document.rows.next_id,
        "columns": document.columns,
        "texts": [{"column": column, "categories": len(texts)} for column, texts in document.table.categories.items()],
        "study": _fields(document.study) | {"excluded": len(document.study.excluded)},
        "clouds": [_fields(cloud, without="draws") | {"count": len(cloud.draws)} for cloud in document.clouds],
        "provenance": provenance and {"rows": len(provenance.ids), "notes": provenance.notes},
        "credit": document.credit,
        "view": asdict(view),
    }


def _fields(value: Any, without: str = "") -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value) if field.name != without}


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return _fields(value)
    return sorted(value) if isinstance(value, frozenset) else value.tolist()
