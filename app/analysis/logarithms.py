"""Refuse a change that would need the logarithm of 0 or less, before anything is fitted."""

import numpy as np

from app.analysis.inputs import Inputs, usable_rows
from app.analysis.remarks import not_logged
from app.document.classes import UNLABELLED
from app.document.document import Document
from app.document.rows import NO_IDS
from app.errors import UserError


def check_logarithms(before: Document, after: Document) -> None:
    """Raise UserError if a change brings in such a value. One that was there before does not block its own mending."""
    if not after.recipe.transform or _subject(before) == _subject(after):
        return
    if (fault := logarithm_fault(after)) and not (before.recipe.transform and logarithm_fault(before)):
        raise UserError(fault)


def _subject(document: Document) -> object:
    return bool(document.recipe.transform), document.rows, document.features, document.role_rules


def logarithm_fault(document: Document) -> str:
    """Name the values of 0 or less in the rows that are fitted or scored. A row to classify is merely skipped."""
    inputs, found = Inputs.of(document), [NO_IDS]
    for chunk in document.rows.chunks:
        rows = usable_rows(document, inputs, chunk)
        ids = rows.ids[inputs.lacks_logarithm(rows.X)]
        found.append(ids[document.roles(chunk).classes[chunk.ids.searchsorted(ids)] != UNLABELLED])
    return not_logged(document, np.concatenate(found))
