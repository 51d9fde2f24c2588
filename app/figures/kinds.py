"""Name the figures that can be exported, and say which data each applies to."""

import numpy as np

from app.analysis.remarks import why_no_model
from app.figures.paper.loadings import correlations
from app.scene.figure_settings import Kind
from app.scene.scene import Scene
from app.text.i18n import N_, _

KIND_NAMES = {
    Kind.PLANE: N_("Scatter plot"),
    Kind.HISTOGRAM: N_("Histogram of scores"),
    Kind.ROC: N_("ROC curve"),
    Kind.CONFUSION: N_("Confusion matrix"),
    Kind.LOADINGS: N_("Loadings"),
    Kind.CRITERION: N_("J against the angle"),
}


def why_not(kind: Kind, scene: Scene) -> str:
    """Say why a figure does not apply to a scene; empty if it does."""
    analysis, classes = scene.analysis, len(scene.analysis.moments)
    if kind is Kind.PLANE:
        return ""
    if analysis.fit is None:
        return why_no_model(analysis)
    if kind is Kind.ROC and classes != 2:
        return _("An ROC curve needs two classes, and there are {count}.").format(count=classes)
    if kind is Kind.CRITERION and not scene.compares:
        return _("The figure of J needs Fisher's discriminant for two classes and two untransformed numeric features.")
    if kind in (Kind.HISTOGRAM, Kind.LOADINGS) and analysis.model is None:
        return _("These classes have no discriminant axis, so there are no scores or loadings to draw.")
    if kind is Kind.LOADINGS and np.isnan(correlations(scene)).all():
        return _("A correlation needs both the feature and the axis to vary within the classes.")
    return ""
