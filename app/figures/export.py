"""Lay any of the figures on a page of an exact size, and make it a file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.analysis.checking import check
from app.analysis.row_checks import prepare_row_checks
from app.bounds import Bounds
from app.errors import Progress, UserError, no_progress
from app.figures.builders.criterion import criterion_figure
from app.figures.figure import Figure
from app.figures.kinds import why_not
from app.figures.lettering import in_print
from app.figures.painters.page import Crowded
from app.figures.painters.paper import RASTERS, Sheet
from app.figures.paper.dressing import Dressing
from app.figures.paper.greys import with_distinct_classes
from app.figures.paper.loadings import loadings_figure
from app.figures.paper.names import names_every_class, point_names
from app.figures.paper.performance import confusion_figure, held_out_roc
from app.figures.paper.placing import with_placed_labels
from app.figures.paper.plane import marks_misfits, plane_figure
from app.figures.paper.scores import histogram_figure
from app.figures.style import LIGHT
from app.scene.figure_settings import TEXT_POINTS, FigureSettings, Kind
from app.scene.scene import Scene, ToolState
from app.text.i18n import _, ngettext

PRINT = replace(LIGHT, ink="#000000", muted="#555555", edge="#999999", grid="#e6e6e6")
_JOURNAL_POINTS, _WIDEST_JOURNAL = 8, 200  # a wider page is a slide or a poster, whose text grows with it
_MM_PER_POINT = 21
_MOST_PIXELS = 100_000_000


@dataclass(frozen=True, eq=False)
class Proof:
    """A proof is a figure laid out on its page."""

    settings: FigureSettings
    sheet: Sheet
    figure: Figure
    remarks: tuple[str, ...]  # on what the page had no room for

    @property
    def pixels(self) -> tuple[int, int]:
        return self.sheet.pixels(self.figure, self.settings.dpi)

    def file(self, file_format: str, dpi: float | None = None) -> bytes:
        """``file_format`` is one of `figure_settings.FORMATS`. ``dpi`` overrules the settings, for a preview."""
        dpi = dpi or self.settings.dpi
        across, up = self.sheet.pixels(self.figure, dpi)
        if file_format in RASTERS and across * up > _MOST_PIXELS:
            raise UserError(_("That is too many pixels. Lower the size or the resolution."))
        return self.sheet.file(self.figure, file_format, dpi, self.settings.greyscale)


def figure_bytes(
    scene: Scene, file_format: str, settings: FigureSettings | None = None, progress: Progress = no_progress
) -> bytes:
    """Make any figure of a scene as a file's content. Without settings it has the view's own."""
    view = replace(scene.view, figure=settings or scene.view.figure)
    return proof_of(replace(scene, view=view), progress=progress).file(file_format)


def proof_of(scene: Scene, in_sight: Bounds | None = None, progress: Progress = no_progress) -> Proof:
    """Lay out the figure that the scene's view asks for, or raise UserError with the reason why not.

    It has the window's warnings and not the tools' marks. ``in_sight`` is the part of the plane that is on screen.
    """
    settings = scene.view.figure
    if problem := settings.problem or why_not(settings.kind, scene):
        raise UserError(problem)
    scene = replace(scene, tool_state=ToolState(), in_gesture=False)
    if settings.kind is Kind.PLANE and marks_misfits(scene):
        prepare_row_checks(scene.analysis, progress)
    if settings.kind in (Kind.ROC, Kind.CONFUSION):
        check(scene.analysis, progress)
    elif settings.greyscale:
        scene = with_distinct_classes(scene)
    side = settings.legend if settings.legend in ("right", "below") else "above"
    sizes = list(_text_sizes(settings))
    for points in sizes:
        sheet = Sheet(settings.width_mm, settings.height_mm, points, settings.own_titles.title, side)
        try:
            with in_print():
                figure, unplaced = _built(scene, sheet, in_sight)
        except Crowded:
            continue
        if (
            settings.kind is Kind.PLANE
            and settings.legend == "inside"
            and not names_every_class(scene, figure.plots[0])
        ):
            return _with_legend(scene, in_sight)
        return Proof(settings, sheet, figure, tuple(_remarks(points, sizes[0], unplaced)))
    if settings.text_points:
        message = _(
            "This figure does not fit its page with text of {points:g} pt. Make the page larger or the text smaller."
        )
    else:
        message = _("This figure does not fit its page even with text of {points:g} pt. Make the page larger.")
    raise UserError(message.format(points=sizes[-1]))


def _with_legend(scene: Scene, in_sight: Bounds | None) -> Proof:
    view = replace(scene.view, figure=replace(scene.view.figure, legend="above"))
    proof = proof_of(replace(scene, view=view), in_sight)
    return replace(
        proof, remarks=(_("There is no room to name every class in the plot, so it has a legend."), *proof.remarks)
    )


def _text_sizes(settings: FigureSettings) -> Iterator[float]:
    """A size that the user chose is the only one. Otherwise smaller ones are tried until all fits."""
    if settings.text_points:
        yield settings.text_points
        return
    usual = _JOURNAL_POINTS
    if settings.width_mm > _WIDEST_JOURNAL:
        usual = round(settings.width_mm / _MM_PER_POINT)
    yield from range(usual, TEXT_POINTS[0] - 1, -max(usual // _JOURNAL_POINTS, 1))


def _remarks(points: float, usual_points: float, unplaced: int) -> Iterator[str]:
    if points < usual_points:
        yield _("The text was made smaller, {points:g} pt, to fit the page.").format(points=points)
    if unplaced:
        yield ngettext(
            "{count:,} name has no room and is left out. Make the page larger or the text smaller.",
            "{count:,} names have no room and are left out. Make the page larger or the text smaller.",
            unplaced,
        ).format(count=unplaced)


def _built(scene: Scene, sheet: Sheet, in_sight: Bounds | None) -> tuple[Figure, int]:
    kind, layout, unplaced = scene.view.figure.kind, Dressing(scene, sheet, PRINT), 0
    figure = {
        Kind.PLANE: lambda: plane_figure(scene, PRINT, layout, in_sight),
        Kind.HISTOGRAM: lambda: histogram_figure(scene, PRINT, layout, sheet.page.width),
        Kind.ROC: lambda: held_out_roc(scene, PRINT, layout),
        Kind.CONFUSION: lambda: confusion_figure(scene, PRINT, layout, sheet.page.width),
        Kind.LOADINGS: lambda: loadings_figure(scene, PRINT, layout, sheet.page.width),
        Kind.CRITERION: lambda: criterion_figure(scene, PRINT, layout, names_all=True),
    }[kind]()
    plots = [replace(plot, axes=axes) for plot, axes in zip(figure.plots, layout.axes, strict=True)]
    if kind in (Kind.PLANE, Kind.CRITERION):
        names, surplus = point_names(scene, plots[0].frame, PRINT) if kind is Kind.PLANE else ([], 0)
        plots[0], unplaced = with_placed_labels(plots[0], names, PRINT)
        unplaced += surplus
    figure = replace(figure, plots=plots, notes=layout.notes)
    return layout.greys.figure(figure) if layout.greys else figure, unplaced
