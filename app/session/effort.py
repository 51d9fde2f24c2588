"""Whatever would not fit in a frame runs in the background.

Effort is counted in cells, each being one number of one row that a linear fit has to read.
"""

from app.analysis.analysis import Analysis, needs_rows
from app.document.document import Document
from app.document.study_edits import with_recipe
from app.scene.projection import shows_held_out
from app.scene.scene import Scene
from app.scene.stillness import MANY_POINTS
from app.scene.view import View
from app.tools.sweep import FRAME_ROWS
from fisher_core import CLASSIFIERS

_FRAME = 1_000_000  # cells
_EVALUATION_COST = 5  # times that of a fit, for each cell
_CURVED_COST = 50
_CHECK_COST = 100
_ROW_METHOD_COST = 250  # of a classifier that iterates over the rows, or compares them with landmarks
_WIDE = 100  # features; the decomposition alone then takes over a frame


def lays_out_at_once(document: Document, view: View, previous: Scene | None, steady: bool) -> bool:
    if not steady and shows_held_out(document, view):
        return False
    if view.second and not _fits_at_once(with_recipe(document, classifier=view.second), previous):
        return False
    return _fits_at_once(document, previous)


def _fits_at_once(document: Document, previous: Scene | None) -> bool:
    same_reading = previous and (previous.document.features, previous.document.role_rules) == (
        document.features,
        document.role_rules,
    )
    if same_reading and len(document.features) <= 2 and not needs_rows(document):
        return True  # only the chunks that changed are looked at
    return len(document.features) <= _WIDE and _cells(document, len(document.features)) <= _FRAME


def evaluates_at_once(analysis: Analysis) -> bool:
    document = analysis.document
    width, curved = len(analysis.inputs) + len(document.classes), analysis.fit and analysis.fit.rule.linear is None
    return len(document.rows) * width * (_CURVED_COST if curved else _EVALUATION_COST) <= _FRAME


def shows_press_first(old: Scene, new: Scene) -> bool:
    """Say whether a gesture's first frame leaves its evaluation to follow. Among many points nobody misses it."""
    is_first = new.in_gesture and not old.in_gesture
    return is_first and new.points.count > MANY_POINTS and new.projection.places_like(old.projection)


def describes_at_once(analysis: Analysis) -> bool:
    """Say whether the fit's equation and the sentences on its data are quick to write."""
    return evaluates_at_once(analysis) and len(analysis.document.columns) <= _WIDE


def checks_at_once(analysis: Analysis) -> bool:
    """Only Fisher's closed form for single rows is quick enough."""
    study, fit = analysis.document.study, analysis.fit
    closed = fit is not None and study.recipe.classifier == "fisher" and not fit.prepares and study.group is None
    return closed and len(analysis.inputs) <= 2 and _CHECK_COST * _cells(analysis.document, 2) <= _FRAME


def is_sweeping(old: Scene, new: Scene) -> bool:
    """Say whether an edit changed so many rows that frames need the whole processor until the hand rests."""
    return sum(map(len, set(new.points.parts) - set(old.points.parts))) > FRAME_ROWS // 2


def _cells(document: Document, width: int) -> int:
    return (
        len(document.rows) * width * (1 if CLASSIFIERS[document.recipe.classifier].from_moments else _ROW_METHOD_COST)
    )
