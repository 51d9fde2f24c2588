"""Draw the figures of an exported report, in the style that the user last gave a figure."""

from dataclasses import replace

from app.errors import Progress, UserError
from app.figures.export import figure_bytes
from app.figures.kinds import why_not
from app.report.sections import Picture, Report
from app.scene.figure_settings import Kind
from app.scene.scene import Scene
from app.text.i18n import N_, _
from fisher_core.progress import steps

_WIDTHS = {Kind.PLANE: 150, Kind.ROC: 85, Kind.LOADINGS: 120}  # mm; a page has room for 170
_CAPTIONS = {
    Kind.PLANE: N_("Figure {number}. The classes and their boundaries."),
    Kind.ROC: N_("Figure {number}. The ROC curve of rows that the fit had not seen."),
    Kind.LOADINGS: N_("Figure {number}. The features' correlations with the axes, within the classes."),
}
_DPI = 300


def pictures_of(scene: Scene, report: Report, progress: Progress) -> dict[str, Picture]:
    """Draw the plane, and each figure that a section asks for, by their kinds."""
    wanted = [Kind.PLANE, *(Kind(section.figure) for section in report.sections if section.figure)]
    pictures: dict[str, Picture] = {}
    for kind, own in steps([kind for kind in wanted if not why_not(kind, scene)], progress):
        width, caption = _WIDTHS[kind], _(_CAPTIONS[kind]).format(number=len(pictures) + 1)
        settings = replace(scene.view.figure, kind=kind, width_mm=width, height_mm=None, dpi=_DPI, text_points=None)
        try:
            pictures[kind] = Picture(figure_bytes(scene, "png", settings, own), width, caption)
        except UserError:
            crowded = _("Figure {number} does not fit this page. Export it by itself, at a larger size.")
            pictures[kind] = Picture(b"", width, crowded.format(number=len(pictures) + 1))
    return pictures
