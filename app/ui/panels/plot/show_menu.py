"""The Show menu lists what can be drawn on the plane, as far as it applies."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from app.figures.builders.tints import is_shadeable
from app.scene.scene import Scene
from app.scene.view import Overlay
from app.session.session import Session
from app.text.classifier_names import classifier_name, classifier_tip
from app.text.i18n import N_, _
from app.ui.widgets.controls import tip
from fisher_core import CLASSIFIERS

OVERLAY_TEXTS = {
    Overlay.REGIONS: (N_("Regions"), N_("Tint the part of the plane that goes to each class.")),
    Overlay.ELLIPSES: (N_("Ellipses"), N_("Each ellipse holds about 95% of a Gaussian class.")),
    Overlay.HULLS: (N_("Convex hulls"), N_("The smallest convex outline round each class's points.")),
    Overlay.MISCLASSIFIED: (N_("Misclassified"), N_("Ring the points that the model gives another class.")),
    Overlay.PROJECTIONS: (N_("Projection lines"), N_("Join points to their places on the axis.")),
    Overlay.LOADINGS: (N_("Loading arrows"), N_("Each feature's correlation with the two axes.")),
    Overlay.FAN: (N_("Resampled boundaries"), N_("Boundaries from 30 resamples. The wider the fan, the less sure.")),
    Overlay.QUADRATIC: (N_("Quadratic boundary"), N_("The boundary if each class keeps its own covariance.")),
    Overlay.TRUTH: (N_("True boundary"), N_("The best boundary for the Gaussians behind the two clouds.")),
    Overlay.INFLUENCE: (N_("Influence"), N_("A larger halo means that w turns further without that point.")),
    Overlay.GHOST: (N_("Before the last edit"), N_("A ghost of the boundary as it was.")),
}


def applies(overlay: Overlay, scene: Scene) -> bool:
    projection = scene.projection
    return {
        Overlay.ELLIPSES: not projection.is_line,
        Overlay.HULLS: not projection.is_line,
        Overlay.PROJECTIONS: projection.is_whole and scene.view.shows_axis,
        Overlay.LOADINGS: projection.space is not None,
        Overlay.FAN: scene.shows_fisher,
        Overlay.QUADRATIC: projection.is_whole,
        Overlay.TRUTH: scene.compares and bool(scene.clouds()),
        Overlay.INFLUENCE: scene.compares,
        Overlay.GHOST: projection.is_whole,
    }.get(overlay, True)


def fill_show_menu(menu: QMenu, session: Session) -> None:
    """Fill a menu anew, for the scene as it is now."""
    scene, view = session.scene, session.view
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    tick = partial(_tick, menu, session)

    def overlays(*wanted: Overlay) -> None:
        for overlay in filter(partial(applies, scene=scene), wanted):
            text, explanation = OVERLAY_TEXTS[overlay]
            tick(_(text), _(explanation), overlay in view.overlays, overlays=view.overlays ^ {overlay})

    overlays(Overlay.REGIONS)
    if Overlay.REGIONS in view.overlays and is_shadeable(scene):
        explanation = _("The tint fades where the next likeliest class comes close.")
        tick(_("Shade by probability"), explanation, view.shading, shading=not view.shading)
    explanation = _("The axis that the points are projected on, with their histogram.")
    tick(_("Axis and histogram"), explanation, view.shows_axis, shows_axis=not view.shows_axis)
    overlays(Overlay.PROJECTIONS)
    menu.addSeparator()
    tick(_("Class means"), _("Mark each class's mean."), view.shows_means, means=not view.shows_means)
    overlays(Overlay.ELLIPSES, Overlay.HULLS, Overlay.MISCLASSIFIED, Overlay.LOADINGS, Overlay.INFLUENCE)
    menu.addSeparator()
    overlays(Overlay.FAN, Overlay.QUADRATIC, Overlay.TRUTH, Overlay.GHOST)
    _second_classifiers(menu.addMenu(_("Second classifier")), session)
    menu.addSeparator()
    explanation = _("Name classes and lines where they are, and not in the legend.")
    tick(_("Labels"), explanation, view.labels, labels=not view.labels)
    if not scene.projection.is_line:
        explanation, equal = _("The same scale on both axes, so that right angles look right."), bool(view.equal_aspect)
        tick(_("Equal aspect"), explanation, equal, equal_aspect=not equal, bounds=None)


def _second_classifiers(menu: QMenu, session: Session) -> None:
    own, second = session.document.recipe.classifier, session.view.second
    menu.setToolTipsVisible(True)
    _tick(menu, session, _("None"), _("Draw one classifier only."), second in (None, own), second=None)
    for name in CLASSIFIERS:
        if name != own:
            _tick(menu, session, classifier_name(name), classifier_tip(name), second == name, second=name)


def _tick(menu: QMenu, session: Session, text: str, explanation: str, is_on: bool, **changes: Any) -> None:
    change: Callable[[], None] = partial(session.set_view, **changes)
    action = menu.addAction(text)
    action.setToolTip(tip(explanation))
    action.setCheckable(True)
    action.setChecked(is_on)
    action.triggered.connect(lambda: change())
