"""Mark the new rows that fit no class, on the screen and on paper."""

from collections.abc import Iterator

import numpy as np

from app.document.classes import UNLABELLED
from app.figures.builders.rows import marked, marker_size, thinned
from app.figures.frame import Frame
from app.figures.lettering import text_width
from app.figures.marks import Label, Mark, Symbol, Type
from app.figures.style import Theme
from app.scene.scene import Scene
from app.text.i18n import _
from fisher_core.arrays import Floats, Integers

_MOST_NAMED = 3
_LABEL_GAP = 6  # pixels


def misfit_marks(scene: Scene, theme: Theme, frame: Frame, ids: Integers) -> Iterator[Mark]:
    """The caller gives the ids, as they are known only once the check is done."""
    misfits = scene.points.with_ids(ids)
    misfits = thinned(misfits.select(misfits.labels == UNLABELLED), frame)
    yield marked(misfits, Symbol("D", marker_size(scene) * 1.5 + 8, None, theme.caution, 1.8))
    text, look, named = _("fits no class"), Type(theme.caution, 11.5, bold=True), list[Floats]()
    room = np.array([text_width(text, look.size, look.bold), look.size]) + _LABEL_GAP
    for place in misfits.places[:_MOST_NAMED] if scene.view.labels else ():
        if not any((abs(place - other) / frame.pixel < room).all() for other in named):
            named.append(place)
            yield Label(place, text, look, 0.5, (0, 21), theme.paper)
