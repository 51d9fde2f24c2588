"""Choose the names that are written beside points and classes."""

import numpy as np

from app.analysis.row_names import name_column
from app.figures.figure import Inks, Plot
from app.figures.frame import Frame
from app.figures.lettering import plain
from app.figures.marks import Label, Type
from app.projected_points import NOWHERE, ProjectedPoints
from app.scene.figure_settings import MOST_NAMES, Named
from app.scene.scene import Scene


def point_names(scene: Scene, frame: Frame, inks: Inks) -> tuple[list[Label], int]:
    """Label the chosen points that are in sight. Also return how many more there are than any page could hold.

    A row with no name goes by its number.
    """
    points, document = _chosen(scene, frame), scene.document
    in_sight = points.within(frame.bounds).nonzero()[0]
    shown = points.select(in_sight[:MOST_NAMES])
    if not len(shown):
        return [], 0
    column = name_column(document)
    texts = (
        [""] * len(shown) if column is None else document.table.texts(column, document.rows.take(shown.ids)).tolist()
    )
    labels = [
        Label(np.array([x, y]), plain(text) or str(row), Type(inks.ink))
        for row, x, y, text in zip(shown.ids.tolist(), shown.x, shown.y, texts, strict=True)
    ]
    return labels, len(in_sight) - len(shown)


def names_every_class(scene: Scene, plot: Plot) -> bool:
    """Say whether each class is in the legend or written in the plot, where its name may take several lines."""
    texts = [
        *(entry.text for entry in plot.axes.legend),
        *(mark.text for mark in plot.marks if isinstance(mark, Label)),
    ]
    written = plain("".join(texts)).replace(" ", "")
    return all(plain(name).replace(" ", "") in written for name in scene.analysis.class_names)


def _chosen(scene: Scene, frame: Frame) -> ProjectedPoints:
    settings = scene.view.figure
    if settings.named is Named.ALL:
        return scene.points.inside(frame.bounds)
    if settings.named is Named.SELECTED:
        return scene.points.with_ids(np.unique(np.array(settings.selected, dtype=np.int64)))
    return scene.evaluation.misclassified if settings.named is Named.MISCLASSIFIED and scene.evaluation else NOWHERE
